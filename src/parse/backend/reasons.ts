import { timeoutAdvice } from "../../diagnose/remedy/timeout.ts";
import type { BackendError } from "../../model/backend-log.ts";
import { withSoleFinding } from "../../model/cause.ts";
import type { Blame, FailureKind, Phase } from "../../model/vocabulary.ts";
import { oneLine } from "../../text/sanitize.ts";
import { truncate } from "../../text/width.ts";

interface Explanation {
  readonly kind: FailureKind;
  readonly blame: Blame;
  readonly nextStep: string;
}

export interface Reason extends Explanation {
  readonly sample: string;
  readonly pattern: RegExp;
}

const signing: Explanation = {
  kind: "signing",
  blame: "copr",
  nextStep: "The package built, but Copr could not sign it. Submit the build again.",
};
const publishing: Explanation = {
  kind: "publishing",
  blame: "copr",
  nextStep: "The package built, but Copr could not add it to the repository. Submit the build again.",
};
const infrastructure: Explanation = {
  kind: "infrastructure",
  blame: "copr",
  nextStep: "Submit the build again. If it fails the same way, tell the instance's administrators.",
};

const builderFailed: Reason = {
  sample: "No success file => build failure",
  pattern: /^No success file/,
  kind: "unknown",
  blame: "unknown",
  nextStep: "Only builder-live.log tells why. Put it beside backend.log, or watch it directly.",
};

/** Why a worker fails. A reason that is not here is judged by the phase that it ends. */
export const reasons: readonly Reason[] = [
  builderFailed,
  {
    sample: "Build timeouted",
    pattern: /^Build timeouted/,
    ...timeoutAdvice(false),
  },
  { sample: "Rpm sign failed, affected rpms: []", pattern: /sign failed|GPG signing|user pubkey/, ...signing },
  { sample: "createrepo failed", pattern: /^[Cc]reaterepo failed|^Pulp\b/, ...publishing },
  {
    sample: "Giving up waiting for copr_base repository, please try to manually regenerate the DNF repository",
    pattern: /^Giving up waiting for/,
    ...infrastructure,
    nextStep: "Run `copr-cli regenerate-repos` on the project, then submit the build again.",
  },
  {
    sample: "Too long package name: hello",
    pattern: /^Too long package name/,
    kind: "packaging",
    blame: "package",
    nextStep: "Shorten the Name in the spec file.",
  },
];

const byPhase: Partial<Record<Phase, Explanation>> = { signing, publishing };

/** Whether an ERROR record is one of those about user SSH, after which the worker carries on. */
export function isHarmless(text: string): boolean {
  return /^(?:Failed to deploy user SSH key|Failed to set the default expiration|Unable to query builder expiration)/.test(
    text,
  );
}

/** Reads an ERROR record as the reason for a failure that may follow. `excerpt` ends with that record's line. */
export function readError(text: string, phase: Phase | undefined, line: number, excerpt: string[]): BackendError {
  const summary = oneLine(text).replace(/^(?:Build failed: )?(?:Backend process error: )?/, "");
  const reason = reasons.find(({ pattern }) => pattern.test(summary));
  const { kind, blame, nextStep } = reason ?? (phase && byPhase[phase]) ?? infrastructure;
  const excerptLine = line - excerpt.length + 1;
  const account = { kind, stage: null, summary: truncate(summary, 200), line, excerpt, excerptLine, blame, nextStep };
  // The gist stops at the first colon or comma, because the rest names this build's own files.
  const gist = blame === "copr" ? { gist: account.summary.replace(/[:,] .*/, "") } : {};
  return {
    cause: withSoleFinding({ ...account, ...gist }),
    conclusive: text.startsWith("Build failed: "),
    pointsToBuilder: reason === builderFailed,
  };
}
