import type { Cause } from "./cause.ts";
import type { Identity } from "./identity.ts";
import type { Stage } from "./vocabulary.ts";

/** A percentage has a total of 100. */
export interface Progress {
  readonly done: number;
  readonly total: number;
}

export interface StageMark {
  readonly stage: Stage;
  readonly line: number;
}

/** What a `builder-live.log`, or mock's `build.log` or `root.log`, has told so far. */
export interface BuilderLog {
  readonly identity: Identity;
  readonly timeoutSeconds: number | null;
  /** The open stage; after a failure, the one that failed. */
  readonly stage: Stage | null;
  /** Each change of stage in the current attempt. */
  readonly stages: readonly StageMark[];
  readonly progress: Progress | null;
  readonly verdict: "succeeded" | "failed" | null;
  /** Present exactly when the verdict is `failed`. */
  readonly cause: Cause | null;
}

export const emptyBuilderLog: BuilderLog = {
  identity: {},
  timeoutSeconds: null,
  stage: null,
  stages: [],
  progress: null,
  verdict: null,
  cause: null,
};
