import { type Group, groupFailures } from "../model/groups.ts";
import type { SignedPackage } from "../model/signed-package.ts";
import {
  allChroots,
  type Build,
  type Chroot,
  type ChrootInBuild,
  isSource,
  mainChroots,
  type Snapshot,
} from "../model/snapshot.ts";
import { isFinal } from "../model/vocabulary.ts";
import { formatDuration } from "../text/duration.ts";
import { oneLine } from "../text/sanitize.ts";
import { fitLine, flow, type StyledLine, span } from "../text/styled.ts";
import { padEnd, widest, wrapWords } from "../text/width.ts";
import { listSome, plural, shellWord } from "../text/words.ts";
import { excerptOf, headlineOf, kindNames, placeOf } from "./causes.ts";
import { installCommands } from "./install.ts";
import { nameOf, phaseTotals, signedRows } from "./rows.ts";
import * as words from "./wording.ts";

const labelWidth = 9;
const maxSignedRows = 40;
const maxChrootRows = 30;

/** What stays in the scrollback. Paths, URLs and commands are never cut or wrapped, so that they can be copied. */
export function summarize(snapshot: Snapshot, columns: number): StyledLine[] {
  const blocks = snapshot.builds.flatMap((build) =>
    summarizeBuild({ ...snapshot, builds: [build] }, build, columns - 2),
  );
  if (snapshot.label === "demo") blocks.unshift([[span("This was a demo, with made-up logs.", "dim")]]);
  for (const awaited of snapshot.awaited)
    blocks.push([[words.symbolOf("pending"), span(` No verdict yet: ${awaited}`)]]);
  blocks.push(installBlock(snapshot.builds));
  return blocks.filter((block) => block.length > 0).flatMap((block, index) => (index === 0 ? block : [[], ...block]));
}

/** What several builds need alike is said once, but a comment stays with the commands that it is about. */
function installBlock(builds: readonly Build[]): StyledLine[] {
  const lists = builds.filter(({ state }) => isFinal(state)).map(installCommands);
  const isPlain = (commands: readonly string[]): boolean => !commands.some((command) => command.startsWith("#"));
  const lines = [...new Set(lists.filter(isPlain).flat()), ...lists.filter((list) => !isPlain(list)).flat()];
  return lines.map((line) => [span(`  ${line}`, line.startsWith("#") ? "dim" : undefined)]);
}

function summarizeBuild(snapshot: Snapshot, build: Build, columns: number): StyledLine[][] {
  const entries = mainChroots(snapshot);
  const chroots = entries.map(({ chroot }) => chroot);
  const only = chroots.length === 1 ? chroots[0] : undefined;
  const places = [...words.placesOf(build.identity), ...(only?.name ? [only.name] : [])];
  const heading: StyledLine[] = [
    [words.symbolOf(build.state), span(` ${words.titleOf(build.identity)} `, "strong"), ...verdictOf(build, chroots)],
    ...(places.length > 0 ? [[span(`  ${places.join(" · ")}`, "dim")]] : []),
  ];
  const sourceFailed = chroots.some((chroot) => isSource(chroot) && chroot.failure);
  const failed = entries.filter(({ chroot }) => !sourceFailed || !wasNeverBuilt(chroot));
  const body = [
    only ? [] : chrootTable(chroots, columns),
    ...groupFailures(failed).map((group) => causeBlock(group, !only, columns)),
    [...(only ? details(only, build, columns) : field("Page", build.url)), ...warnings(allChroots(snapshot), columns)],
  ];
  return [heading, ...body.map((block) => block.map((line) => (line.length > 0 ? [span("  "), ...line] : line)))];
}

/** Such a chroot only echoes the failure of its source build. */
function wasNeverBuilt(chroot: Chroot): boolean {
  return chroot.failure?.kind === "source" && chroot.failure.log === null && !isSource(chroot);
}

function verdictOf(build: Build, chroots: readonly Chroot[]): StyledLine {
  const { tone } = words.looks[build.state];
  const verdict = span(isFinal(build.state) ? build.state : "has no verdict yet", tone === "dim" ? undefined : tone);
  const [only] = chroots;
  if (!only || chroots.length > 1) {
    const isUnanimous = isFinal(build.state) && chroots.every(({ state }) => state === build.state);
    return [verdict, span(isUnanimous ? ` in ${chroots.length} chroots` : ` (${words.describeCounts(chroots)})`)];
  }

  const estimates = words.describeEstimates(only).join("; ") || (only.phases.length > 0 ? "no rpmeta prediction" : "");
  const elapsed = only.elapsedSeconds === null ? "" : formatDuration(only.elapsedSeconds);
  const time = elapsed && ` ${build.state === "succeeded" ? "in" : "after"} ${elapsed}`;
  const stage = only.failure?.stage ? ` in ${only.failure.stage}` : "";
  return [verdict, span(stage + time), span(estimates && ` (${estimates})`, "dim")];
}

function chrootTable(chroots: readonly Chroot[], columns: number): StyledLine[] {
  const isNotable = ({ state }: Chroot): boolean => state !== "succeeded" && state !== "skipped";
  const ordered = chroots.toSorted(
    (a, b) => Number(!!b.failure) - Number(!!a.failure) || Number(isNotable(b)) - Number(isNotable(a)),
  );
  const shown = ordered.slice(0, maxChrootRows);
  const nameWidth = widest(shown.map(nameOf)) + 2;
  const stepWidth = widest(shown.map(words.stepOf)) + 1;
  const rows = shown.map((chroot) => {
    const elapsed = chroot.elapsedSeconds === null ? "" : formatDuration(chroot.elapsedSeconds);
    const notes = [
      wasNeverBuilt(chroot) && "not built",
      chroot.failure &&
        !wasNeverBuilt(chroot) &&
        `${kindNames[chroot.failure.kind].toLowerCase()}${chroot.mayFail ? " (allowed)" : ""}`,
      words.describeWait(chroot),
      words.describeQuiet(chroot),
      chroot.progress && words.formatProgress(chroot.progress),
      chroot.signed.length > 0 && `${chroot.signed.length} signed`,
      chroot.predictedSeconds !== null && `rpmeta ${formatDuration(chroot.predictedSeconds)}`,
      chroot.previousSeconds !== null && `last build ${formatDuration(chroot.previousSeconds)}`,
    ].filter(Boolean);
    const cells = ` ${padEnd(nameOf(chroot), nameWidth)}${padEnd(words.stepOf(chroot), stepWidth)}${elapsed.padStart(6)}`;
    return fitLine([words.symbolOf(chroot.state), span(cells), span(`  ${notes.join(" · ")}`, "dim")], columns);
  });
  const rest = ordered.slice(maxChrootRows);
  return rest.length > 0 ? [...rows, [span(`… and ${rest.length} more: ${words.describeCounts(rest)}`, "dim")]] : rows;
}

function causeBlock({ failure, members }: Group, namesChroots: boolean, columns: number): StyledLine[] {
  const names = listSome(
    members.map(({ chroot }) => nameOf(chroot)),
    12,
  );
  const log = failure.log === null ? null : oneLine(failure.log);
  const canReopen = log !== null && log === failure.log && !/^(?:-|\/dev\/.*|\/proc\/.*)$/.test(log);
  return [
    headlineOf(failure),
    ...wrapWords(failure.summary, columns).map((text) => [span(text, "strong")]),
    ...(failure.excerpt.length > 0 ? [[], ...excerptOf(failure).map((line) => fitLine(line, columns)), []] : []),
    ...(namesChroots ? prose(members.length > 1 ? "Chroots" : "Chroot", names, columns) : []),
    ...field("Log", placeOf(failure)),
    ...prose("Next", failure.nextStep, columns),
    ...field("Open", canReopen ? `copr-watch --log ${shellWord(log.replace(/^-/, "./-"))}` : null),
  ];
}

function details(chroot: Chroot, build: Build, columns: number): StyledLine[] {
  const room = columns - labelWidth;
  const timed = (totals: ReadonlyMap<string, number>): StyledLine[] => {
    const worthy = [...totals].filter(([, seconds]) => seconds >= 0.5);
    return flow(
      worthy.map(([name, seconds]) => [span(`${name} ${formatDuration(seconds)}`)]),
      span(" · ", "dim"),
      room,
    );
  };
  const now = words.describeStep(chroot);
  const notes = [words.describeWait(chroot), words.describeQuiet(chroot), words.describeTimeLeft(chroot)];
  const signed = [
    ...(chroot.signed.length > 0 ? [[span(plural(chroot.signed.length, "package"))]] : []),
    ...listed(chroot.signed, (shown) => signedRows(shown, room)),
  ];
  const written = listed(chroot.written, (shown) => shown.map(({ file }) => [span(file)]));
  const results = chroot.resultsUrl ?? build.identity.resultsUrl ?? chroot.location;
  return [
    ...(isFinal(chroot.state) ? [] : prose("Now", [now, ...notes].filter(Boolean).join(" · "), columns)),
    ...labelled("Time", timed(phaseTotals(chroot))),
    ...labelled("Stages", timed(chroot.stageSeconds)),
    ...labelled("Signed", signed),
    ...labelled("Wrote", written),
    ...field("Results", results && oneLine(results)),
    ...field("Page", build.url),
  ];
}

function listed(rpms: readonly SignedPackage[], draw: (shown: readonly SignedPackage[]) => StyledLine[]): StyledLine[] {
  const unlisted = rpms.length - maxSignedRows;
  return [...draw(rpms.slice(0, maxSignedRows)), ...(unlisted > 0 ? [[span(`… and ${unlisted} more`, "dim")]] : [])];
}

/** One that several chroots share, such as pruned logs, is given once. */
function warnings(entries: readonly ChrootInBuild[], columns: number): StyledLine[] {
  const namesByWarning = new Map<string, string[]>();
  for (const { chroot } of entries) {
    for (const warning of words.warningsOf(chroot))
      namesByWarning.set(warning, [...(namesByWarning.get(warning) ?? []), nameOf(chroot)]);
  }
  return [...namesByWarning].flatMap(([warning, names]) =>
    prose("Warning", entries.length > 1 ? `${listSome(names, 3)}: ${warning}` : warning, columns),
  );
}

function labelled(label: string, lines: readonly StyledLine[]): StyledLine[] {
  return lines.map((line, index) => [span(padEnd(index === 0 ? label : "", labelWidth), "dim"), ...line]);
}

function field(label: string, value: string | null): StyledLine[] {
  return value ? labelled(label, [[span(value)]]) : [];
}

function prose(label: string, text: string, columns: number): StyledLine[] {
  return labelled(
    label,
    wrapWords(text, columns - labelWidth).map((row) => [span(row)]),
  );
}
