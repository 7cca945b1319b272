import { listSome } from "../../text/words.ts";
import type { Failure } from "../failure.ts";

/** How a build's sources were given to Copr, and what else a new submission should repeat. */
export interface Submission {
  /** Copr's word for the kind of source, such as `scm`, `distgit` or `upload`. */
  readonly sourceType: string;
  /** The details of the source, such as `clone_url`, under Copr's names for them. */
  readonly source: Readonly<Partial<Record<string, string>>>;
  readonly timeoutSeconds: number | null;
  readonly isBackground: boolean;
  /** The file that `--config` names, which copr-cli needs to reach the same instance. */
  readonly configPath: string | undefined;
}

/** Why the same build may well succeed if it is submitted again, or `null` if it would not. */
export function whyResubmit({ blame, kind, summary, builtSince, blockedBy }: Failure): string | null {
  if (builtSince) return describeBuiltSince(builtSince);
  if (blockedBy) return null;
  if (blame === "copr") return `Copr's fault: ${summary}`;
  return kind === "network" && blame !== "package" ? `the network's fault: ${summary}` : null;
}

export function describeBuiltSince(names: readonly string[]): string {
  return `${listSome(names, 5)} ${names.length > 1 ? "have" : "has"} been built since`;
}

/** Whether to offer the command that submits a build again. A timeout counts too, as a higher limit may mend it. */
export function needsSubmission(failure: Failure): boolean {
  return whyResubmit(failure) !== null || failure.kind === "timeout";
}
