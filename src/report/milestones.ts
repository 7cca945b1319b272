import { type Build, isSource, type Snapshot } from "../model/snapshot.ts";
import { isFinal } from "../model/vocabulary.ts";
import { listSome } from "../text/words.ts";
import { nameOf } from "./rows.ts";
import { describeCounts, titleOf } from "./wording.ts";

const maxMessages = 3;

export interface Milestone {
  readonly kind: "first-failure" | "finished";
  readonly build: Build;
  readonly message: string;
}

/** Finds the moments that are worth interrupting someone for, each once per build. */
export class Milestones {
  /** No build is forgotten, since one that has left a project's table comes back when its successor is deleted. */
  readonly #reached = new Map<string, Milestone["kind"]>();

  /**
   * Returns the milestones that are new since the last call. In the last snapshot, a verdict counts even if its logs
   * were not read to the end.
   */
  take({ builds, projects }: Snapshot, isLast = false): Milestone[] {
    // An overtaken build has all its chroots, so it replaces whatever part of the same build the table still has.
    const all = [...builds, ...projects.flatMap(({ overtaken }) => overtaken)];
    const news: Milestone[] = [];
    for (const [key, build] of new Map(all.map((build) => [build.key, build]))) {
      const before = this.#reached.get(key);
      const milestone = before === "finished" ? null : milestoneOf(build, isLast);
      if (!milestone || milestone.kind === before) continue;
      this.#reached.set(key, milestone.kind);
      news.push(milestone);
    }
    return news;
  }
}

/**
 * Returns the texts of the notifications. A project can bring hundreds of milestones at once, which share one message.
 */
export function messagesOf(milestones: readonly Milestone[]): string[] {
  if (milestones.length <= maxMessages) return milestones.map(({ message }) => message);
  const failed = milestones.filter(({ kind, build }) => kind === "first-failure" || build.state === "failed");
  const names = listSome(
    failed.map(({ build }) => build.identity.package ?? titleOf(build.identity)),
    maxMessages,
  );
  return [`${milestones.length} builds: ${failed.length} failed${names && ` (${names})`}`];
}

function milestoneOf(build: Build, isLast: boolean): Milestone | null {
  const title = titleOf(build.identity);
  const failed = build.chroots.find((chroot) => chroot.failure && !chroot.mayFail);
  if (!isFinal(build.state) || build.mayBePart) {
    return failed ? { kind: "first-failure", build, message: `${title} failed on ${nameOf(failed)}` } : null;
  }
  if (
    !isLast &&
    !build.chroots.every(({ isSettled, awaitsHistory, awaitsPatch }) => isSettled && !awaitsHistory && !awaitsPatch)
  )
    return null;
  const chroots = build.chroots.filter((chroot) => !isSource(chroot));
  const detail = chroots.length > 1 ? describeCounts(chroots) : failed?.failure?.summary;
  return { kind: "finished", build, message: `${title} ${build.state}${detail ? `: ${detail}` : ""}` };
}
