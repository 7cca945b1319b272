import type { ChangedPackage } from "../../model/history.ts";
import type { Chroot } from "../../model/snapshot.ts";
import { describeChangedPackage, describeHistory, shortHistory } from "../../report/history.ts";
import { firstFitting, type StyledLine, span } from "../../text/styled.ts";
import { padEnd, truncate, widest } from "../../text/width.ts";
import { plural } from "../../text/words.ts";
import { besideLabel, labelled, type Section, wrapped } from "./section.ts";

const label = "Changed";

export interface ChangeWidths {
  readonly name: number;
  readonly before: number;
}

export function changeWidthsOf(changes: readonly ChangedPackage[], columns: number): ChangeWidths {
  const before = Math.min(widest(changes.map(({ before }) => before ?? "new")), Math.floor(columns / 4));
  const after = Math.min(widest(changes.map(({ after }) => after ?? "gone")), Math.floor(columns / 4));
  return { name: Math.min(widest(changes.map(({ name }) => name)), columns - before - after - 5), before };
}

/** `gcc   15.2.1-2.fc43 → 16.0.1-1.fc44`. What is only a rebuild of the same version is dim. */
export function changeLine(
  { name, before, after }: ChangedPackage,
  widths: ChangeWidths,
  isSelected = false,
): StyledLine {
  const cell = (text: string, columns: number): string => padEnd(truncate(text, columns), columns);
  const isRebuild = before?.replace(/-[^-]*$/, "") === after?.replace(/-[^-]*$/, "");
  return [
    span(cell(name, widths.name), isSelected ? "marked" : undefined),
    span("  "),
    span(cell(before ?? "new", widths.before), before === null ? "good" : "dim"),
    span(" → ", "dim"),
    span(after ?? "gone", after === null ? "bad" : isRebuild ? "dim" : "active"),
  ];
}

/** How a failure compares with the past, and the likeliest suspects among the packages that differ. */
export function changesSection(
  { history, awaitsHistory }: Chroot,
  against: string | null,
  columns: number,
  mostPackages: number,
  isSetOff: boolean,
): Section {
  const section = { name: "changes", rank: 2, least: 1, isAttached: !isSetOff };
  if (!history) {
    return {
      ...section,
      most: Number(awaitsHistory ?? 0),
      draw: () => labelled(label, [[span("looking…", "dim")]], columns),
    };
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
    const choices = first
      ? [`${short} · ${suspect}`, `${short} · ${first.name}${rest}`, `${first.name}${rest}`]
      : [sentence, short];
    return firstFitting(room, ...choices.map((text) => [span(text)]));
  };
  const draw = (rows: number): StyledLine[] => {
    if (rows === 1) return labelled(label, [inOneRow()], columns);
    const prose = wrapped(sentence, room, changes.length > 0 ? rows - 1 : rows).map((text) => [span(text)]);
    const left = rows - prose.length;
    const shown = changes.slice(0, changes.length <= left || left === 1 ? left : left - 1);
    const widths = changeWidthsOf(shown, room);
    const more =
      shown.length < left && shown.length < changes.length ? [[span(`… ${count}: d lists them`, "dim")]] : [];
    return labelled(label, [...prose, ...shown.map((change) => changeLine(change, widths)), ...more], columns);
  };
  return { ...section, most: sentenceRows + Math.min(changes.length, mostPackages), draw };
}
