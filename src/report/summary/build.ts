import { inSteadyOrder, type SignedPackage } from "../../model/signed-package.ts";
import { type Build, type Chroot, mainChroots } from "../../model/snapshot.ts";
import { isFinal } from "../../model/vocabulary.ts";
import { formatDuration } from "../../text/duration.ts";
import { oneLine } from "../../text/sanitize.ts";
import { fitLine, flow, type StyledLine, span } from "../../text/styled.ts";
import { padEnd, widest } from "../../text/width.ts";
import { plural } from "../../text/words.ts";
import { kindNames } from "../failure-view.ts";
import { nameOf, phaseTotals, signedRows } from "../rows.ts";
import { describeOutcome } from "../verdict.ts";
import * as words from "../wording.ts";
import { andMore, field, indented, labelled, labelWidth, prose } from "./fields.ts";
import { atMost, type Limits, maxWidthOf } from "./limits.ts";

const maxSignedRows = 40;

export interface BuildParts {
  readonly heading: StyledLine[];
  readonly table: StyledLine[];
  readonly details: StyledLine[];
}

/** Draws all that a summary says of a build, except for the causes of its failures. */
export function buildParts(build: Build, limits: Limits): BuildParts {
  const chroots = mainChroots({ builds: [build] }).map(({ chroot }) => chroot);
  const only = chroots.length === 1 ? chroots[0] : undefined;
  const places = [...words.placesOf(build.identity), ...(only?.name ? [only.name] : [])];
  const estimates =
    only && (words.describeEstimates(only).join("; ") || (only.phases.length > 0 && "no rpmeta prediction"));
  return {
    heading: [
      [...titleLine(build), span(estimates ? ` (${estimates})` : "", "dim")],
      ...(places.length > 0 ? indented([[span(places.join(" · "), "dim")]]) : []),
    ],
    table: only || limits.chrootRows === 0 ? [] : chrootTable(chroots, limits),
    details: only ? details(only, build, limits) : field("Page", limits.hasPlaces && build.url),
  };
}

/** Draws a build's title and outcome, as in `✗ hello 2.4.1-1 failed in %build after 3m`. */
export function titleLine(build: Build): StyledLine {
  const { state, word, detail } = describeOutcome(build);
  const { tone } = words.looks[state];
  return [
    words.symbolOf(state),
    span(` ${words.titleOf(build.identity)} `, "strong"),
    span(word, tone === "dim" ? undefined : tone),
    span(detail),
  ];
}

function chrootTable(chroots: readonly Chroot[], limits: Limits): StyledLine[] {
  const [columns, { chrootRows }] = [maxWidthOf(limits), limits];
  const ordered = words.notableFirst(chroots);
  const shown = ordered.slice(0, ordered.length === chrootRows + 1 ? undefined : chrootRows);
  const nameWidth = widest(shown.map(nameOf)) + 2;
  const stepWidth = widest(shown.map(words.stepOf)) + 1;
  const rows = shown.map((chroot) => {
    const elapsed = chroot.elapsedSeconds === null ? "" : formatDuration(chroot.elapsedSeconds);
    const notes = [
      chroot.failure?.status === "never-built"
        ? "not built"
        : chroot.failure && `${kindNames[chroot.failure.kind].toLowerCase()}${chroot.mayFail ? " (allowed)" : ""}`,
      chroot.skipReason,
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
  const rest = ordered.slice(shown.length);
  return rest.length > 0 ? [...rows, [span(`… and ${rest.length} more: ${words.describeCounts(rest)}`, "dim")]] : rows;
}

function details(chroot: Chroot, build: Build, limits: Limits): StyledLine[] {
  const { columns, hasTimes, hasPlaces } = limits;
  const width = columns - labelWidth;
  const durationLines = (totals: ReadonlyMap<string, number>): StyledLine[] => {
    const longEnough = [...totals].filter(([, seconds]) => hasTimes && seconds >= 0.5);
    return flow(
      longEnough.map(([name, seconds]) => [span(`${name} ${formatDuration(seconds)}`)]),
      span(" · ", "dim"),
      width,
    );
  };
  const currentStep = words.describeStep(chroot);
  const notes = [words.describeWait(chroot), words.describeQuiet(chroot), words.describeTimeLeft(chroot)];
  const signed = [
    ...(chroot.signed.length > 0 ? [[span(plural(chroot.signed.length, "package"))]] : []),
    ...rpmList(chroot.signed, limits, (shown) => signedRows(shown, maxWidthOf(limits) - labelWidth)),
  ];
  const written = rpmList(chroot.written, limits, (shown) => shown.map(({ file }) => [span(file)]));
  const results = chroot.resultsUrl ?? build.identity.resultsUrl ?? chroot.location;
  return [
    ...(isFinal(chroot.state) ? [] : prose("Now", [currentStep, ...notes].filter(Boolean).join(" · "), columns)),
    ...prose("Skipped", chroot.skipReason ?? "", columns),
    ...labelled("Time", durationLines(phaseTotals(chroot))),
    ...labelled("Stages", durationLines(chroot.stageSeconds)),
    ...labelled("Signed", signed),
    ...labelled("Wrote", written),
    ...field("Results", hasPlaces && results && oneLine(results)),
    ...field("Page", hasPlaces && build.url),
  ];
}

function rpmList(
  rpms: readonly SignedPackage[],
  limits: Limits,
  draw: (shown: readonly SignedPackage[]) => StyledLine[],
): StyledLine[] {
  const shown = inSteadyOrder(rpms).slice(0, atMost(maxSignedRows, limits));
  return [...draw(shown), ...andMore(rpms.length - shown.length)];
}
