import { type Group, groupFailures } from "../model/groups.ts";
import type { Against } from "../model/history.ts";
import { isBrief, listedBuilds } from "../model/scope.ts";
import { inSteadyOrder } from "../model/signed-package.ts";
import { againstOf, type Build, type ChrootInBuild, mainChroots, type Snapshot } from "../model/snapshot.ts";
import { defuseCiCommands } from "../text/ci-commands.ts";
import { formatDuration } from "../text/duration.ts";
import { code, codeBlock, link, prose, table } from "../text/markdown.ts";
import { listSome, plural } from "../text/words.ts";
import { resubmissionNotes } from "./blockers.ts";
import { packagesByMark } from "./comparison.ts";
import { causeLocationOf, kindNames, viewOf } from "./failure-view.ts";
import { packageNamesOf, type SortedFailures, sortFailures } from "./failures.ts";
import { installCommandsOfAll } from "./install.ts";
import { causeParagraphs, item, logLink, packageItems } from "./markdown-cause.ts";
import { blockerParagraphs, comparisonParagraphs } from "./markdown-rebuild.ts";
import { nameOf } from "./rows.ts";
import { describeOutcome, notesOf, verdictOf } from "./verdict.ts";
import { collectWarnings } from "./warnings.ts";
import * as words from "./wording.ts";

// GitHub takes 65,536 characters in a comment, and 1 MiB in a job summary.
const maxCopiedCauses = 10;
const maxSharedCauses = 30;
const maxLoneCauses = 100;
const maxChrootRows = 50;
const maxFiles = 40;

/** Writes the summary in Markdown, for a job summary, a pull request or a bug report. */
export function markdownSummary(snapshot: Snapshot, exitCode: number): string {
  const { builds, errors } = snapshot;
  const against = againstOf(snapshot);
  const failures = sortFailures(builds, against);
  const install = installCommandsOfAll(listedBuilds(snapshot));
  const notes = [...resubmissionNotes(snapshot), ...notesOf(snapshot)];
  const { state, words: verdict, totals } = verdictOf(snapshot, exitCode);
  return documentOf([
    snapshot.label === "demo" ? "This was a demo, with made-up logs." : "",
    ...(isBrief(snapshot) ? overview(snapshot) : builds.flatMap(buildParagraphs)),
    ...(against ? comparisonParagraphs(snapshot, against) : []),
    ...blockerParagraphs(snapshot),
    ...failures.detailed.flatMap((group) => causeParagraphs(group, against)),
    ...briefParagraphs(failures, against),
    ...(install.length > 0 ? ["To install:", codeBlock(install, "sh")] : []),
    [
      ...errors.map((error) => item("Error", prose(error))),
      ...collectWarnings(snapshot).map((warning) => item("Warning", prose(warning))),
      ...notes.map((note) => item("Note", prose(note))),
    ].join("\n"),
    `**${words.looks[state].symbol} ${verdict}**${totals && ` · ${totals}`}`,
  ]);
}

/** Writes a Markdown report of these failed chroots alone. */
export function markdownOf(entries: readonly ChrootInBuild[], against: Against | null = null): string {
  const groups = groupFailures(entries);
  const [build, ...others] = new Set(entries.map((entry) => entry.build));
  return documentOf([
    ...(build && others.length === 0 ? headingOf(build) : []),
    ...groups.slice(0, maxCopiedCauses).flatMap((group) => causeParagraphs(group, against)),
    groups.length > maxCopiedCauses ? `And ${plural(groups.length - maxCopiedCauses, "more cause")}.` : "",
  ]);
}

function documentOf(paragraphs: readonly string[]): string {
  return defuseCiCommands(`${paragraphs.filter(Boolean).join("\n\n")}\n`);
}

function headingOf(build: Build): string[] {
  const places = words.placesOf(build.identity).map(code).join(" · ");
  return [`## ${outcomeOf(build)}`, build.url && places ? link(places, build.url) : places];
}

function outcomeOf(build: Build): string {
  const { state, word, detail } = describeOutcome(build);
  return `${words.looks[state].symbol} ${code(words.titleOf(build.identity))} ${word}${detail}`;
}

function buildParagraphs(build: Build): string[] {
  const chroots = words.notableFirst(mainChroots({ builds: [build] }).map(({ chroot }) => chroot));
  const duration = (seconds: number | null): string => (seconds === null ? "" : formatDuration(seconds));
  const rows = chroots.slice(0, maxChrootRows).map((chroot) => {
    const { state, resultsUrl, failure, signed } = chroot;
    const step = state === "running" ? `: ${words.describeStep(chroot)}` : failure?.stage ? ` in ${failure.stage}` : "";
    return [
      resultsUrl && /^https?:/.test(resultsUrl) ? link(code(nameOf(chroot)), resultsUrl) : code(nameOf(chroot)),
      `${words.looks[state].symbol} ${state}${step}${chroot.skipReason ? `: ${prose(chroot.skipReason)}` : ""}${failure && chroot.mayFail ? " (allowed)" : ""}`,
      duration(chroot.elapsedSeconds),
      duration(chroot.predictedSeconds),
      signed.length > 0 ? String(signed.length) : "",
    ];
  });
  const [only] = chroots.length === 1 ? chroots : [];
  const files = inSteadyOrder([...(only?.signed ?? []), ...(only?.written ?? [])]).map(({ file }) => file);
  const needsTable =
    chroots.length > 1 || only?.phases.length || only?.resultsUrl || only?.state === "running" || only?.skipReason;
  return [
    ...headingOf(build),
    needsTable ? table(["Chroot", "Result", "Time", "rpmeta", "Signed"], rows) : "",
    chroots.length > rows.length ? `And ${words.describeCounts(chroots.slice(rows.length))}.` : "",
    files.length > 0 ? `Packages: ${listSome(files.map(code), maxFiles)}` : "",
  ];
}

function overview(snapshot: Snapshot): string[] {
  const names = snapshot.projects.map(({ name, url }) => link(code(name), url));
  const rowOf = (build: Build): string =>
    `- ${outcomeOf(build)}${build.url ? ` · ${link(`build ${build.identity.id}`, build.url)}` : ""}`;
  return [
    `## ${names.join(", ") || `${snapshot.builds.length} builds`}`,
    (againstOf(snapshot)?.isSaved ? [] : listedBuilds(snapshot)).map(rowOf).join("\n"),
  ];
}

function briefParagraphs({ shared, lone, unexplained }: SortedFailures, against: Against | null): string[] {
  const rest = [...shared.slice(maxSharedCauses), ...lone];
  const rows = rest.slice(0, maxLoneCauses).map(({ members, failure }) => {
    const mark = against ? ` (${packagesByMark(members, against)[0]?.mark})` : "";
    return [
      listSome(packageNamesOf(members).map(code), 3) + mark,
      code(failure.summary),
      logLink(causeLocationOf(failure)),
    ];
  });
  const unexplainedNames = packageNamesOf(unexplained).map(code);
  return [
    ...shared.slice(0, maxSharedCauses).flatMap((group) => sharedParagraphs(group, against)),
    ...(rest.length > 0
      ? [
          `### ${plural(rest.length, shared.length > 0 ? "other cause" : "cause")}`,
          table(["Package", "Cause", "Log"], rows),
        ]
      : []),
    rest.length > rows.length ? `And ${rest.length - rows.length} more.` : "",
    unexplainedNames.length > 0
      ? `No log tells why ${plural(unexplainedNames.length, "package")} failed: ${listSome(unexplainedNames, 30)}`
      : "",
  ];
}

function sharedParagraphs({ summary, failure, members }: Group, against: Against | null): string[] {
  const facts = [
    item("Kind", `${kindNames[failure.kind].toLowerCase()}, in ${plural(members.length, "chroot")}`),
    ...packageItems(members, against),
    item("Next step", prose(viewOf(failure, members).advice && failure.nextStep)),
    item("For example", logLink(causeLocationOf(failure))),
  ];
  return [
    `### ${plural(packageNamesOf(members).length, "package")}: ${code(summary)}`,
    facts.filter(Boolean).join("\n"),
  ];
}
