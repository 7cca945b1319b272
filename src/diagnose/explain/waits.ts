// Reads from a failure's log which dependencies it waits for. A project's table then tells which package supplies them.
import { maxFindings } from "../../model/cause.ts";
import { nameOfPackage } from "../../model/providers.ts";
import type { LogLine } from "../../text/log-line.ts";
import { requirementOf } from "../needs/read.ts";
import type { Advice, FailureFacts } from "../remedy/advice.ts";

const nothingProvides = /nothing provides (?<requirement>.+?) needed by (?<by>\S+?)-[^-\s]+-[^-\s]+(?<!src)(?:\s|$)/;
const noProviderFits =
  /package (?<by>\S+?)-[^-\s]+-[^-\s]+?(?<source>\.(?:no)?src)? .*?requires (?<requirement>.+), but none of/;
/**
 * Requirements that are tied to one ABI. A package that cannot get one was built for an older library or language, and
 * has to be built again.
 */
const abiRequirement = /\.so\b|\(abi\)|^python\d\.\d+dist\(|MODULE_COMPAT/;

/**
 * Gives one entry for each missing dependency. An entry lists the requirements or packages whose build could supply it,
 * the likeliest first.
 */
export function waitsOf(
  { sighting, needs, items }: FailureFacts,
  { remedy, culprit, missing = [] }: Advice,
): string[][] {
  if (remedy.kind === "installed-not-found") return culprit ? [[culprit]] : [];
  if (remedy.kind === "change-version") return remedy.isTooOld ? missing.slice(0, 1).map((entry) => [entry]) : [];
  const { signature, surroundings } = sighting;
  if (signature?.rank !== "error" || signature.kind !== "dependency" || !signature.stages?.includes("builddep"))
    return [];

  const problems = problemsIn([...surroundings, ...items.flatMap((item) => item.sighting.surroundings)]).flatMap(
    lacksIn,
  );
  const asked = needs.flatMap((need) => {
    if (need.by === undefined) return [[requirementOf(need)]];
    // yum names the package that needs it in words of its own, which are no problem of dnf's.
    return problems.length > 0 ? [] : [likeliestFirst(requirementOf(need), nameOfPackage(need.by))];
  });
  return [...asked, ...problems].slice(0, maxFindings).map((entries) => [...new Set(entries)]);
}

/** Splits dnf's output into its numbered problems, each of which is a chain of its own. The lines may overlap. */
function problemsIn(lines: readonly LogLine[]): string[][] {
  const problems: string[][] = [[]];
  for (const [, text] of [...new Map(lines.map(({ number, text }) => [number, text]))].sort(([a], [b]) => a - b)) {
    if (/^ *Problem(?: \d+)?: /.test(text)) problems.push([]);
    problems.at(-1)?.push(text);
  }
  return problems;
}

function lacksIn(problem: readonly string[]): string[][] {
  const matchesOf = (pattern: RegExp): Partial<Record<string, string>>[] =>
    problem.map((text) => pattern.exec(text)?.groups).filter((groups) => groups !== undefined);
  // dnf prints the chain from the requested package down to the broken one, so reversing puts the broken one first.
  const chain = matchesOf(noProviderFits)
    .toReversed()
    .flatMap(({ by = "", source, requirement = "" }) => (source ? requirement : likeliestFirst(requirement, by)));
  const broken = matchesOf(nothingProvides).map(({ requirement = "", by = "" }) => [
    ...likeliestFirst(requirement, by),
    ...chain,
  ]);
  return broken.length === 0 && chain.length > 0 ? [chain] : broken;
}

function likeliestFirst(requirement: string, requiredBy: string): string[] {
  return abiRequirement.test(requirement) ? [requiredBy, requirement] : [requirement, requiredBy];
}
