import type { Build, Chroot, ChrootInBuild, Snapshot } from "../../model/snapshot.ts";
import { looks, placesOf, titleOf } from "../../report/wording.ts";
import { formatRoughly } from "../../text/duration.ts";
import { firstFitting, joinLines, lineWidth, linked, type StyledLine, span, spread } from "../../text/styled.ts";
import { plural } from "../../text/words.ts";
import type { Counts } from "../state/by-state.ts";

/**
 * Data younger than this is called "just now". A poll is usually that recent, and a figure that restarts every two
 * seconds would only distract.
 */
const justNowSeconds = 4;

export function labelOf({ label }: Snapshot): StyledLine {
  return label ? [span(` ${label} `, "marked"), span(" ")] : [];
}

/** A build's heading names the package, then as much of its project and build as fits, then the chroot. */
export function heading(
  snapshot: Snapshot,
  { identity, url }: Pick<Build, "identity" | "url">,
  chroot: string | null,
  columns: number,
): StyledLine {
  const places = placesOf(identity);
  const choice = (title: string, middle: readonly string[]): StyledLine => [
    ...labelOf(snapshot),
    ...joinLines(
      [[linked(title, url, "strong")], ...middle.map((text) => [span(text, "dim")]), chroot ? [span(chroot)] : []],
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

/** Counts the chroots as `3 chroots: 2 failed  1 running`, or as `2✗ 1▶ chroots` where `columns` are too few. */
function tally(counts: Counts, columns: number): StyledLine {
  const lineOf = (inWords: boolean): StyledLine =>
    joinLines(
      counts.map(({ state, count }) => {
        const text = inWords ? `${count} ${state === "succeeded" ? "done" : state}` : `${count}${looks[state].symbol}`;
        return [span(text, looks[state].tone)];
      }),
      span(inWords ? "  " : " "),
    );
  if (counts.length === 0) return [];
  const total = plural(
    counts.reduce((sum, { count }) => sum + count, 0),
    "chroot",
  );
  return firstFitting(
    columns,
    [span(`${total}: `, "dim"), ...lineOf(true)],
    [...lineOf(false), span(" chroots", "dim")],
  );
}

/** A heading with the project's name, or the number of projects, and as many of `details` as fit. */
export function projectHeading(snapshot: Snapshot, details: readonly string[], columns: number): StyledLine {
  const { projects, builds } = snapshot;
  const names =
    projects.length > 0
      ? projects.map(({ name }) => name)
      : builds.map(({ identity }) => placesOf({ ...identity, id: undefined })[0]);
  const [name, ...others] = new Set(names);
  const several = projects.length > 1 ? plural(projects.length, "project") : "copr-watch";
  const title = [
    ...labelOf(snapshot),
    name && others.length === 0 ? linked(name, projects[0]?.url, "strong") : span(several, "strong"),
  ];
  const parts = details.map((detail) => span(` · ${detail}`, "dim"));
  return firstFitting(
    columns,
    ...parts.map((_, dropped) => [...title, ...parts.slice(0, parts.length - dropped)]),
    title,
  );
}

type DataSource = Pick<Chroot, "updatedAt" | "trouble">;

/**
 * Tells how old the data is, or how far a large log has been read. A project's table counts as a source of data beside
 * the chroots.
 */
export function freshness(
  chroots: readonly ChrootInBuild[],
  { now, projects, isDone }: Snapshot,
  closesInSeconds: number | null,
): StyledLine {
  if (closesInSeconds !== null) return [span(`closes in ${closesInSeconds}s`, "active")];
  const share = chroots.find(({ chroot }) => chroot.readingShare !== null)?.chroot.readingShare;
  if (share !== undefined && share !== null) return [span(`reading ${Math.floor(share * 100)}%`, "active")];
  const live: DataSource[] = [
    ...chroots.flatMap(({ chroot }) => (chroot.isSettled ? [] : chroot)),
    ...(isDone ? [] : projects),
  ];
  if (live.length === 0) return chroots.length + projects.length > 0 ? [span("finished", "dim")] : [];
  const troubled = live.filter(({ trouble }) => trouble);
  const times = (troubled.length > 0 ? troubled : live).flatMap(({ updatedAt }) => updatedAt ?? []);
  if (times.length === 0) return [];
  const ageSeconds = (now - (troubled.length > 0 ? Math.min(...times) : Math.max(...times))) / 1000;
  if (troubled.length > 0) return [span(`retrying, updated ${formatRoughly(ageSeconds)} ago`, "warn")];
  return [span(`updated ${ageSeconds < justNowSeconds ? "just now" : `${formatRoughly(ageSeconds)} ago`}`, "dim")];
}

/** Puts counts into words, as in `1 failed, 2 running` or `all running`. */
export function describeCounts(counts: Counts): string {
  if (counts.length === 1) return `all ${counts[0]?.state}`;
  return counts.map(({ state, count }) => `${count} ${state}`).join(", ");
}

/**
 * A header with counts on the right, and the title in the room that they leave. The counts are always of chroots, as in
 * the window title and the status line.
 */
export function headerWithTally(titleIn: (columns: number) => StyledLine, counts: Counts, columns: number): StyledLine {
  const right = tally(counts, columns - Math.max(24, lineWidth(titleIn(Math.floor(columns * 0.55))) + 2));
  return spread(titleIn(columns - lineWidth(right) - 2), right, columns);
}
