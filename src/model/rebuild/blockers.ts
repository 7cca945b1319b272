import type { ChrootInBuild } from "../snapshot.ts";

/** A package that holds up others and is not held up itself, or packages that wait for one another. */
export interface Blocker {
  /** Of a cycle, the first by name. */
  readonly package: string;
  /** All packages of the cycle, which needs a bootstrap. Empty where it is none. */
  readonly cycle: readonly string[];
  /** The packages that it holds up, directly or not, by name. */
  readonly blocks: readonly string[];
  /** Their failed chroots. */
  readonly members: readonly ChrootInBuild[];
}

/** Who waits for whom in one chroot of one project. */
interface Graph {
  readonly blocked: Map<string, ChrootInBuild>;
  readonly dependents: Map<string, string[]>;
}

/** The blockers among these chroots, those that hold up the most packages first. */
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

function graphsOf(chroots: readonly ChrootInBuild[]): Iterable<Graph> {
  const graphs = new Map<string, Graph>();
  for (const entry of chroots) {
    const { owner, directory, package: name } = entry.build.identity;
    const blockedBy = entry.chroot.failure?.blockedBy;
    if (!blockedBy || name === undefined) continue;
    const key = `${owner}/${directory} ${entry.chroot.name}`;
    const graph: Graph = graphs.get(key) ?? { blocked: new Map(), dependents: new Map() };
    graphs.set(key, graph);
    graph.blocked.set(name, entry);
    for (const blocker of blockedBy) {
      if (!graph.dependents.has(blocker)) graph.dependents.set(blocker, []);
      graph.dependents.get(blocker)?.push(name);
    }
  }
  return graphs.values();
}

/** The packages that wait for nothing, and then the cycles that wait for nothing outside themselves. */
function* rootsOf({ blocked, dependents }: Graph): Generator<{ names: string[]; heldUp: Set<string> }> {
  const explained = new Set<string>();
  const candidates = [...dependents.keys()].sort((a, b) => Number(blocked.has(a)) - Number(blocked.has(b)));
  for (const name of candidates) {
    if (explained.has(name)) continue;
    const awaited = reachable(name, (each) => blocked.get(each)?.chroot.failure?.blockedBy);
    if (awaited.size > 0 && !awaited.has(name)) continue;
    const heldUp = reachable(name, (each) => dependents.get(each));
    if (![...awaited].every((each) => heldUp.has(each))) continue;
    for (const each of heldUp) explained.add(each);
    yield { names: awaited.size > 0 ? [...awaited].sort() : [name], heldUp };
  }
}

/** The start is among them only where a cycle leads back to it. */
function reachable(start: string, next: (name: string) => readonly string[] | undefined): Set<string> {
  const reached = new Set(next(start));
  for (const name of reached) for (const other of next(name) ?? []) reached.add(other);
  return reached;
}
