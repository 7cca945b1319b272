import { basename } from "node:path";
import type { ReactNode } from "react";
import type { Chroot, ChrootInBuild, Snapshot } from "../../model/snapshot.ts";
import { nameOf } from "../../report/rows.ts";
import { symbolOf } from "../../report/wording.ts";
import { oneLine } from "../../text/sanitize.ts";
import { firstFitting, joinLines, lineWidth, type StyledLine, span, spread, type Tone } from "../../text/styled.ts";
import { TextFrame } from "../components/Frame.tsx";
import type { BindingName } from "../keys.ts";
import { innerColumns } from "../layout.ts";
import { labelOf } from "../sections/chrome.ts";
import { footer, typedLine } from "../sections/footer.ts";
import type { View } from "../state/navigation.ts";
import type { Viewer } from "../state/viewer.ts";
import type { LogRow } from "../state/viewport.ts";

const hints: readonly BindingName[] = ["stage", "wrap", "otherLog", "cause", "search", "back", "help"];

interface LogPageProps {
  readonly view: View;
  readonly entry: ChrootInBuild;
  readonly viewer: Viewer;
}

export function LogPage({ view, entry: { chroot }, viewer }: LogPageProps): ReactNode {
  const columns = innerColumns(view.size);
  const rows = viewer.rows();
  const { problem, readingShare } = viewer.status;
  const modes = [
    readingShare !== null && `reading ${Math.floor(readingShare * 100)}%`,
    viewer.wraps && "wrap",
    viewer.follows && "following",
  ];
  const status = [span(modes.filter(Boolean).join(" · "), "active")];
  const notice = viewer.notice ?? (problem && `! ${problem}`);
  const empty: StyledLine = [span(` ${readingShare === null ? "The log is empty." : "Fetching the log…"}`, "dim")];
  return (
    <TextFrame
      size={view.size}
      header={headerOf(view.snapshot, chroot, viewer, rows, columns)}
      body={rows.length > 0 ? rows.map((row) => drawRow(row, viewer)) : problem ? [] : [empty]}
      footer={
        viewer.draft !== null
          ? typedLine(viewer.draft, columns)
          : footer(hints, status, view.stack.prompt ?? (notice ? { kind: "notice", text: notice } : null), columns)
      }
      isFullWidth
    />
  );
}

function headerOf(
  snapshot: Snapshot,
  chroot: Chroot,
  viewer: Viewer,
  rows: readonly LogRow[],
  columns: number,
): StyledLine {
  const { location, stages, lineCount } = viewer.status;
  const [top = 0, bottom = 0] = [rows[0]?.line, rows.at(-1)?.line];
  const isMarkInView = viewer.markedLine !== null && viewer.markedLine >= top && viewer.markedLine <= bottom;
  const focus = isMarkInView && !viewer.follows ? viewer.markedLine : viewer.follows ? bottom : top;
  const stage = stages.findLast(({ line }) => line <= (focus ?? 0))?.stage;

  const right = [span(`${columns >= 60 ? "line " : ""}${focus}/${lineCount}`, "dim")];
  const file: StyledLine = [span(location === "-" ? "standard input" : oneLine(basename(location)), "strong")];
  const owner: StyledLine = [symbolOf(chroot.state), span(chroot.name ? ` ${nameOf(chroot)}` : ` ${chroot.state}`)];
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
