import type { Identity } from "../../model/identity.ts";
import type { Build, Project } from "../../model/snapshot.ts";
import type { ChrootWatch } from "../chroot/chroot-watch.ts";
import type { Choices } from "./filters.ts";

/** One thing that the user asked to watch, or one build that such a thing led to. Its first review starts it. */
export interface TargetWatch {
  readonly chroots: readonly ChrootWatch[];
  /** How many chroots it stands for, source builds aside. One that has not answered yet counts as one. */
  readonly size: number;
  /** Acts on whatever has changed, the time included. */
  review(isOneOfMany: boolean): void;
  /** As of the last review. */
  status(): TargetStatus;
  stop(): void;
  readAllFailures?(projectKey: string): void;
}

export interface TargetStatus {
  readonly project?: Project;
  readonly builds?: readonly Build[];
  readonly choices?: Choices;
  /** One sentence each. */
  readonly errors?: readonly string[];
  /** Set while a build is expected that cannot be shown yet. */
  readonly awaited?: string;
  /** Set while the builds so far need not be all, so that their success is no verdict yet. */
  readonly mayBringMore?: string;
  /** What was chosen, where the target had to be looked for. */
  readonly chosen?: string;
  /** How many failed builds `--stay` has dropped. */
  readonly earlierFailures?: number;
  /** Set for a log that has not said whose it is: what is known so far. */
  readonly unplaced?: Identity;
  readonly hasPipedBuild?: boolean;
  /** It has been read once. */
  readonly isReady: boolean;
  readonly isDone: boolean;
}

/** Where targets put the ones that they lead to. */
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
