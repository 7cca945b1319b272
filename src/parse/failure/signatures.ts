import type { Stage } from "../../model/vocabulary.ts";
import type { NearbySignature, Signature, StreamedSignature } from "./signature.ts";
import { compilers } from "./signatures/compilers.ts";
import { configure } from "./signatures/configure.ts";
import { dependencies } from "./signatures/dependencies.ts";
import { ecosystems } from "./signatures/ecosystems.ts";
import { environment } from "./signatures/environment.ts";
import { generic } from "./signatures/generic.ts";
import { interpreters } from "./signatures/interpreters.ts";
import { linkers } from "./signatures/linkers.ts";
import { packaging } from "./signatures/packaging.ts";
import { patches } from "./signatures/patches.ts";
import { shell } from "./signatures/shell.ts";
import { sources } from "./signatures/sources.ts";
import { spec } from "./signatures/spec.ts";
import { testReports } from "./signatures/test-reports.ts";
import { testResults } from "./signatures/test-results.ts";

/** A line belongs to the first row that fits it, so the specific come before the general. */
export const signatures: readonly Signature[] = [
  ...dependencies,
  ...environment,
  ...sources,
  ...patches,
  ...packaging,
  ...spec,
  ...testReports,
  ...testResults,
  ...configure,
  ...linkers,
  ...ecosystems,
  ...compilers,
  ...interpreters,
  ...shell,
  ...generic,
];

export const streamedSignatures = signatures.filter((row): row is StreamedSignature => "needle" in row);
export const nearbySignatures = signatures.filter((row): row is NearbySignature => !("needle" in row));

/** Messages name their fault early, and a short subject keeps every pattern quick. */
const matchedLength = 700;

/** Source code that a compiler or `config.log` quotes, a compiler's warning, or a shell's trace. */
const quotation = /^[ \d]*\| |^\++ |^[^ ]+:\d+: (?:warning|note): /;

export function matches(pattern: RegExp, text: string): boolean {
  return pattern.test(text.slice(0, matchedLength));
}

export function fits({ stages, pattern, unless }: Signature, text: string, stage: Stage | null): boolean {
  if (stages?.includes(stage) === false || !matches(pattern, text)) return false;
  return !matches(quotation, text) && (unless === undefined || !matches(unless, text));
}
