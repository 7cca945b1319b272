import { rememberEach } from "../../model/remember.ts";
import { inSteadyOrder } from "../../model/signed-package.ts";
import type { Chroot, ChrootInBuild } from "../../model/snapshot.ts";
import { installCommands } from "../../report/install.ts";
import { signedRows } from "../../report/rows.ts";
import { describeEstimates, symbolOf } from "../../report/wording.ts";
import { formatDuration } from "../../text/duration.ts";
import { oneLine } from "../../text/sanitize.ts";
import { firstFitting, linked, type StyledLine, span } from "../../text/styled.ts";
import { wrapColumns } from "../../text/width.ts";
import { resultsUrlOf } from "../state/web-pages.ts";
import { besideLabel, hasLabelColumn, labelled, linesSection, type Section, wrapCommands } from "./section.ts";

/** The sorted packages are cached, as a chroot can have thousands and is drawn every second. */
const ordered = rememberEach(inSteadyOrder);

/** Makes the sections of a success: the verdict, the packages, and how to get them. */
export function successSections(entry: ChrootInBuild, columns: number, rows: number): Section[] {
  const { build, chroot } = entry;
  const hasLabels = hasLabelColumn(columns);
  const place = (label: string, lines: StyledLine[]): StyledLine[] =>
    hasLabels ? labelled(label, lines, columns) : lines;
  const room = hasLabels ? besideLabel("", columns) : columns;
  const commands = installCommands(build);
  const wrappedCommands = wrapCommands(commands, room);
  const install = (count: number): StyledLine[] =>
    (count < wrappedCommands.length ? commands.slice(-count) : wrappedCommands).map((text) => [
      span(text, text.startsWith("#") ? "dim" : "strong"),
    ]);
  const address = resultsUrlOf(entry) ?? build.url;
  const parts = address ? wrapColumns(oneLine(address), room) : [];
  const results = (count: number): StyledLine[] =>
    (count < parts.length ? [parts.join("")] : parts).map((text) => [linked(text, address)]);
  return [
    linesSection("verdict", [verdictLine(chroot, columns)]),
    packagesSection(entry, columns, Math.max(3, Math.ceil(rows / 2))),
    {
      name: "install",
      least: 2,
      most: wrappedCommands.length,
      draw: (count) => place("Install", install(count)),
    },
    { name: "results", least: 1, most: parts.length, draw: (count) => place("Results", results(count)) },
  ];
}

function verdictLine(chroot: Chroot, columns: number): StyledLine {
  const { state, elapsedSeconds, predictedSeconds } = chroot;
  const took = elapsedSeconds === null ? "" : ` in ${formatDuration(elapsedSeconds)}`;
  const start = [symbolOf(state), span(` ${state}${took}`, "strong")];
  const estimates = describeEstimates(chroot).map((text) => span(` · ${text}`, "dim"));
  const brief = span(predictedSeconds === null ? "" : ` (rpmeta ${formatDuration(predictedSeconds)})`, "dim");
  return firstFitting(columns, [...start, ...estimates], [...start, ...estimates.slice(0, 1)], [...start, brief]);
}

/** Lists a chroot's signed packages, or else its written ones, each as a link to its file. */
export function packagesSection(entry: ChrootInBuild, columns: number, enoughRows: number): Section {
  const { signed, written, state } = entry.chroot;
  const [word, all] = signed.length > 0 ? ["Signed", signed] : ["Written", written];
  const directory = resultsUrlOf(entry)?.replace(/\/?$/, "/");
  // While the chroot runs, the list is capped so that the log's tail gets the other rows.
  const most =
    all.length === 0 ? 0 : Math.min(all.length + 1, state === "running" ? enoughRows : Number.POSITIVE_INFINITY);
  const draw = (rows: number): StyledLine[] => {
    const title = span(`${word} ${all.length}`, "good");
    if (rows === 1) {
      const names = ordered(all)
        .slice(0, 10)
        .map(({ name }) => name);
      return [[title, span(`  ${names.join(", ")}${all.length > names.length ? ", …" : ""}`, "dim")]];
    }
    const shown = ordered(all).slice(0, rows - 1);
    const note = span(shown.length < all.length ? `, of which ${shown.length}:` : "", "dim");
    const lines = signedRows(shown, columns - 2).map(([name = span(""), ...rest], index): StyledLine => {
      const text = name.text.trimEnd();
      const url = directory && directory + encodeURIComponent(shown[index]?.file ?? "");
      return [span("  "), linked(text, url), span(name.text.slice(text.length)), ...rest];
    });
    return [[title, note], ...lines];
  };
  return { name: "packages", least: 1, enough: enoughRows, most, draw };
}
