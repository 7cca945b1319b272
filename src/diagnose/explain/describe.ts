import { type Cause, maxExcerptLines, withSoleFinding } from "../../model/cause.ts";
import type { Stage } from "../../model/vocabulary.ts";
import { isBlank, type LogLine } from "../../text/log-line.ts";
import type { Sighting } from "../sighting.ts";
import { unreachable } from "../signatures/environment.ts";
import { matches } from "../signatures/table.ts";
import { fixTheTest } from "../signatures/test-results.ts";
import { shorten, summarize } from "./summary.ts";

/** What the rest of the log tells about a failure. */
export interface Circumstances {
  readonly stage: Stage | null;
  /** The task's `enable_net`; `null` where the log does not say. */
  readonly hasNetwork: boolean | null;
  readonly timeoutSeconds: number | null;
  /** Whether the log itself shows that the build failed. */
  readonly hasEnding: boolean;
}

type Advice = Pick<Cause, "kind" | "blame" | "nextStep">;

const maxExcerptWidth = 500;
const linesAboveCause = 4;
const linesAboveLastWords = 14;

const unexplained: Advice = {
  kind: "unknown",
  blame: "unknown",
  nextStep: "No known error fits. Read the log up from here, or build the same source package with mock.",
};

/** Mock's and the driver's own endings, which would only push the cause out of an excerpt. */
const aftermath =
  /^(?:Finish: |Child return ?code was|ERROR: Exception\(|INFO: chroot_scan|WARNING: \w+ command failed|Executing\()/;

export function describe(sighting: Sighting, circumstances: Circumstances): Cause {
  const { signature, line } = sighting;
  const impliedStage = signature?.stages?.includes(null) ? signature.stages[0] : null;
  const stage = circumstances.stage ?? impliedStage ?? null;
  const excerpt = excerptOf(sighting, signature === null ? linesAboveLastWords : linesAboveCause);
  return withSoleFinding({
    ...adviceFor(sighting, excerpt, { ...circumstances, stage }),
    stage,
    summary: summarize(sighting) || shorten(line.text, 200),
    line: line.number,
    ...quote(excerpt),
  });
}

export function describeTimeout(sighting: Sighting, { stage, timeoutSeconds }: Circumstances): Cause {
  const limit = timeoutSeconds === null ? "its time limit" : `its limit of ${timeoutSeconds} s`;
  return withSoleFinding({
    kind: "timeout",
    blame: "package",
    nextStep: "If the lines above show a hang, fix that. Otherwise submit with a larger --timeout.",
    stage,
    summary: `${sighting.line.text.includes("Copr timeout") ? "Copr timeout" : "Timeout"}: the build ran past ${limit}`,
    line: sighting.line.number,
    ...quote(excerptOf(sighting, linesAboveLastWords)),
  });
}

/** For a log in which no line can be blamed. */
export function describeSilence(lastLines: readonly LogLine[], { stage, hasEnding }: Circumstances): Cause {
  const where = stage === null ? "" : ` in ${stage}`;
  const lostBuilder = "The builder may have been lost or run out of memory. Submit the build again.";
  return withSoleFinding({
    ...unexplained,
    ...(hasEnding ? {} : { nextStep: lostBuilder }),
    stage,
    summary: hasEnding ? `The build failed${where} without a message` : `The log stops${where} without a verdict`,
    line: null,
    ...quote(trimBlanks(lastLines.slice(-maxExcerptLines))),
  });
}

function adviceFor({ signature }: Sighting, excerpt: readonly LogLine[], { stage, hasNetwork }: Circumstances): Advice {
  if (signature === null) return unexplained;
  const { kind, blame = "package", nextStep } = signature;
  const isScript = stage?.startsWith("%") ?? false;
  const canBeNetwork = kind === "dependency" || kind === "configure" || kind === "unknown" || signature.rank === "clue";
  const isOffline = kind === "network" || (canBeNetwork && excerpt.some(({ text }) => matches(unreachable, text)));
  if (isScript && isOffline) return offlineAdvice(hasNetwork);
  if (stage === "buildroot" && kind === "dependency" && signature.rank === "error") {
    const settings =
      "The spec is not involved: correct the chroot's packages or repositories in the project's settings.";
    return { kind, blame, nextStep: settings };
  }
  // A crash is a part of whatever the stage does.
  const isCrash = kind === "compile" && signature.rank === "clue";
  if (isCrash && stage === "%check") return { kind: "test", blame, nextStep: fixTheTest };
  if (isCrash && stage !== "%build") return { kind: stage === "%install" ? "packaging" : "configure", blame, nextStep };
  return { kind, blame, nextStep };
}

function offlineAdvice(hasNetwork: boolean | null): Advice {
  if (hasNetwork) {
    return { kind: "network", blame: "unknown", nextStep: "Check the address, and submit the build again." };
  }
  const reason = hasNetwork === false ? "This build has no network." : "Builds usually have no network.";
  const remedy = "Ship what it downloads as a source, or submit with --enable-net on.";
  return { kind: "network", blame: "package", nextStep: `${reason} ${remedy}` };
}

function excerptOf({ line, surroundings }: Sighting, linesAbove: number): LogLine[] {
  const first = line.number - linesAbove;
  const lines = surroundings.filter(({ number }) => number >= first && number < first + maxExcerptLines);
  const end = lines.findIndex(({ number, text }) => number > line.number && aftermath.test(text));
  return trimBlanks(end < 0 ? lines : lines.slice(0, end));
}

function trimBlanks(lines: readonly LogLine[]): LogLine[] {
  const hasText = (line: LogLine): boolean => !isBlank(line);
  return lines.slice(Math.max(0, lines.findIndex(hasText)), lines.findLastIndex(hasText) + 1);
}

function quote(lines: readonly LogLine[]): Pick<Cause, "excerpt" | "excerptLine"> {
  return { excerpt: lines.map(({ shown }) => shorten(shown, maxExcerptWidth)), excerptLine: lines[0]?.number ?? null };
}
