import { basename } from "node:path";
import type { ReactNode } from "react";
import { nameOf } from "../../report/rows.ts";
import { symbolOf } from "../../report/wording.ts";
import { oneLine } from "../../text/sanitize.ts";
import { firstFitting, joinLines, lineWidth, type StyledLine, span, spread, type Tone } from "../../text/styled.ts";
import { innerColumns } from "../layout.ts";
import type { View } from "../navigation.ts";
import { footer, type Hint, labelOf } from "../sections/chrome.ts";
import type { Viewer } from "../viewer.ts";
import type { LogRow } from "../viewport.ts";
import { Page } from "./Page.tsx";

const hints: readonly Hint[] = [
  ["[ ]", "stage"],
  ["w", "wrap"],
  ["tab", "other log"],
  ["e", "cause"],
  ["/", "search"],
  ["esc", "back"],
  ["?", "help"],
];

export function LogPage({ view, viewer }: { readonly view: View; readonly viewer: Viewer }): ReactNode {
  const columns = innerColumns(view.size);
  const rows = viewer.rows();
  const { problem, readingShare } = viewer.status;
  const modes = [
    readingShare !== null && `reading ${Math.floor(readingShare * 100)}%`,
    viewer.wraps && "wrap",
    viewer.follows && "following",
  ];
  const status = [span(modes.filter(Boolean).join(" · "), "active")];
  const prompt: StyledLine = [span(`/${viewer.draft?.slice(2 - columns)}`), span(" ", "marked")];
  const empty: StyledLine = [span(` ${readingShare === null ? "The log is empty." : "Fetching the log…"}`, "dim")];
  return (
    <Page
      size={view.size}
      header={headerOf(view, viewer, rows, columns)}
      body={rows.length > 0 ? rows.map((row) => drawRow(row, viewer)) : problem ? [] : [empty]}
      footer={
        viewer.isTyping
          ? prompt
          : footer(hints, status, view.notice ?? viewer.notice ?? (problem && `! ${problem}`), columns)
      }
      isFullWidth
    />
  );
}

function headerOf(
  { snapshot, entries, selected }: View,
  viewer: Viewer,
  rows: readonly LogRow[],
  columns: number,
): StyledLine {
  const { location, stages, lineCount } = viewer.status;
  const chroot = entries[selected]?.chroot;
  const [top = 0, bottom = 0] = [rows[0]?.line, rows.at(-1)?.line];
  const isMarkInView = viewer.markedLine !== null && viewer.markedLine >= top && viewer.markedLine <= bottom;
  const focus = isMarkInView && !viewer.follows ? viewer.markedLine : viewer.follows ? bottom : top;
  const stage = stages.findLast(({ line }) => line <= (focus ?? 0))?.stage;

  const right = [span(`${columns >= 60 ? "line " : ""}${focus}/${lineCount}`, "dim")];
  const file: StyledLine = [span(location === "-" ? "standard input" : oneLine(basename(location)), "strong")];
  const owner: StyledLine = chroot
    ? [symbolOf(chroot.state), span(chroot.name ? ` ${nameOf(chroot)}` : ` ${chroot.state}`)]
    : [];
  const step: StyledLine = stage ? [span(stage, "active")] : [];
  const choices = [[owner, file, step], [file, step], [file]].map((parts) => [
    ...labelOf(snapshot),
    ...joinLines(parts, span(" · ", "dim")),
  ]);
  return spread(firstFitting(columns - lineWidth(right) - 2, ...choices), right, columns);
}

function drawRow({ line, part, text }: LogRow, viewer: Viewer): StyledLine {
  const isCause = line === viewer.causeLine;
  const isMarked = line === viewer.markedLine;
  const mark = isCause ? "✗" : isMarked ? "›" : " ";
  const gutter =
    part === 0 ? `${mark}${String(line).padStart(viewer.gutterColumns - 2)} ` : " ".repeat(viewer.gutterColumns);
  const tone = isCause ? "bad" : isMarked ? "strong" : undefined;
  return [span(gutter, tone ?? "dim"), ...highlight(text, viewer.pattern, tone)];
}

function highlight(text: string, pattern: RegExp | null, tone: Tone | undefined): StyledLine {
  // Splitting on a group puts the matches at the odd places.
  const pieces = pattern ? text.split(new RegExp(`(${pattern.source})`, pattern.flags)) : [text];
  return pieces.map((piece, index) => span(piece, index % 2 === 1 ? "marked" : tone));
}
