import { type Cause, withSoleFinding } from "../model/cause.ts";
import type { Context } from "./context.ts";
import type { StageEvidence } from "./gather/stage.ts";

/** Turns what a failed stage has printed into its cause. The full implementation is in `diagnose.ts`. */
export type Diagnose = (evidence: StageEvidence, context: Context) => Cause;

/** Tells only where a build has failed. A reader that shows no cause uses this, and need not load the advice. */
export function stageOnly(_: StageEvidence, { stage }: Context): Cause {
  const nothing = { summary: "", nextStep: "", line: null, excerpt: [], excerptLine: null };
  return withSoleFinding({ ...nothing, kind: "unknown", blame: "unknown", stage });
}
