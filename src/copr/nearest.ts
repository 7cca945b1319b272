import { closestMatch } from "leven";
import { Fault } from "../net/fault.ts";
import type { CoprApi } from "./api.ts";
import { NotFound } from "./not-found.ts";
import { type ProjectTarget, projectOf } from "./targets.ts";

const maxCandidates = 100;

/** Returns the fault with advice that suggests the owner's project of the nearest name, if one is near enough. */
export async function withNearestProject(fault: NotFound, api: CoprApi, target: ProjectTarget): Promise<NotFound> {
  const names = await api.projects(target.owner, maxCandidates).catch((error: unknown) => {
    if (error instanceof Fault) return [] as string[];
    throw error;
  });
  const typed = projectOf(target);
  if (names.includes(typed)) return fault;
  const byLowerCase = new Map(names.map((name) => [name.toLowerCase(), name]));
  const maxDistance = Math.max(2, Math.floor(typed.length / 3));
  const nearest = byLowerCase.get(closestMatch(typed.toLowerCase(), [...byLowerCase.keys()], { maxDistance }) ?? "");
  return nearest ? new NotFound(fault.message, `Did you mean ${target.owner}/${nearest}?`, "lasting") : fault;
}
