import { basename } from "node:path/posix";
import { isOlder } from "../../model/versions.ts";
import type { FailureKind } from "../../model/vocabulary.ts";
import type { Context } from "../context.ts";
import { type Advice, byHand, type FailureFacts, fill } from "../remedy/advice.ts";
import { describePackage, findInstalled } from "../remedy/installed.ts";
import { includesFor } from "../remedy/printed.ts";
import { exec } from "../signatures/table.ts";
import { buildTools } from "./build-tools.ts";
import { compilerHints } from "./compilers.ts";
import type { Hint } from "./hint.ts";
import { languageHints } from "./languages.ts";
import { libraryHints, nameHints } from "./libraries.ts";
import { machineHints } from "./machine.ts";
import { pythonHints } from "./python.ts";

/** The first hint that fits is used, so the specific ones come before the general. */
export const hints: readonly Hint[] = [
  ...machineHints,
  ...pythonHints,
  ...buildTools,
  ...languageHints,
  ...libraryHints,
  ...compilerHints,
  ...nameHints,
];

const linesAround = 10;

export function adviseByHint(facts: FailureFacts, kind: FailureKind, message: string, context: Context): Advice | null {
  const { line, surroundings } = facts.sighting;
  // A compiler that names the header which is missing knows better than any table.
  if (includesFor(facts.sighting).length > 0) return null;
  const near = surroundings
    .filter(({ number }) => Math.abs(number - line.number) <= linesAround)
    .map(({ text }) => text);
  const fitting = fittingHint(message, near, kind, context);
  if (fitting === undefined) return null;
  const { hint, values } = fitting;
  const installed = findInstalled(hint.about ?? [], context.buildroot);
  const file = basename(/^ *([^\s:]+):\d/.exec(line.text)?.[1] ?? "");
  const known = {
    file,
    arch: context.arch ?? undefined,
    installed: installed && describePackage(installed),
    ...values,
  };
  return { kind, blame: "package", remedy: byHand(fill(hint.advice, known)), installed: installed ? [installed] : [] };
}

export function fittingHint(
  message: string,
  near: readonly string[],
  kind: FailureKind,
  { buildroot }: Pick<Context, "buildroot">,
): { readonly hint: Hint; readonly values: Partial<Record<string, string>> } | undefined {
  const plain = withPlainQuotes(message);
  for (const hint of hints) {
    const match = hint.kinds?.includes(kind) === false ? null : exec(hint.pattern, plain);
    if (match === null) continue;
    const { beside, since } = hint;
    const besideMatch = beside ? near.map((text) => exec(beside, withPlainQuotes(text))).find(Boolean) : match;
    const version = findInstalled(hint.about ?? [], buildroot)?.version;
    const hasChange =
      version === undefined ? !(hint.isOnlyIfInstalled && buildroot) : !(since && isOlder(version, since));
    if (besideMatch && hasChange) return { hint, values: { ...besideMatch.groups, ...match.groups } };
  }
  return undefined;
}

/** Turns typographic quotes into `'`. `â` is what is left of GCC's quotes in a log that was once read as Latin-1. */
export function withPlainQuotes(text: string): string {
  return text.replace(/[‘’`â]/g, "'");
}
