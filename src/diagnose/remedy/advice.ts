import type { InstalledPackage, Remedy } from "../../model/remedy.ts";
import type { Blame, FailureKind } from "../../model/vocabulary.ts";
import type { LogLine } from "../../text/log-line.ts";
import type { Failed } from "../explain/findings.ts";
import { tidy } from "../explain/summary.ts";
import type { Lists } from "../gather/lists.ts";
import type { Sighting } from "../sighting.ts";

/** What is known of a failure by the time it is advised on. */
export interface FailureFacts extends Failed {
  readonly sighting: Sighting;
  /** All that the failed command has listed. */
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

/** In a template, `$<name>` stands for that value, and `$<name|words>` has words for where there is none. */
export function fill(template: string, values: Partial<Record<string, string>>): string {
  return template.replace(
    /\$<(\w+)(?:\|([^>]*))?>/g,
    (_, key: string, words = "it") => tidy(values[key] ?? "") || words,
  );
}
