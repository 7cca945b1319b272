import type { Cause } from "../model/cause.ts";
import type { Context } from "./context.ts";
import { describe, describeHiddenRpmbuild, describeSilence, describeTimeout } from "./explain/describe.ts";
import { summarize } from "./explain/summary.ts";
import type { StageEvidence } from "./gather/stage.ts";
import { judge } from "./judge/rules.ts";
import { suspectsOfFailure, suspectsOfStop } from "./judge/suspects.ts";

/** Caches each stage's cause, since a failed log is diagnosed after every chunk and the answer seldom changes. */
const cachedCauses = new WeakMap<StageEvidence, { readonly cacheKey: readonly unknown[]; readonly cause: Cause }>();

/** Picks the cause of a failure from the evidence of its stage, and puts that cause into words. */
export function diagnose(evidence: StageEvidence, context: Context): Cause {
  if (evidence.revision === null) return findCause(evidence, context);
  const { notes, buildroot, ...plainFacts } = context;
  const cacheKey = [JSON.stringify([evidence.revision, plainFacts]), notes, buildroot];
  const known = cachedCauses.get(evidence);
  const cause = known?.cacheKey.every((part, index) => part === cacheKey[index])
    ? known.cause
    : findCause(evidence, context);
  cachedCauses.set(evidence, { cacheKey, cause });
  return cause;
}

function findCause(evidence: StageEvidence, context: Context): Cause {
  const cause = describeFailure(evidence, context);
  return context.hasNetwork ? { ...cause, hadNetwork: true } : cause;
}

function describeFailure({ firstTry, lastTry }: StageEvidence, context: Context): Cause {
  const { stage, hasEnding } = context;
  const last = judge(hasEnding ? suspectsOfFailure(lastTry, stage) : suspectsOfStop(lastTry, stage));
  if (last === null) return describeSilence(lastTry.outputs[0]?.lines ?? [], context);
  if (last.sighting === lastTry.timeout) return describeTimeout(last, lastTry, context);
  const isRpmbuildHidden = context.lacksRpmbuild && last.rule === "command-of-mock";
  if (isRpmbuildHidden && last.sighting.line.text.includes("rpmbuild -b")) return describeHiddenRpmbuild(last, context);
  // The last try decides the cause. If the first try failed the same way, it is quoted, as a reader would start there.
  const first = firstTry && judge(suspectsOfFailure(firstTry, stage));
  const failsLikeFirst = first && summarize(first.sighting) === summarize(last.sighting);
  return describe(failsLikeFirst ? first : last, lastTry, context);
}
