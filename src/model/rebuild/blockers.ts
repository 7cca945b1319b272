import type { ChrootInBuild } from "../snapshot.ts";

/** A package that holds up others and is not held up itself, or packages that wait for one another. */
export interface Blocker {
  /** The blocking package or, for a cycle, its first package by name. */
  readonly package: string;
  /**
   * All packages of the cycle, which needs a bootstrap build. The list is empty where the blocker is a single package.
   */
  readonly cycle: readonly string[];
  /** The sorted names of the packages that the blocker holds up, directly or not. */
  readonly blocks: readonly string[];
  /** The failed chroots of the packages that are held up. */
  readonly members: readonly ChrootInBuild[];
}

/** Which packages wait for which, in one chroot of one project. */
interface WaitGraph {
  readonly blocked: Map<string, ChrootInBuild>;
  readonly dependents: Map<string, string[]>;
}

/** Finds the blockers among these chroots, and puts those that hold up the most packages first. */
export function rankBlockers(chroots: readonly ChrootInBuild[]): Blocker[] {
  const found = new Map<string, { names: readonly string[]; members: ChrootInBuild[] }>();
  for (const graph of graphsOf(chroots)) {
    for (const { names, heldUp } of rootsOf(graph)) {
      const blocker = found.get(names.join(" ")) ?? { names, members: [] };
      for (const name of heldUp) blocker.members.push(...[graph.blocked.get(name) ?? []].flat());
      found.set(names.join(" "), blocker);
    }
  }
  return [...found.values()]
    .map(({ names: [first = "", ...others], members }) => {
      const blocks = new Set(members.flatMap(({ build }) => build.identity.package ?? []));
      blocks.delete(first);
      return {
        package: first,
        cycle: others.length > 0 ? [first, ...others] : [],
        blocks: [...blocks].sort(),
        members,
      };
    })
    .sort((a, b) => b.blocks.length - a.blocks.length || (a.package < b.package ? -1 : 1));
}

function graphsOf(chroots: readonly ChrootInBuild[]): Iterable<WaitGraph> {
  const graphs = new Map<string, WaitGraph>();
  for (const entry of chroots) {
    const { owner, directory, package: name } = entry.build.identity;
    const blockedBy = entry.chroot.failure?.blockedBy;
    if (!blockedBy || name === undefined) continue;
    const key = `${owner}/${directory} ${entry.chroot.name}`;
    const graph: WaitGraph = graphs.get(key) ?? { blocked: new Map(), dependents: new Map() };
    graphs.set(key, graph);
    graph.blocked.set(name, entry);
    for (const blocker of blockedBy) {
      if (!graph.dependents.has(blocker)) graph.dependents.set(blocker, []);
      graph.dependents.get(blocker)?.push(name);
    }
  }
  return graphs.values();
}

/** Yields the packages that wait for nothing, and then the cycles that wait for nothing outside themselves. */
function* rootsOf({ blocked, dependents }: WaitGraph): Generator<{ names: string[]; heldUp: Set<string> }> {
  const alreadyHeldUp = new Set<string>();
  const candidates = [...dependents.keys()].sort((a, b) => Number(blocked.has(a)) - Number(blocked.has(b)));
  for (const name of candidates) {
    if (alreadyHeldUp.has(name)) continue;
    const awaited = reachable(name, (each) => blocked.get(each)?.chroot.failure?.blockedBy);
    if (awaited.size > 0 && !awaited.has(name)) continue;
    const heldUp = reachable(name, (each) => dependents.get(each));
    if (![...awaited].every((each) => heldUp.has(each))) continue;
    for (const each of heldUp) alreadyHeldUp.add(each);
    yield { names: awaited.size > 0 ? [...awaited].sort() : [name], heldUp };
  }
}

/** Collects the packages that can be reached from `start`, which is among them only where a cycle leads back to it. */
function reachable(start: string, next: (name: string) => readonly string[] | undefined): Set<string> {
  const reached = new Set(next(start));
  for (const name of reached) for (const other of next(name) ?? []) reached.add(other);
  return reached;
}
