import { basename } from "node:path";
import type { ChrootInBuild, Snapshot } from "../../../model/snapshot.ts";
import { symbolOf } from "../../../report/wording.ts";
import { oneLine } from "../../../text/sanitize.ts";
import { firstFitting, joinLines, lineWidth, type StyledLine, span, spread } from "../../../text/styled.ts";
import { truncate, truncateMiddle, widthOf } from "../../../text/width.ts";
import { nameOfInput } from "../../../text/words.ts";
import { labelOf } from "../../sections/chrome.ts";
import type { Viewer } from "../../state/viewer.ts";

/** On a narrower screen the names need the whole header, and the position moves to the footer. */
export const leastColumnsForPosition = 70;

/** The log's header names the package and the chroot, then the log file and the stage where they fit. */
export function logHeader(
  snapshot: Snapshot,
  { build, chroot }: ChrootInBuild,
  viewer: Viewer,
  columns: number,
): StyledLine {
  const { location, stages } = viewer.status;
  const line = viewer.currentLine;
  const right =
    columns >= leastColumnsForPosition ? [span(`${line < 0 ? "" : "line "}${positionOf(viewer)}`, "dim")] : [];
  const room = columns - (right.length > 0 ? lineWidth(right) + 2 : 0);

  const start = [...labelOf(snapshot), symbolOf(chroot.state), span(" ")];
  const name = build.identity.package ?? "";
  const place = chroot.name ?? "";
  const file = oneLine(nameOfInput(basename(location)));
  const stage = line < 0 ? "" : (stages.findLast((mark) => mark.line <= line)?.stage ?? "");
  const titleOf = (name: string, place: string, file = "", stage = ""): StyledLine => {
    const parts = [
      span(name, "strong"),
      span(place),
      span(file, name || place ? "dim" : "strong"),
      span(stage, "active"),
    ];
    return [
      ...start,
      ...joinLines(
        parts.map((part) => (part.text ? [part] : [])),
        span(" · ", "dim"),
      ),
    ];
  };
  const namesRoom = room - lineWidth(start) - " · ".length;
  const shortName = truncate(name, Math.max(Math.floor(namesRoom / 2), namesRoom - widthOf(place)));
  const title = firstFitting(
    room,
    titleOf(name, place, file, stage),
    titleOf(name, place, file),
    ...(name && place ? [titleOf(name, place, "", stage)] : []),
    titleOf(shortName, truncateMiddle(place, namesRoom - widthOf(shortName)), name && place ? "" : file),
  );
  return spread(title, right, columns);
}

export function positionOf({ currentLine, status }: Viewer): string {
  return currentLine < 0 ? "the end" : `${currentLine}/${status.lineCount}`;
}
