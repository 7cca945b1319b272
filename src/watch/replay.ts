import type { LogSource } from "../follow/chunk.ts";
import { type Playhead, Spool, spoolSource } from "../follow/spool.ts";
import { parseRecordStart } from "../parse/backend/record.ts";
import { LogDecoder } from "../parse/decoder.ts";
import { cleanLine } from "../text/sanitize.ts";
import type { ChrootLogs } from "./chroot-logs.ts";

/** A builder log has no times, so without a `backend.log` it is taken to have lasted this long. */
const nominalBuildMs = 120_000;

interface Tape {
  readonly location: string;
  readonly spool: Spool;
  readonly decoder: LogDecoder;
}

/** One chroot's finished logs, ready to be played. */
export interface Recording {
  readonly durationMs: number;
  play(speed: number): ChrootLogs;
}

/** `null` if there is nothing to play; watching the logs as they are then tells why. */
export async function record(logs: ChrootLogs): Promise<Recording | null> {
  const tapes = await Promise.all([logs.backend, logs.builder].map((source) => source && copy(source)));
  const backend = tapes.find((tape) => tape?.decoder.kind === "backend");
  const builder = tapes.find((tape) => tape?.decoder.kind === "builder");
  if (!backend && !builder) return null;

  const cues = backend ? cuesOf(backend.spool) : [];
  const start = cues[0]?.at ?? Date.now();
  const end = backend ? (cues.at(-1)?.at ?? start) : start + nominalBuildMs;
  const phases = backend?.decoder.backend?.state.phases ?? [];
  const building = phases.findLastIndex(({ name }) => name === "building");
  const [buildStart, buildEnd] =
    building < 0 ? [start, end] : [phases[building]?.at ?? start, phases[building + 1]?.at ?? end];

  function play(speed: number): ChrootLogs {
    const startedAt = performance.now();
    const clock = (): number => Math.min(end, start + (performance.now() - startedAt) * speed);
    const backendHead = ({ size }: Spool): Playhead => {
      const next = cues.find(({ at }) => at > clock());
      return { bytes: next?.offset ?? size, isOver: !next };
    };
    const builderHead = (spool: Spool): Playhead => {
      const share = clock() >= buildEnd ? 1 : Math.max(0, (clock() - buildStart) / (buildEnd - buildStart || 1));
      return {
        bytes: share === 1 ? spool.size : lineStartBefore(spool, Math.floor(spool.size * share)),
        isOver: share === 1,
      };
    };
    const sourceOf = (tape: Tape | undefined, head: (spool: Spool) => Playhead): LogSource | undefined =>
      tape && spoolSource(tape.location, tape.spool, () => head(tape.spool));
    return {
      directory: logs.directory,
      backend: sourceOf(backend, backendHead),
      builder: sourceOf(builder, builderHead),
      primary: backend ? "backend" : "builder",
      clock,
    };
  }
  return { durationMs: end - start, play };
}

async function copy(source: LogSource): Promise<Tape> {
  const tape = { location: source.location, spool: new Spool(), decoder: new LogDecoder() };
  for await (const chunk of source.follow({ signal: new AbortController().signal }).chunks) {
    if (chunk.kind === "start") tape.location = chunk.location;
    else if (chunk.kind === "data" && !tape.decoder.isHopeless) tape.spool.append(tape.decoder.push(chunk.bytes));
    else if (chunk.kind !== "caught-up" || source.medium !== "pipe") break;
  }
  tape.decoder.end();
  return tape;
}

/** A live builder log grows by whole lines. */
function lineStartBefore(spool: Spool, offset: number): number {
  const from = Math.max(0, offset - 4096);
  return from + spool.read(from, offset - from).lastIndexOf("\n") + 1;
}

/** Where each record starts, and when it was written. */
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
