import type { Stage } from "../../model/vocabulary.ts";
import type { LogLine } from "../../text/log-line.ts";
import { builder } from "./builder.ts";
import { compilers } from "./compilers.ts";
import { configure } from "./configure.ts";
import { dependencies } from "./dependencies.ts";
import { ecosystems } from "./ecosystems.ts";
import { environment } from "./environment.ts";
import { generic } from "./generic.ts";
import { interpreters } from "./interpreters.ts";
import { namedLacks, repeatedLacks } from "./lacks.ts";
import { linkers } from "./linkers.ts";
import { packaging } from "./packaging.ts";
import { patches } from "./patches.ts";
import { shell } from "./shell.ts";
import type { NearbySignature, Signature, StreamedSignature } from "./signature.ts";
import { sources } from "./sources.ts";
import { spec } from "./spec.ts";
import { testDetails } from "./test-details.ts";
import { testResults } from "./test-results.ts";
import { testTotals } from "./test-totals.ts";

/** Every signature. A line belongs to the first row that fits it, so the specific come before the general. */
export const signatures: readonly Signature[] = [
  ...dependencies,
  ...environment,
  ...sources,
  ...builder,
  ...patches,
  ...packaging,
  ...spec,
  ...testDetails,
  ...testResults,
  ...testTotals,
  ...configure,
  ...linkers,
  ...ecosystems,
  ...namedLacks,
  ...compilers,
  ...interpreters,
  ...repeatedLacks,
  ...shell,
  ...generic,
];

export const streamedSignatures = signatures.filter((row): row is StreamedSignature => "needle" in row);
export const nearbySignatures = signatures.filter((row): row is NearbySignature => !("needle" in row));

/**
 * Patterns see only this much of a long line's start, and `matchedEnd` characters of its end. Messages name their fault
 * at one end or the other, and a short text keeps every pattern quick.
 */
const matchedStart = 550;
const matchedEnd = 150;
/** How many lines away from a signature's line its `beside` pattern is looked for. */
export const besideLines = 10;

/**
 * Lines that fit no signature: source code that a compiler or `config.log` quotes, a warning or note, a shell's trace.
 */
const quotation = /^[ \d]*\| |^\++ |^[^ ]+:\d+: (?:warning|note): /;

export function matches(pattern: RegExp, text: string): boolean {
  return pattern.test(matchedPart(text));
}

export function exec(pattern: RegExp, text: string): RegExpExecArray | null {
  return pattern.exec(matchedPart(text));
}

/** Returns the first group that took part in the match. */
export function capture(pattern: RegExp, text: string): string | undefined {
  return exec(pattern, text)
    ?.slice(1)
    .find((group) => group !== undefined);
}

function matchedPart(text: string): string {
  return text.length <= matchedStart + matchedEnd ? text : `${text.slice(0, matchedStart)}…${text.slice(-matchedEnd)}`;
}

/** Whether a nearby line matches the signature's `beside` pattern, if it has one. Only then is `near` called. */
export function hasCompany({ beside }: Signature, near: () => readonly LogLine[]): boolean {
  return beside === undefined || near().some(({ text }) => matches(beside, text));
}

export function fits({ stages, pattern, unless }: Signature, text: string, stage: Stage | null): boolean {
  if (stages?.includes(stage) === false || !matches(pattern, text)) return false;
  return !matches(quotation, text) && (unless === undefined || !matches(unless, text));
}
