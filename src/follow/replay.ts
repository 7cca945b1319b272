import type { Digest } from "../model/digest.ts";
import { parseRecordStart } from "../parse/backend/record.ts";
import { LogDecoder, stageOnly } from "../parse/decoder.ts";
import { cleanLine } from "../text/sanitize.ts";
import type { Clock } from "../time/clock.ts";
import type { LogSource } from "./chunk.ts";
import { type Playhead, Spool, spoolSource } from "./spool.ts";

/** A builder log has no times, so without a `backend.log` it is taken to have lasted this long. */
const nominalBuildMs = 120_000;

interface Tape {
  readonly location: string;
  readonly spool: Spool;
  readonly digest: Digest;
}

/** One chroot's finished logs, ready to be played. */
export interface Recording {
  readonly durationMs: number;
  /** Starts playing, and returns a source for each recorded one, or `null` in the place of one that held no log. */
  play(speed: number): (LogSource | null)[];
}

/**
 * Records finished logs for a replay. Returns `null` if there is nothing to play, and watching the logs as they are
 * then tells why.
 */
export async function record(sources: readonly LogSource[], clock: Clock): Promise<Recording | null> {
  const tapes = await Promise.all(sources.map(copy));
  if (!tapes.some(Boolean)) return null;

  const backend = tapes.find((tape) => tape?.digest.backend);
  const cues = backend ? cuesOf(backend.spool) : [];
  const start = cues[0]?.at ?? clock.now();
  const end = backend ? (cues.at(-1)?.at ?? start) : start + nominalBuildMs;
  const phases = backend?.digest.backend?.phases ?? [];
  const building = phases.findLastIndex(({ name }) => name === "building");
  const [buildStart, buildEnd] =
    building < 0 ? [start, end] : [phases[building]?.at ?? start, phases[building + 1]?.at ?? end];

  function play(speed: number): (LogSource | null)[] {
    const startedAt = clock.steady();
    const now = (): number => Math.min(end, start + (clock.steady() - startedAt) * speed);
    const backendHead = ({ size }: Spool): Playhead => {
      const next = cues.find(({ at }) => at > now());
      return { bytes: next?.offset ?? size, isOver: !next };
    };
    const builderHead = (spool: Spool): Playhead => {
      const share = now() >= buildEnd ? 1 : Math.max(0, (now() - buildStart) / (buildEnd - buildStart || 1));
      return {
        bytes: share === 1 ? spool.size : lineStartBefore(spool, Math.floor(spool.size * share)),
        isOver: share === 1,
      };
    };
    return tapes.map((tape) => {
      const head = tape === backend ? backendHead : builderHead;
      return tape && { ...spoolSource(tape.location, tape.spool, () => head(tape.spool), clock), now };
    });
  }
  return { durationMs: end - start, play };
}

async function copy(source: LogSource): Promise<Tape | null> {
  const [spool, decoder] = [new Spool(), new LogDecoder(stageOnly)];
  let { location } = source;
  for await (const chunk of source.follow({ signal: new AbortController().signal }).chunks) {
    if (chunk.kind === "start") location = chunk.location;
    else if (chunk.kind === "data" && !decoder.isHopeless) spool.append(decoder.push(chunk.bytes));
    else if (chunk.kind !== "caught-up" || source.canReread) break;
  }
  const digest = decoder.digests(true).at(-1);
  return digest ? { location, spool, digest } : null;
}

/** Rounds an offset down to the start of its line, because a live builder log grows by whole lines. */
function lineStartBefore(spool: Spool, offset: number): number {
  const from = Math.max(0, offset - 4096);
  return from + spool.read(from, offset - from).lastIndexOf("\n") + 1;
}

/** Lists where each record of a `backend.log` starts, and when it was written. */
function cuesOf(spool: Spool): { offset: number; at: number }[] {
  const cues: { offset: number; at: number }[] = [];
  let offset = 0;
  for (const line of spool.read(0, spool.size).toString("latin1").split("\n")) {
    const at = parseRecordStart(cleanLine(line.slice(0, 100).replace(/^\xef\xbb\xbf/, "")))?.at;
    if (at !== undefined) cues.push({ offset, at: Math.max(at, cues.at(-1)?.at ?? at) });
    offset += line.length + 1;
  }
  return cues;
}
