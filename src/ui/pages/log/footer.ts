import type { Chroot } from "../../../model/snapshot.ts";
import { firstFitting, joinLines, lineWidth, type StyledLine, span, spread } from "../../../text/styled.ts";
import { takeLastColumns, truncate } from "../../../text/width.ts";
import { footer, type Hints } from "../../sections/footer.ts";
import type { Draft } from "../../state/log/draft.ts";
import { searchedShare } from "../../state/log/search.ts";
import type { View } from "../../state/navigation.ts";
import type { Viewer } from "../../state/viewer.ts";
import { leastColumnsForPosition, positionOf } from "./header.ts";

const percent = (share: number): string => `${Math.floor(share * 100)}%`;

/** The log's footer shows the typed text, or a notice, or else the hints beside the search and reading status. */
export function logFooter({ stack, hasOtherLog }: View, chroot: Chroot, viewer: Viewer, columns: number): StyledLine {
  if (viewer.draft) return draftLine(viewer.draft, columns);
  const { search, findings, window, status } = viewer;
  const hints: Hints = [
    "goTo",
    "stage",
    "wrap",
    hasOtherLog && "otherLog",
    findings.length > 0 && "cause",
    findings.length > 1 && "finding",
    search && "matchesOnly",
    "search",
    "back",
    "help",
  ];
  const modes = [
    status.readingShare !== null && `reading ${percent(status.readingShare)}`,
    viewer.wraps && "wrap",
    window.shift > 0 && `column ${window.shift + 1}`,
    window.follows && !chroot.isSettled && status.readingShare === null && "following",
  ].map((mode) => (mode ? [span(mode, "active")] : []));
  const position = columns < leastColumnsForPosition ? [span(positionOf(viewer))] : [];
  const found = findingStatus(viewer) ?? searchStatus(viewer, columns);
  const choices = [[found, ...modes, position], [found, ...modes], [found]].map((parts) =>
    joinLines(parts, span(" · ", "dim")),
  );
  const notice = viewer.notice ?? (status.problem && `! ${status.problem}`);
  const shown = stack.prompt ?? (notice ? { kind: "notice", text: notice } : null);
  return footer(hints, firstFitting(columns - "? help  ".length, ...choices), shown, columns);
}

/**
 * Says which of several findings the user is at. Returns `null` on a search match, so that the search's status shows.
 */
function findingStatus({ findings, currentLine, search }: Viewer): StyledLine | null {
  const ordinal = findings.findIndex(({ line }) => line === currentLine) + 1;
  if (ordinal === 0 || findings.length === 1 || search?.matches.ordinalOf(currentLine)) return null;
  return [span(`finding ${ordinal} of ${findings.length}`, "active")];
}

function searchStatus(
  { search, status, currentLine, markedLine, showsOnlyMatches }: Viewer,
  columns: number,
): StyledLine {
  if (!search) return [];
  const { text, matches } = search;
  const share = searchedShare(matches, status);
  const ordinal = currentLine === markedLine ? matches.ordinalOf(currentLine) : null;
  const total = `${matches.count}${share === null ? "" : "+"}`;
  const count = ordinal ? `${ordinal} of ${total}` : `${total} ${total === "1" ? "match" : "matches"}`;
  const none = share === null ? span("no match", "bad") : span(`searching ${percent(share)}`, "active");
  return [
    span(`${showsOnlyMatches ? "only " : "/"}${truncate(text, Math.floor(columns / 5))} `, "dim"),
    matches.count > 0 ? span(count, "active") : none,
  ];
}

function draftLine({ purpose, text, isRegex, complaint }: Draft, columns: number): StyledLine {
  const label = purpose === "line" ? "line :" : `${isRegex ? "regex " : ""}${purpose === "filter" ? "&" : "/"}`;
  const hint = purpose === "line" ? [] : [span("^r"), span(isRegex ? " text" : " regex", "dim")];
  const right = complaint ? [span(truncate(complaint, Math.floor(columns * 0.6)), "bad")] : hint;
  const room = columns - label.length - lineWidth(right) - 3;
  return spread([span(label, "dim"), span(takeLastColumns(text, room)), span(" ", "marked")], right, columns);
}
