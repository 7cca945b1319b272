import type { Identity } from "../../model/identity.ts";
import type { Build, Project } from "../../model/snapshot.ts";
import type { ChrootWatch } from "../chroot/chroot-watch.ts";
import type { Choices } from "./filters.ts";

/** One thing that the user asked to watch, or one build that such a thing led to. Its first review starts it. */
export interface TargetWatch {
  readonly chroots: readonly ChrootWatch[];
  /** How many chroots the target stands for, source builds aside. A target that has not answered yet counts as one. */
  readonly size: number;
  /** Acts on whatever has changed, the time included. */
  review(isOneOfMany: boolean): void;
  /** Returns the target's status as of the last review. */
  status(): TargetStatus;
  stop(): void;
  readAllFailures?(projectKey: string): void;
}

export interface TargetStatus {
  readonly project?: Project;
  readonly builds?: readonly Build[];
  readonly choices?: Choices;
  /** The target's errors, one sentence each. */
  readonly errors?: readonly string[];
  /** What is being waited for, while a build is expected that cannot be shown yet. */
  readonly awaited?: string;
  /** What is being waited for, while more builds may come, so that the success of those so far is no verdict yet. */
  readonly mayBringMore?: string;
  /** What was chosen, where the target had to be looked for. */
  readonly chosen?: string;
  /** How many failed builds `--stay` has dropped. */
  readonly earlierFailures?: number;
  /** What is known so far of the identity of a log that has not yet said which build it belongs to. */
  readonly unplaced?: Identity;
  readonly hasPipedBuild?: boolean;
  /** The target has been read once. */
  readonly isReady: boolean;
  readonly isDone: boolean;
}

/** The session's list of targets, to which a target adds the ones that it leads to. */
export interface TargetList {
  add(target: TargetWatch): void;
  remove(target: TargetWatch): void;
}

export function refusedTarget(error: string): TargetWatch {
  return {
    chroots: [],
    size: 0,
    review() {},
    stop() {},
    status: () => ({ errors: [error], isReady: true, isDone: true }),
  };
}
