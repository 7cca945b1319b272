import type { Chroot } from "../model/snapshot.ts";
import { isFinal } from "../model/vocabulary.ts";
import { formatDuration } from "../text/duration.ts";

/** A fault in fetching the data is not reported until the data is this old. */
const troubleAfterMs = 30_000;

/** One line that the plain format may print. */
export interface Entry {
  /** The id names what the line tells, so that the same thing is printed only once. */
  readonly id: string;
  readonly seconds: number | null;
  readonly text: string;
  /** The phase or stage is over, so the line is news only to someone who has been watching. */
  readonly isPast?: boolean;
}

export function shouldPrint(
  { id, isPast }: Entry,
  printedIds: ReadonlySet<string> | undefined,
  includesPast: boolean,
): boolean {
  if (printedIds?.has(id)) return false;
  if (!isPast) return true;
  // A failure is printed before its logs are read, so their phases would come out of order after it.
  if (printedIds?.has("failed")) return false;
  const hasBeenWatching = id.startsWith("stage ")
    ? [...(printedIds ?? [])].some((other) => other.startsWith("stage "))
    : !!printedIds;
  return includesPast || hasBeenWatching;
}

/** Lists every line that could be printed for a chroot so far, in order. */
export function entriesOf(chroot: Chroot, now: number): Entry[] {
  const { elapsedSeconds: seconds, phases, stages, state, failure } = chroot;
  const stageEntries = stages.map(({ stage, line }, index): Entry => {
    const isPast = index < stages.length - 1 || chroot.stage === null;
    return { id: `stage ${line} ${stage}`, seconds: isPast ? null : seconds, text: `building: ${stage}`, isPast };
  });
  const building = phases.findLastIndex(({ name }) => name === "building");
  const entries = phases.flatMap(({ name, startedAt }, index): Entry[] => [
    {
      id: `${startedAt} ${name}`,
      seconds: chroot.startedAt === null ? null : (startedAt - chroot.startedAt) / 1000,
      text: name,
      isPast: index < phases.length - 1 || isFinal(state),
    },
    ...(index === building ? stageEntries : []),
  ]);
  const add = (text: string, id = text): number => entries.push({ id, seconds, text });

  if (chroot.waiting || (phases.length === 0 && !isFinal(state)))
    add(chroot.waiting ? `${chroot.phase}: ${chroot.waiting.reason}` : chroot.phase);
  if (phases.length === 0) entries.push(...stageEntries);
  if (!isFinal(state) && chroot.predictedSeconds !== null)
    add(`rpmeta predicts ${formatDuration(chroot.predictedSeconds)}`);
  if (!isFinal(state) && chroot.previousSeconds !== null)
    add(`the last build took ${formatDuration(chroot.previousSeconds)}`);
  if (isFinal(state)) add(`${state}${chroot.signed.length > 0 ? `, ${chroot.signed.length} signed` : ""}`, state);
  if (failure && (chroot.isSettled || chroot.ssh?.isKept))
    add(`cause${failure.stage ? ` in ${failure.stage}` : ""}: ${failure.summary}`);
  for (const warning of chroot.warnings) add(`warning: ${warning}`);
  if (chroot.trouble && now - (chroot.updatedAt ?? 0) > troubleAfterMs)
    add(`warning: ${chroot.trouble}; retrying`, "trouble");
  return entries;
}
