import { existsSync } from "node:fs";
import { pipeSource } from "../../follow/pipe.ts";
import { lonePlace } from "../chroot/places.ts";
import type { FindPast } from "../history/histories.ts";
import { logsPast } from "../history/logs-past.ts";
import { describeProblem, type Problem } from "../problem.ts";
import type { Services } from "../services.ts";
import type { ApiTargets, InstanceSetup } from "./api-targets.ts";
import { classify, type Target } from "./classify.ts";
import type { Filters } from "./filters.ts";
import { LogsWatch } from "./logs.ts";
import { refusedTarget, type TargetList } from "./target-watch.ts";

export interface TargetSetup extends InstanceSetup {
  readonly names: readonly string[];
  readonly against: string | undefined;
  readonly stdin: () => AsyncIterable<Buffer>;
  /** How fast to replay the logs, given the longest one's duration. Live targets have none. */
  readonly replaySpeed?: (durationMs: number) => number;
}

/** Turns what the user typed into watches. All of them are added in one step, or the session could end early. */
export async function openTargets(
  setup: TargetSetup,
  list: TargetList,
  filters: Filters,
  services: Services,
): Promise<void> {
  const { names, stdin, replaySpeed } = setup;
  const typed = [...new Set(names)].map((name) => classify(name, stdin, services));
  const against = setup.against === undefined ? undefined : classify(setup.against, stdin, services);
  const problem = against && misfitOf(against, typed);
  if (problem) return list.add(refusedTarget(describeProblem(`--against ${against.name}`, problem)));

  const targets = replaySpeed
    ? await (await import("./replays.ts")).asReplays(typed, replaySpeed, services.clock)
    : typed;
  // The API client and its schemas are a large part of start-up, and most runs on a log need neither.
  const needsApi = targets.some(({ kind }) => kind !== "logs" && kind !== "invalid") || against?.kind === "build";
  const api = needsApi ? new (await import("./api-targets.ts")).ApiTargets(setup, list, filters, services) : null;
  const past = against && pastOf(against, targets, api, services);

  const keys = new Set<string>();
  for (const target of targets) {
    if (target.kind === "invalid") list.add(refusedTarget(describeProblem(target.name, target)));
    else if (target.kind === "pipe") api?.addPipe(target.name, target.stream, past);
    else if (target.kind === "build") api?.addBuild(target, past);
    else if (target.kind === "project") api?.addProject(target, against?.kind === "project" ? against : undefined);
    else if (!keys.has(target.key)) {
      keys.add(target.key);
      list.add(new LogsWatch({ ...target, past }, filters, services));
    }
  }
}

/** It is read only after a failure, so what can be seen to be wrong with it is said before hours are spent. */
function misfitOf(against: Target, targets: readonly Target[]): Problem | null {
  if (against.kind === "invalid") return against;
  if (against.name === "-" && targets.some(({ name }) => name === "-")) {
    return { message: "standard input is the target already", advice: "Name a file." };
  }
  const isMissing =
    against.kind === "logs" && against.places.logs.every(({ source }) => !source.isRemote && !isThere(source.location));
  if (isMissing) return { message: "there is no log", advice: "Check the path." };
  const isProject = ({ kind }: Target): boolean => kind === "project";
  if (targets.every((target) => target.kind === "invalid" || isProject(target) === isProject(against))) return null;
  return {
    message: "only a project is compared with a project",
    advice: "Give two projects, or else a build, a log or a directory.",
  };
}

function isThere(path: string): boolean {
  return existsSync(path) || existsSync(`${path}.gz`);
}

function pastOf(
  against: Target,
  targets: readonly Target[],
  api: ApiTargets | null,
  { clock }: Services,
): FindPast | undefined {
  if (against.kind === "logs") return logsPast(against.places);
  if (against.kind === "pipe") return logsPast(lonePlace(pipeSource(against.name, against.stream, clock)));
  const watchedOn = targets.find((target) => target.kind === "build")?.instance ?? null;
  return against.kind === "build" ? api?.pastOf(against, watchedOn) : undefined;
}
