import { listedBuilds } from "../model/scope.ts";
import { allChroots, type Build, type ChrootInBuild, mainChroots, type Snapshot } from "../model/snapshot.ts";
import { isFinal } from "../model/vocabulary.ts";
import { formatDuration, formatRoughly } from "../text/duration.ts";
import { textOf } from "../text/styled.ts";
import { padEnd, widest } from "../text/width.ts";
import { type Entry, entriesOf, shouldPrint } from "./plain-entries.ts";
import { firstReportAfterMs, type Reporter } from "./reporter.ts";
import { labeller, nameOf } from "./rows.ts";
import { type OutputSize, summarize } from "./summary/summary.ts";
import * as words from "./wording.ts";

const signOfLifeMs = 5 * 60_000;

/** What has been printed of one build. `ids` has the ids of the printed entries, by chroot key. */
interface PrintedBuild {
  readonly build: Build;
  readonly ids: ReadonlyMap<string, ReadonlySet<string>>;
  /** The build is one of many, and was over before the watch began, so only the summary reports it. */
  readonly wasOverAtStart: boolean;
}

interface PrintContext {
  readonly snapshot: Snapshot;
  readonly isLast: boolean;
  readonly isOneOfMany: boolean;
  readonly includesPast: boolean;
  readonly labelOf: (entry: ChrootInBuild) => string;
}

/** Prints a line for each change of phase or stage, as suits a job's log, and then the summary. */
export class PlainReporter implements Reporter {
  readonly #outputSize: () => OutputSize;
  /** Only what is still in the snapshot is remembered, so a project can be watched for ever. */
  #printed = new Map<string, PrintedBuild>();
  #awaited: readonly string[] = [];
  #firstSeenAt: number | null = null;
  #lastLineAt: number | null = null;

  constructor(outputSize: () => OutputSize) {
    this.#outputSize = outputSize;
  }

  update(snapshot: Snapshot): string {
    const { now } = snapshot;
    this.#firstSeenAt ??= now;
    if (!snapshot.isReady && now - this.#firstSeenAt < firstReportAfterMs) return "";
    const lines = this.#news(snapshot, false);
    if (lines.length === 0 && now - (this.#lastLineAt ?? now) >= signOfLifeMs) lines.push(signOfLife(snapshot));
    if (lines.length > 0) this.#lastLineAt = now;
    return lines.map((line) => `${line}\n`).join("");
  }

  finish(snapshot: Snapshot, exitCode: number): string {
    const news = this.#lastLineAt === null && !shouldIncludePast(snapshot) ? [] : this.#news(snapshot, true);
    const summary = summarize(snapshot, exitCode, this.#outputSize()).map((line) => textOf(line).trimEnd());
    const gap = summary.length > 0 && (news.length > 0 || this.#lastLineAt !== null) ? [""] : [];
    return [...news, ...gap, ...summary].map((line) => `${line}\n`).join("");
  }

  #news(snapshot: Snapshot, isLast: boolean): string[] {
    const { builds, awaited } = snapshot;
    const isOneOfMany = listedBuilds(snapshot).length < builds.length;
    const labelOf = isOneOfMany ? fullLabelOf : alignedLabeller(allChroots(snapshot));
    const context = { snapshot, isLast, isOneOfMany, labelOf, includesPast: shouldIncludePast(snapshot) };
    // With many builds, the first report is one line of totals rather than lines for each build.
    const printsOnlyTotals = isOneOfMany && this.#printed.size === 0;
    const lines = awaited.filter((text) => !this.#awaited.includes(text));
    if (printsOnlyTotals) lines.push(openingOf(snapshot));

    const printed = new Map<string, PrintedBuild>();
    for (const build of builds) {
      const before = this.#printed.get(build.key);
      const wasOverAtStart = before?.wasOverAtStart ?? (printsOnlyTotals && isFinal(build.state));
      if (wasOverAtStart || (before?.build === build && !isLast)) {
        printed.set(build.key, before ?? { build, ids: new Map(), wasOverAtStart });
        continue;
      }
      const news = newsOf(build, before?.ids, context);
      printed.set(build.key, { build, ids: news.ids, wasOverAtStart });
      if (!printsOnlyTotals) lines.push(...news.lines);
    }
    [this.#printed, this.#awaited] = [printed, awaited];
    return lines;
  }
}

function newsOf(
  build: Build,
  before: PrintedBuild["ids"] | undefined,
  { snapshot, isLast, isOneOfMany, labelOf, includesPast }: PrintContext,
): { lines: string[]; ids: PrintedBuild["ids"] } {
  const ids = new Map(before);
  const takeUnprinted = (key: string, entries: readonly Entry[]): Entry[] => {
    ids.set(key, new Set(entries.map(({ id }) => id)));
    return entries.filter((entry) => shouldPrint(entry, before?.get(key), includesPast));
  };
  const title = build.identity.package && words.titleOf(build.identity);
  const heading = [snapshot.label, title, ...words.placesOf(build.identity)].filter(Boolean).join(" · ");
  const headings = heading && !isOneOfMany ? [{ id: `${build.identity.package}`, seconds: null, text: heading }] : [];
  const lines = takeUnprinted("", headings).map(({ text }) => text);
  for (const chroot of build.chroots) {
    // The API is often ahead of the logs. A failure is printed at once, and anything else waits for the logs, to stay
    // in order.
    const isApiAhead = chroot.awaitsLog || (isFinal(chroot.state) && !chroot.isSettled);
    if (isApiAhead && !chroot.failure && !isLast) continue;
    for (const { seconds, text } of takeUnprinted(chroot.key, entriesOf(chroot, snapshot.now))) {
      const time = seconds === null ? "" : formatDuration(seconds);
      lines.push(`${time.padStart(7)}  ${labelOf({ build, chroot })}  ${text}`);
    }
  }
  return { lines, ids };
}

function alignedLabeller(chroots: readonly ChrootInBuild[]): PrintContext["labelOf"] {
  const labelOf = labeller(chroots);
  const width = widest(chroots.map(labelOf));
  return (entry) => padEnd(labelOf(entry), width);
}

function fullLabelOf({ build: { identity }, chroot }: ChrootInBuild): string {
  return [identity.id, identity.package, nameOf(chroot)].filter(Boolean).join(" ");
}

/**
 * With one chroot, the phases that were over before the watch began are printed too. With many, they would be noise.
 */
function shouldIncludePast(snapshot: Snapshot): boolean {
  return snapshot.builds.length === 1 && mainChroots(snapshot).length === 1;
}

function openingOf(snapshot: Snapshot): string {
  const counts = words.describeCounts(mainChroots(snapshot).map(({ chroot }) => chroot));
  const names = snapshot.projects.map(({ name }) => name);
  return [snapshot.label, ...names, `${snapshot.builds.length} builds`, `chroots: ${counts}`]
    .filter(Boolean)
    .join(" · ");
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
