import type { Progress } from "../model/builder-log.ts";
import type { Identity } from "../model/identity.ts";
import type { Chroot } from "../model/snapshot.ts";
import { isFinal, type State } from "../model/vocabulary.ts";
import { formatDuration, formatRoughly } from "../text/duration.ts";
import { type Span, span, type Tone } from "../text/styled.ts";

/** Linkers and test suites are silent for minutes, so a shorter silence than this is not reported. */
const quietAfterSeconds = 5 * 60;

export const looks: Readonly<Record<State, { readonly symbol: string; readonly tone: Tone }>> = {
  pending: { symbol: "·", tone: "dim" },
  running: { symbol: "▶", tone: "active" },
  succeeded: { symbol: "✓", tone: "good" },
  failed: { symbol: "✗", tone: "bad" },
  canceled: { symbol: "!", tone: "warn" },
  skipped: { symbol: "○", tone: "dim" },
  forked: { symbol: "✓", tone: "good" },
};

export function symbolOf(state: State): Span {
  return span(looks[state].symbol, looks[state].tone);
}

/** Names a build by its package and version, as in `hello 2.4.1-1`, or else by its project or its id. */
export function titleOf({ package: name, version, project, id }: Identity): string {
  if (name) return version ? `${name} ${version}` : name;
  return project ?? (id === undefined ? "build" : `build ${id}`);
}

/** Names a build's project and id, as far as they are known: `@group/project` and `build 9000123`. */
export function placesOf({ owner, directory, project, id }: Identity): string[] {
  const name = directory ?? project;
  return [...(owner && name ? [`${owner}/${name}`] : []), ...(id === undefined ? [] : [`build ${id}`])];
}

export function percentOf({ done, total }: Progress): number {
  return total > 0 ? Math.min(100, Math.floor((100 * done) / total)) : 0;
}

/** A build tool's own percentage is stored with a total of 100, and is shown as a percentage again. */
export function formatProgress(progress: Progress): string {
  return progress.total === 100 ? `${progress.done}%` : `${progress.done}/${progress.total}`;
}

/** The one word for where a chroot is, or where it ended. */
export function stepOf(chroot: Chroot): string {
  if (chroot.state === "failed") return chroot.failure?.stage ?? "failed";
  if (chroot.state === "succeeded") return "done";
  return isFinal(chroot.state) ? chroot.state : (chroot.stage ?? chroot.phase);
}

/** Words a chroot's step with its progress, as in `%build 412/655`. */
export function describeStep(chroot: Chroot): string {
  return chroot.progress ? `${stepOf(chroot)} ${formatProgress(chroot.progress)}` : stepOf(chroot);
}

export function describeWait({ waiting }: Chroot): string | null {
  return (
    waiting && (waiting.seconds === null ? waiting.reason : `${waiting.reason} (${formatRoughly(waiting.seconds)})`)
  );
}

export function describeQuiet({ quietSeconds }: Chroot): string | null {
  return quietSeconds !== null && quietSeconds >= quietAfterSeconds ? `quiet for ${formatRoughly(quietSeconds)}` : null;
}

export { describeTimeLeft, shortTimeLeft } from "./time-left.ts";

/** Words the expected durations, as in `rpmeta predicted 57m` and `last build took 21m`. */
export function describeEstimates({ predictedSeconds, previousSeconds, elapsedSeconds }: Chroot): string[] {
  const overSeconds = (elapsedSeconds ?? 0) - (predictedSeconds ?? 0);
  const over = overSeconds >= 1 ? `, ${formatDuration(overSeconds)} over` : "";
  return [
    ...(predictedSeconds === null ? [] : [`rpmeta predicted ${formatDuration(predictedSeconds)}${over}`]),
    ...(previousSeconds === null ? [] : [`last build took ${formatDuration(previousSeconds)}`]),
  ];
}

export function warningsOf({ warnings, trouble }: Chroot): readonly string[] {
  return trouble ? [...warnings, `The data may be old. ${trouble}.`] : warnings;
}

const countOrder: readonly State[] = ["failed", "canceled", "running", "pending", "succeeded", "forked", "skipped"];

export function countStates(chroots: readonly Chroot[]): { state: State; count: number }[] {
  return countOrder
    .map((state) => ({ state, count: chroots.filter((chroot) => chroot.state === state).length }))
    .filter(({ count }) => count > 0);
}

/** Counts chroots by state, as in `1 failed, 2 running, 1 succeeded`. */
export function describeCounts(chroots: readonly Chroot[]): string {
  return countStates(chroots)
    .map(({ state, count }) => `${count} ${state}`)
    .join(", ");
}

/** Sorts failures first, and the chroots that succeeded or were skipped last. */
export function notableFirst(chroots: readonly Chroot[]): Chroot[] {
  const rank = ({ failure, state }: Chroot): number =>
    failure ? 0 : state === "succeeded" || state === "skipped" ? 2 : 1;
  return chroots.toSorted((a, b) => rank(a) - rank(b));
}

/** Sets the time so far against rpmeta's prediction, as in `12m/20m`, with a `!` once the prediction is exceeded. */
export function formatAgainstPrediction({ elapsedSeconds, predictedSeconds }: Chroot): string {
  if (elapsedSeconds === null) return "";
  if (predictedSeconds === null) return formatRoughly(elapsedSeconds);
  return `${formatRoughly(elapsedSeconds)}/${formatRoughly(predictedSeconds)}${elapsedSeconds >= predictedSeconds + 1 ? "!" : ""}`;
}
