import type { InstalledPackage, Remedy } from "../../model/remedy.ts";
import type { Blame, FailureKind } from "../../model/vocabulary.ts";
import type { LogLine } from "../../text/log-line.ts";
import type { Failed } from "../explain/findings.ts";
import { tidy } from "../explain/summary.ts";
import type { Lists } from "../gather/lists.ts";
import type { Sighting } from "../sighting.ts";

/** What is known about a failure when its advice is chosen. */
export interface FailureFacts extends Failed {
  readonly sighting: Sighting;
  /** The errors, missing dependencies and failed tests that the failed command reported. */
  readonly lists: Lists;
  readonly command: string | null;
  readonly excerpt: readonly LogLine[];
}

export interface Advice {
  readonly kind: FailureKind;
  readonly blame: Blame;
  readonly remedy: Remedy;
  readonly missing?: readonly string[];
  readonly installed?: readonly InstalledPackage[];
  readonly culprit?: string;
}

export function byHand(advice: string): Remedy {
  return { kind: "by-hand", advice };
}

/**
 * Fills in a template. `$<name>` stands for the value of that name, and `$<name|words>` gives fallback words for it.
 */
export function fill(template: string, values: Partial<Record<string, string>>): string {
  return template.replace(
    /\$<(\w+)(?:\|([^>]*))?>/g,
    (_, key: string, words = "it") => tidy(values[key] ?? "") || words,
  );
}
