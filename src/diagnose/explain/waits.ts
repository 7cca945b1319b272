// Reads from a failure's log which dependencies it waits for. A project's table then tells which package supplies them.
import { maxFindings } from "../../model/cause.ts";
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
  if (signature?.rank !== "error" || !signature.stages?.includes("builddep")) return [];

  const lines = [...surroundings, ...items.flatMap((item) => item.sighting.surroundings)].map(({ text }) => text);
  const matchesOf = (pattern: RegExp): Partial<Record<string, string>>[] =>
    [...new Set(lines)].map((text) => pattern.exec(text)?.groups).filter((groups) => groups !== undefined);
  // dnf prints the chain from the requested package down to the broken one, so reversing puts the broken one first.
  const links = matchesOf(noProviderFits).toReversed();
  const chain = links.flatMap(({ by = "", source, requirement = "" }) =>
    source ? requirement : likeliestFirst(requirement, by),
  );
  const broken = matchesOf(nothingProvides).map(({ requirement = "", by = "" }) => [
    ...likeliestFirst(requirement, by),
    ...chain,
  ]);
  const asked = needs.flatMap((need) =>
    need.by === undefined
      ? [[requirementOf(need)]]
      : broken.length > 0
        ? []
        : [likeliestFirst(requirementOf(need), nameOf(need.by))],
  );
  const lacks = [...asked, ...broken, ...(broken.length === 0 && chain.length > 0 ? [chain] : [])];
  return lacks.slice(0, maxFindings).map((entries) => [...new Set(entries)]);
}

function likeliestFirst(requirement: string, requiredBy: string): string[] {
  return abiRequirement.test(requirement) ? [requiredBy, requirement] : [requirement, requiredBy];
}

function nameOf(nameVersionRelease: string): string {
  return nameVersionRelease.replace(/-[^-]+-[^-]+$/, "");
}
