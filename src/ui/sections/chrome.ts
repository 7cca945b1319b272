import type { Identity } from "../../model/identity.ts";
import type { Chroot, Snapshot } from "../../model/snapshot.ts";
import { placesOf, titleOf } from "../../report/wording.ts";
import { formatRoughly } from "../../text/duration.ts";
import { firstFitting, joinLines, lineWidth, type StyledLine, span, spread } from "../../text/styled.ts";

/** A poll is usually this recent, and a figure that restarts every two seconds would only be restless. */
const justNowSeconds = 4;

export function labelOf({ label }: Snapshot): StyledLine {
  return label ? [span(` ${label} `, "marked"), span(" ")] : [];
}

/** The package, then as much of its project, build and chroot as fits. The chroot is the last to go. */
export function heading(snapshot: Snapshot, identity: Identity, chroot: string | null, columns: number): StyledLine {
  const places = placesOf(identity);
  const choice = (title: string, middle: readonly string[]): StyledLine => [
    ...labelOf(snapshot),
    ...joinLines(
      [[span(title, "strong")], ...middle.map((text) => [span(text, "dim")]), chroot ? [span(chroot)] : []],
      span(" · ", "dim"),
    ),
  ];
  const title = titleOf(identity);
  return firstFitting(
    columns,
    choice(title, places),
    choice(title, places.slice(-1)),
    choice(title, []),
    choice(identity.package ?? title, []),
  );
}

export type Hint = readonly [key: string, action: string];

/** Hints are dropped from the front until the rest fit beside `status`. A notice takes their place. */
export function footer(hints: readonly Hint[], status: StyledLine, notice: string | null, columns: number): StyledLine {
  if (notice) return [span(notice, "strong")];
  const lineOf = (shown: readonly Hint[]): StyledLine =>
    joinLines(
      shown.map(([key, action]) => [span(key), span(` ${action}`, "dim")]),
      span("  "),
    );
  const room = columns - lineWidth(status) - 2;
  return spread(firstFitting(room, ...hints.map((_, dropped) => lineOf(hints.slice(dropped)))), status, columns);
}

export const generalHints: readonly Hint[] = [
  ["?", "help"],
  ["q", "quit"],
];

/** How old the data is, or how far a large log has been read. */
export function freshness(chroots: readonly Chroot[], now: number): StyledLine {
  const share = chroots.find(({ readingShare }) => readingShare !== null)?.readingShare;
  if (share !== undefined && share !== null) return [span(`reading ${Math.floor(share * 100)}%`, "active")];
  const live = chroots.filter(({ isSettled }) => !isSettled);
  if (live.length === 0) return chroots.length > 0 ? [span("finished", "dim")] : [];
  const troubled = live.filter(({ trouble }) => trouble);
  const times = (troubled.length > 0 ? troubled : live).flatMap(({ updatedAt }) => updatedAt ?? []);
  if (times.length === 0) return [];
  const ageSeconds = (now - (troubled.length > 0 ? Math.min(...times) : Math.max(...times))) / 1000;
  if (troubled.length > 0) return [span(`retrying, updated ${formatRoughly(ageSeconds)} ago`, "warn")];
  return [span(`updated ${ageSeconds < justNowSeconds ? "just now" : `${formatRoughly(ageSeconds)} ago`}`, "dim")];
}
