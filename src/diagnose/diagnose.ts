import type { Cause } from "../model/cause.ts";
import type { Context } from "./context.ts";
import { describe, describeSilence, describeTimeout, describeUnheard } from "./explain/describe.ts";
import { summarize } from "./explain/summary.ts";
import type { StageEvidence } from "./gather/stage.ts";
import { judge } from "./judge/rules.ts";
import { suspectsOfFailure, suspectsOfStop } from "./judge/suspects.ts";

/** A failed log is asked for its cause after every chunk, and the answer seldom changes. */
const answers = new WeakMap<StageEvidence, { readonly question: readonly unknown[]; readonly cause: Cause }>();

/** Judges what was gathered, and puts the result into words. */
export function diagnose(evidence: StageEvidence, context: Context): Cause {
  if (evidence.revision === null) return findCause(evidence, context);
  const { notes, buildroot, ...small } = context;
  const question = [JSON.stringify([evidence.revision, small]), notes, buildroot];
  const known = answers.get(evidence);
  const cause = known?.question.every((part, index) => part === question[index])
    ? known.cause
    : findCause(evidence, context);
  answers.set(evidence, { question, cause });
  return cause;
}

function findCause({ firstTry, lastTry }: StageEvidence, context: Context): Cause {
  const { stage, hasEnding } = context;
  const last = judge(hasEnding ? suspectsOfFailure(lastTry, stage) : suspectsOfStop(lastTry, stage));
  if (last === null) return describeSilence(lastTry.outputs[0]?.lines ?? [], context);
  if (last.sighting === lastTry.timeout) return describeTimeout(last, lastTry, context);
  const isUnheard = context.lacksRpmbuild && last.rule === "command-of-mock";
  if (isUnheard && last.sighting.line.text.includes("rpmbuild -b")) return describeUnheard(last, context);
  // The last try decides, but where it fails like the first, the first is where a reader would start.
  const first = firstTry && judge(suspectsOfFailure(firstTry, stage));
  const isAsFirst = first && summarize(first.sighting) === summarize(last.sighting);
  return describe(isAsFirst ? first : last, lastTry, context);
}
