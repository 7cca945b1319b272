import { type Chroot, isSource, mainChroots, type Snapshot } from "../model/snapshot.ts";
import { isFinal, type State } from "../model/vocabulary.ts";
import { formatRoughly } from "../text/duration.ts";
import { oneLine } from "../text/sanitize.ts";
import { truncate, widthOf } from "../text/width.ts";
import { countStates, looks, percentOf, stepOf } from "./wording.ts";

const maxLineColumns = 60;

const countOrder: readonly State[] = ["succeeded", "forked", "failed", "canceled", "running", "pending", "skipped"];

/**
 * Writes `--format line`, as in `llama-cpp ▶ %build 63% 12m/57m` or `llvm 9✓ 1✗ 4▶`. `fallbackName` serves where no
 * build has a name.
 */
export function formatStatusLine(snapshot: Snapshot, fallbackName: string): string {
  const chroots = mainChroots(snapshot).map(({ chroot }) => chroot);
  // Chroots that wait for their sources, or never got them, say less than the source build does.
  const source = snapshot.builds.length === 1 ? chroots.find((chroot) => isSource(chroot)) : undefined;
  const only = chroots.length === 1 ? chroots[0] : source;
  const isUnsure = snapshot.errors.length > 0 || chroots.length === 0;
  const status = [only ? describeOne(only) : describeMany(chroots), isUnsure && "?"].filter(Boolean).join(" ");
  // tmux expands whatever follows a `#`, in a status line and in a pane title alike.
  const name = oneLine(nameOf(snapshot) ?? fallbackName).replaceAll("#", "");
  return `${truncate(name, maxLineColumns - widthOf(status) - 1)} ${status}`.trimStart();
}

function nameOf({ builds }: Snapshot): string | undefined {
  for (const key of ["package", "project"] as const) {
    const [name, ...others] = new Set(builds.map(({ identity }) => identity[key]));
    if (name && others.length === 0) return name;
  }
  return builds.length > 1 ? `${builds.length} builds` : undefined;
}

function describeOne(chroot: Chroot): string {
  const { state, elapsedSeconds, progress } = chroot;
  const estimate = isFinal(state) ? null : (chroot.predictedSeconds ?? chroot.previousSeconds);
  const time =
    elapsedSeconds !== null &&
    [elapsedSeconds, estimate].flatMap((seconds) => (seconds === null ? [] : formatRoughly(seconds))).join("/");
  const step = chroot.isStale ? "stale" : `${isSource(chroot) ? "SRPM " : ""}${stepOf(chroot)}`;
  return [looks[state].symbol, step, progress && `${percentOf(progress)}%`, time].filter(Boolean).join(" ");
}

function describeMany(chroots: readonly Chroot[]): string {
  const counts = new Map<string, number>();
  for (const { state, count } of countStates(chroots).sort(
    (a, b) => countOrder.indexOf(a.state) - countOrder.indexOf(b.state),
  )) {
    counts.set(looks[state].symbol, (counts.get(looks[state].symbol) ?? 0) + count);
  }
  return [...counts].map(([symbol, count]) => `${count}${symbol}`).join(" ");
}
