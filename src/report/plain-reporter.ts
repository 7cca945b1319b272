import { allChroots, type Chroot, mainChroots, type Snapshot } from "../model/snapshot.ts";
import { isFinal } from "../model/vocabulary.ts";
import { formatDuration, formatRoughly } from "../text/duration.ts";
import { textOf } from "../text/styled.ts";
import { padEnd, widest } from "../text/width.ts";
import { firstReportAfterMs, type Reporter } from "./reporter.ts";
import { labeller } from "./rows.ts";
import { summarize } from "./summary/summary.ts";
import * as words from "./wording.ts";

const signOfLifeMs = 5 * 60_000;
/** A fault shorter than this passes without a word. */
const troubleAfterMs = 30_000;
const summaryColumns = 160;

interface Entry {
  /** What it tells. The same thing is told once. */
  readonly id: string;
  readonly seconds: number | null;
  readonly text: string;
  /** It is over, so it is news only to someone who has been watching. */
  readonly isPast?: boolean;
}

/** A line per change of phase or stage, for job logs, then the summary. */
export class PlainReporter implements Reporter {
  #told = new Map<string, ReadonlySet<string>>();
  #firstSeenAt: number | null = null;
  #lastLineAt: number | null = null;

  update(snapshot: Snapshot): string {
    const { now } = snapshot;
    this.#firstSeenAt ??= now;
    if (!snapshot.isReady && now - this.#firstSeenAt < firstReportAfterMs) return "";
    const lines = this.#news(snapshot);
    if (lines.length === 0 && now - (this.#lastLineAt ?? now) >= signOfLifeMs) lines.push(signOfLife(snapshot));
    if (lines.length > 0) this.#lastLineAt = now;
    return lines.map((line) => `${line}\n`).join("");
  }

  finish(snapshot: Snapshot, exitCode: number): string {
    const news = this.#lastLineAt === null && !hasStory(snapshot) ? [] : this.#news(snapshot, true);
    const summary = summarize(snapshot, exitCode, summaryColumns).map((line) => textOf(line).trimEnd());
    const gap = summary.length > 0 && (news.length > 0 || this.#lastLineAt !== null) ? [""] : [];
    return [...news, ...gap, ...summary].map((line) => `${line}\n`).join("");
  }

  /** Only what is still in the snapshot is remembered, so a project can be watched for ever. */
  #news(snapshot: Snapshot, isLast = false): string[] {
    const told = new Map<string, ReadonlySet<string>>();
    const tellsStory = hasStory(snapshot);
    const tell = (key: string, entries: readonly Entry[]): Entry[] => {
      const before = this.#told.get(key);
      told.set(key, new Set(entries.map(({ id }) => id)));
      return entries.filter((entry) => isNews(entry, before, tellsStory));
    };
    const chroots = allChroots(snapshot);
    const labelOf = labeller(chroots);
    const labelWidth = widest(chroots.map(labelOf));

    const awaited = snapshot.awaited.map((text) => ({ id: text, seconds: null, text }));
    const lines = tell("", awaited).map(({ text }) => text);
    for (const build of snapshot.builds) {
      const title = build.identity.package && words.titleOf(build.identity);
      const heading = [snapshot.label, title, ...words.placesOf(build.identity)].filter(Boolean).join(" · ");
      const headings = heading ? [{ id: `${build.identity.package}`, seconds: null, text: heading }] : [];
      lines.push(...tell(`build ${build.key}`, headings).map(({ text }) => text));
      for (const chroot of build.chroots) {
        // The API is often ahead of the logs. A failure is told at once, and anything else waits to be told in order.
        const isAhead = chroot.awaitsLog || (isFinal(chroot.state) && !chroot.isSettled);
        if (isAhead && !chroot.failure && !isLast) {
          const before = this.#told.get(chroot.key);
          if (before) told.set(chroot.key, before);
          continue;
        }
        const label = padEnd(labelOf({ build, chroot }), labelWidth);
        for (const { seconds, text } of tell(chroot.key, entriesOf(chroot, snapshot.now))) {
          lines.push(`${(seconds === null ? "" : formatDuration(seconds)).padStart(7)}  ${label}  ${text}`);
        }
      }
    }
    this.#told = told;
    return lines;
  }
}

/** With one chroot, the phases that were over before the watch began are told too. With many, they would be noise. */
function hasStory(snapshot: Snapshot): boolean {
  return mainChroots(snapshot).length === 1;
}

function isNews({ id, isPast }: Entry, told: ReadonlySet<string> | undefined, tellsStory: boolean): boolean {
  if (told?.has(id)) return false;
  if (!isPast) return true;
  // A failure is told before its logs are read, and their phases would then come out of order.
  if (told?.has("failed")) return false;
  const hasBeenWatching = id.startsWith("stage ")
    ? [...(told ?? [])].some((other) => other.startsWith("stage "))
    : !!told;
  return tellsStory || hasBeenWatching;
}

function entriesOf(chroot: Chroot, now: number): Entry[] {
  const { elapsedSeconds: seconds, phases, stages, state, failure } = chroot;
  const stageEntries = stages.map(({ stage, line }, index): Entry => {
    const isPast = index < stages.length - 1 || chroot.stage === null;
    return { id: `stage ${line} ${stage}`, seconds: isPast ? null : seconds, text: `building: ${stage}`, isPast };
  });
  const building = phases.findLastIndex(({ name }) => name === "building");
  const entries = phases.flatMap(({ name, startedAt }, index): Entry[] => [
    {
      id: `${startedAt} ${name}`,
      seconds: chroot.startedAt === null ? null : (startedAt - chroot.startedAt) / 1000,
      text: name,
      isPast: index < phases.length - 1 || isFinal(state),
    },
    ...(index === building ? stageEntries : []),
  ]);
  const add = (text: string, id = text): number => entries.push({ id, seconds, text });

  if (chroot.waiting || (phases.length === 0 && !isFinal(state)))
    add(chroot.waiting ? `${chroot.phase}: ${chroot.waiting.reason}` : chroot.phase);
  if (phases.length === 0) entries.push(...stageEntries);
  if (!isFinal(state) && chroot.predictedSeconds !== null)
    add(`rpmeta predicts ${formatDuration(chroot.predictedSeconds)}`);
  if (!isFinal(state) && chroot.previousSeconds !== null)
    add(`the last build took ${formatDuration(chroot.previousSeconds)}`);
  if (isFinal(state)) add(`${state}${chroot.signed.length > 0 ? `, ${chroot.signed.length} signed` : ""}`, state);
  if (failure && (chroot.isSettled || chroot.ssh))
    add(`cause${failure.stage ? ` in ${failure.stage}` : ""}: ${failure.summary}`);
  for (const warning of chroot.warnings) add(`warning: ${warning}`);
  if (chroot.trouble && now - (chroot.updatedAt ?? 0) > troubleAfterMs)
    add(`warning: ${chroot.trouble}; retrying`, "trouble");
  return entries;
}

function signOfLife(snapshot: Snapshot): string {
  const chroots = mainChroots(snapshot).map(({ chroot }) => chroot);
  const [only] = chroots;
  if (!only) return `still ${snapshot.awaited.join(", ") || "watching"}`;
  const ageSeconds = (snapshot.now - (only.updatedAt ?? snapshot.now)) / 1000;
  const age = only.trouble && `data is ${formatRoughly(ageSeconds)} old`;
  if (chroots.length > 1) return `still watching: ${[words.describeCounts(chroots), age].filter(Boolean).join("; ")}`;
  const notes = [
    words.describeStep(only),
    words.describeWait(only),
    words.describeQuiet(only),
    words.describeTimeLeft(only),
    age,
  ];
  return `still watching: ${notes.filter(Boolean).join("; ")}`;
}
