import type { Against, ChangedPackage } from "../../model/history.ts";
import { type ChrootInBuild, isSource } from "../../model/snapshot.ts";
import { describeChangedPackage, describeHistory, shortHistory } from "../../report/history.ts";
import { firstFitting, type StyledLine, span } from "../../text/styled.ts";
import { padEnd, truncate, widest } from "../../text/width.ts";
import { plural } from "../../text/words.ts";
import { besideLabel, labelled, type Section, wrapped } from "./section.ts";

const label = "Changed";

export interface ChangeWidths {
  readonly name: number;
  readonly before: number;
  /** Turns a version into the form in which it is shown. */
  readonly shorten: (version: string) => string;
}

/**
 * Measures the columns of a list of changed packages. Where the rows do not fit, the versions lose their `.fc43`, and
 * then all three columns are cut alike.
 */
export function changeWidthsOf(changes: readonly ChangedPackage[], columns: number): ChangeWidths {
  const measure = (shorten: ChangeWidths["shorten"]): ChangeWidths & { readonly after: number } => ({
    shorten,
    name: widest(changes.map(({ name }) => name)),
    before: widest(changes.map(({ before }) => shorten(before ?? "new"))),
    after: widest(changes.map(({ after }) => shorten(after ?? "gone"))),
  });
  const room = columns - "   → ".length;
  const whole = measure((version) => version);
  if (whole.name + whole.before + whole.after <= room) return whole;
  const { name, before, after, shorten } = measure((version) => version.replace(/\.(?:fc|eln?)\d[\d_]*$/, ""));
  const most = Math.max(Math.floor(room / 3), Math.floor((room - name) / 2));
  return {
    shorten,
    name: Math.min(name, room - Math.min(before, most) - Math.min(after, most)),
    before: Math.min(before, most),
  };
}

function upstreamOf(version: string | null): string | null {
  return version?.replace(/-[^-]*$/, "") ?? null;
}

/** Drops the release from both versions, unless the releases are all that differs. */
function withoutReleases(change: ChangedPackage): ChangedPackage {
  const [before, after] = [upstreamOf(change.before), upstreamOf(change.after)];
  return before === after ? change : { ...change, before, after };
}

/** Draws a changed package, as in `gcc   15.2.1-2.fc43 → 16.0.1-1.fc44`. A mere rebuild of the same version is dim. */
export function changeLine(
  { name, before, after }: ChangedPackage,
  widths: ChangeWidths,
  isSelected = false,
): StyledLine {
  const cell = (text: string, columns: number): string => padEnd(truncate(text, columns), columns);
  const isRebuild = upstreamOf(before) === upstreamOf(after);
  return [
    span(cell(name, widths.name), isSelected ? "marked" : undefined),
    span("  "),
    span(cell(widths.shorten(before ?? "new"), widths.before), before === null ? "good" : "dim"),
    span(" → ", "dim"),
    span(widths.shorten(after ?? "gone"), after === null ? "bad" : isRebuild ? "dim" : "active"),
  ];
}

/** How a failure compares with the past, and the likeliest suspects among the packages that differ. */
export function changesSection(
  { build, chroot }: ChrootInBuild,
  against: Against | null,
  columns: number,
  mostPackages: number,
  hasGapAbove: boolean,
): Section {
  const section = { name: "changes", least: 1, isAttached: !hasGapAbove } as const;
  const { history, awaitsHistory } = chroot;
  if (!history) {
    // In a project's table, a chroot's history is looked up only on request.
    const mayHaveHistory = build.url !== null && awaitsHistory === undefined && !isSource(chroot);
    const line = [span(awaitsHistory ? "looking…" : "press d to look it up", "dim")];
    return { ...section, most: Number(awaitsHistory || mayHaveHistory), draw: () => labelled(label, [line], columns) };
  }
  const room = besideLabel(label, columns);
  const changes = history.changedPackages ?? [];
  const count = changes.length > 0 ? `${plural(changes.length, "package")} changed` : "";
  const sentence = describeHistory(history, against);
  const sentenceRows = wrapped(sentence, room).length;

  const inOneRow = (): StyledLine => {
    const [first] = changes;
    const short = against ? sentence : shortHistory(history);
    const rest = changes.length > 1 ? ` +${changes.length - 1}` : "";
    const suspect = first && describeChangedPackage(first) + rest;
    const brief = first && describeChangedPackage(withoutReleases(first)) + rest;
    const choices = first
      ? [`${short} · ${suspect}`, `${short} · ${brief}`, `${brief}`, `${first.name}${rest}`]
      : [sentence, short];
    return firstFitting(room, ...choices.map((text) => [span(text)]));
  };
  const draw = (rows: number): StyledLine[] => {
    if (rows === 1) return labelled(label, [inOneRow()], columns);
    const prose = wrapped(sentence, room, changes.length > 0 ? rows - 1 : rows).map((text) => [span(text)]);
    const rowsLeft = rows - prose.length;
    const shown = changes.slice(0, changes.length <= rowsLeft || rowsLeft === 1 ? rowsLeft : rowsLeft - 1);
    const widths = changeWidthsOf(shown, room);
    const more =
      shown.length < rowsLeft && shown.length < changes.length ? [[span(`… ${count}: d lists them`, "dim")]] : [];
    return labelled(label, [...prose, ...shown.map((change) => changeLine(change, widths)), ...more], columns);
  };
  return { ...section, most: sentenceRows + Math.min(changes.length, mostPackages), draw };
}
