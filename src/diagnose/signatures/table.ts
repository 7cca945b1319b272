import type { Stage } from "../../model/vocabulary.ts";
import { compilers } from "./compilers.ts";
import { configure } from "./configure.ts";
import { dependencies } from "./dependencies.ts";
import { ecosystems } from "./ecosystems.ts";
import { environment } from "./environment.ts";
import { generic } from "./generic.ts";
import { interpreters } from "./interpreters.ts";
import { linkers } from "./linkers.ts";
import { packaging } from "./packaging.ts";
import { patches } from "./patches.ts";
import { shell } from "./shell.ts";
import type { NearbySignature, Signature, StreamedSignature } from "./signature.ts";
import { sources } from "./sources.ts";
import { spec } from "./spec.ts";
import { testDetails } from "./test-details.ts";
import { testResults } from "./test-results.ts";

/** A line belongs to the first row that fits it, so the specific come before the general. */
export const signatures: readonly Signature[] = [
  ...dependencies,
  ...environment,
  ...sources,
  ...patches,
  ...packaging,
  ...spec,
  ...testDetails,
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
