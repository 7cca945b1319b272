import { type Cause, maxExcerptLines, maxFindings, withSoleFinding } from "../../model/cause.ts";
import { changesSpec } from "../../model/remedy.ts";
import type { Stage } from "../../model/vocabulary.ts";
import type { LogLine } from "../../text/log-line.ts";
import type { Context } from "../context.ts";
import type { StageAttempt } from "../gather/stage.ts";
import type { Judgement } from "../judge/rules.ts";
import { adviseOn } from "../remedy/choose.ts";
import { timeoutAdvice } from "../remedy/timeout.ts";
import { wordsFor } from "../remedy/words.ts";
import { isWrapperLine } from "../signatures/noise.ts";
import type { Signature } from "../signatures/signature.ts";
import { excerptOf, trimBlanks } from "./excerpt.ts";
import { failedCommand } from "./failed-command.ts";
import { findAll } from "./findings.ts";
import { gistOf } from "./gist.ts";
import { shorten, summarize } from "./summary.ts";
import { waitsOf } from "./waits.ts";

const maxExcerptWidth = 500;

const unexplained = {
  kind: "unknown",
  blame: "unknown",
  nextStep: "No known error fits. Read the log up from here, or build the same source package with mock.",
} as const;

export function describe(judgement: Judgement, failed: StageAttempt, context: Context): Cause {
  const { rule, sighting } = judgement;
  const { signature, line } = sighting;
  const stage = stageOf(signature, context.stage);
  const found = findAll(judgement, failed.script, context);
  const { others, names, count, needs } = found;
  const excerpt = excerptOf(sighting);
  // rpmbuild also reports errors of its own between two scripts, and no shell command is to blame for those.
  const isRpmbuildError = stage?.startsWith("%") && !context.hasScriptFailed && line.text.startsWith("error: ");
  const command = isRpmbuildError || stage === "files" ? null : failedCommand(judgement, failed);
  const facts = { ...found, sighting, lists: judgement.command.lists, command, excerpt };
  const advice = adviseOn(facts, { ...context, stage });
  const { kind, blame, remedy, missing = [], installed = [], culprit } = advice;
  const summary = summarize(
    sighting,
    needs.slice(0, 1).flatMap(({ said, found }) => [said, found ?? said]),
  );
  const gist = needs[0]?.isOwn ? undefined : gistOf(sighting, advice);
  const waitsFor = waitsOf(facts, advice);
  return {
    kind,
    blame,
    ...wordsFor(remedy, context.packageName),
    remedy,
    ...(changesSpec(remedy) ? { specTraces: context.specTraces } : {}),
    ...(culprit === undefined ? {} : { culprit }),
    ...(waitsFor.length > 0 ? { waitsFor } : {}),
    stage: context.isInstallingResults ? null : stage,
    summary,
    line: line.number,
    ...quote(excerpt),
    findings: [{ line: line.number, summary }, ...others].slice(0, maxFindings),
    findingCount: count,
    missing,
    installed,
    command,
    subjects: [...names].sort(),
    ...(gist === undefined ? {} : { gist }),
    ...(signature === null ? {} : { signature: signature.sample.replace(/\n.*/s, "") }),
    rule,
  };
}

export function describeTimeout(judgement: Judgement, failed: StageAttempt, context: Context): Cause {
  const { rule, sighting } = judgement;
  const { stage, timeoutSeconds, isSourceTask } = context;
  const limit = timeoutSeconds === null ? "its time limit" : `its limit of ${timeoutSeconds} s`;
  const cause = withSoleFinding({
    ...timeoutAdvice(isSourceTask),
    stage,
    summary: `${sighting.line.text.includes("Copr timeout") ? "Copr timeout" : "Timeout"}: the build ran past ${limit}`,
    line: sighting.line.number,
    ...quote(excerptOf(sighting)),
    rule,
  });
  return { ...cause, command: failed.script.current.text };
}

/** Describes a failure where mock only says that rpmbuild failed, and rpmbuild's output is in `build.log` alone. */
export function describeHiddenRpmbuild({ rule, sighting }: Judgement, { stage }: Context): Cause {
  return withSoleFinding({
    ...unexplained,
    nextStep:
      "Give copr-watch mock's result directory, which has build.log, or run mock with --config-opts print_main_output=True.",
    stage: stage === "srpm" ? stage : null,
    summary: "rpmbuild failed, and mock has left its output out of this log",
    line: sighting.line.number,
    ...quote(excerptOf(sighting)),
    rule,
  });
}

/** Describes a failure in whose log no line can be blamed. */
export function describeSilence(lastLines: readonly LogLine[], { stage, hasEnding }: Context): Cause {
  const where = stage === null ? "" : ` in ${stage}`;
  const lostBuilder = "The builder may have been lost or run out of memory. Submit the build again.";
  const end = lastLines.findLastIndex(({ text }) => text.startsWith("+ ") || !isWrapperLine(text)) + 1;
  return withSoleFinding({
    ...unexplained,
    ...(hasEnding ? {} : { nextStep: lostBuilder }),
    stage,
    summary: hasEnding ? `The build failed${where} without a message` : `The log stops${where} without a verdict`,
    line: null,
    ...quote(trimBlanks(lastLines.slice(0, end || undefined).slice(-maxExcerptLines))),
  });
}

function stageOf(signature: Signature | null, open: Stage | null): Stage | null {
  const stages = signature?.stages ?? [];
  return stages[0] === null ? null : (open ?? (stages.includes(null) ? stages[0] : null) ?? null);
}

function quote(lines: readonly LogLine[]): Pick<Cause, "excerpt" | "excerptLine"> {
  return { excerpt: lines.map(({ shown }) => shorten(shown, maxExcerptWidth)), excerptLine: lines[0]?.number ?? null };
}
