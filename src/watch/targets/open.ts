import { existsSync } from "node:fs";
import type { LogSource } from "../../follow/chunk.ts";
import { pipeSource } from "../../follow/pipe.ts";
import { oneLine } from "../../text/sanitize.ts";
import { nameOfInput } from "../../text/words.ts";
import { lonePlace } from "../chroot/places.ts";
import type { FindPast } from "../history/histories.ts";
import { describeProblem, type Problem } from "../problem.ts";
import type { Services } from "../services.ts";
import type { ApiTargets, InstanceSetup } from "./api-targets.ts";
import { AwaitedPath } from "./awaited-path.ts";
import { classify, logsOnceThere, type Target } from "./classify.ts";
import type { Filters } from "./filters.ts";
import { LogsWatch } from "./logs.ts";
import { refusedTarget, type TargetList, type TargetWatch } from "./target-watch.ts";

export interface TargetSetup extends InstanceSetup {
  readonly names: readonly string[];
  readonly against: string | undefined;
  readonly stdin: () => AsyncIterable<Buffer>;
  /** Gives the speed of a replay from the longest log's duration. It is unset for live targets. */
  readonly replaySpeed?: (durationMs: number) => number;
}

/** Turns what the user typed into watches. All of them are added in one step, or the session could end early. */
export async function openTargets(
  setup: TargetSetup,
  list: TargetList,
  filters: Filters,
  services: Services,
): Promise<void> {
  const { names, replaySpeed } = setup;
  const typed = await Promise.all([...new Set(names)].map((name) => classify(name, setup, services)));
  const against = setup.against === undefined ? undefined : await classify(setup.against, setup, services);
  const refuse = (problem: Problem): TargetWatch =>
    refusedTarget(describeProblem(`--against ${against?.name}`, problem));
  const savedFile = against && typed.every(({ kind }) => kind === "project") ? fileOf(against, services) : null;
  const problem = against && !savedFile && problemWithAgainst(against, typed);
  if (problem) return list.add(refuse(problem));
  const savedIn = savedFile && (await (await import("./saved-snapshot.ts")).readSavedProjects(savedFile));

  const targets = replaySpeed
    ? await (await import("./replays.ts")).asReplays(typed, replaySpeed, services.clock)
    : typed;
  // The API client and its schemas are a large part of start-up, and most runs on a log need neither.
  const needsApi = targets.some(({ kind }) => kind !== "logs" && kind !== "invalid") || against?.kind === "build";
  const api = needsApi ? new (await import("./api-targets.ts")).ApiTargets(setup, list, filters, services) : null;
  const past = against && !savedFile ? await pastOf(against, targets, api, services) : undefined;

  const keys = new Set<string>();
  const open = (target: Target): TargetWatch | undefined => {
    if (target.kind === "invalid") return refusedTarget(describeProblem(target.name, target));
    if (target.kind === "pipe") return void api?.addPipe(target.name, target.stream, past);
    if (target.kind === "build") return void api?.addBuild(target, past);
    if (target.kind === "project") {
      const saved = savedIn?.(target);
      if (saved && "message" in saved) return refuse(saved);
      const other = against?.kind === "project" ? against : undefined;
      return api?.createProject(target, saved ? { fileName: oneLine(nameOfInput(against?.name ?? "")), saved } : other);
    }
    if (target.kind !== "logs") return api?.createSearch(target, target.name, past);
    if (keys.has(target.key)) return undefined;
    keys.add(target.key);
    return new LogsWatch({ ...target, past }, filters, services);
  };
  for (const target of targets) {
    const watch = open(target);
    const findLogs = services.policy.waitsForTargets ? logsOnceThere(target, services) : null;
    const openLogs = (): TargetWatch | null => {
      const logs = findLogs?.();
      return logs ? new LogsWatch({ ...logs, past }, filters, services) : null;
    };
    if (watch) list.add(findLogs ? new AwaitedPath(watch, openLogs) : watch);
  }
}

/** The source of the one local file or pipe that a target names, or `null` if it names anything else. */
function fileOf(target: Target, { clock }: Services): LogSource | null {
  if (target.kind === "pipe") return pipeSource(target.name, target.stream, clock);
  const [first] = target.kind === "logs" ? target.places.logs : [];
  return first?.role === "lone" && !first.source.isRemote ? first.source : null;
}

/** Finds what is plainly wrong with `--against` at the start, since that target is read only after a failure. */
function problemWithAgainst(against: Target, targets: readonly Target[]): Problem | null {
  if (against.kind === "invalid") return against;
  if (against.name === "-" && targets.some(({ name }) => name === "-")) {
    return { message: "standard input is the target already", advice: "Name a file." };
  }
  if (!["logs", "pipe", "build", "project"].includes(against.kind)) {
    return {
      message: "this stands for no one build or project",
      advice: "Give a build's id, a project, a log or a directory.",
    };
  }
  if (/\.json(?:\.gz)?$/.test(against.name) && against.kind === "logs") {
    return {
      message: "a saved snapshot is compared only with a project",
      advice: "Name the project as owner/project, and the file by its path.",
    };
  }
  const isMissing =
    against.kind === "logs" && against.places.logs.every(({ source }) => !source.isRemote && !isThere(source.location));
  if (isMissing) return { message: "there is no log", advice: "Check the path." };
  const isProject = ({ kind }: Target): boolean => kind === "project";
  if (targets.every((target) => target.kind === "invalid" || isProject(target) === isProject(against))) return null;
  return {
    message: "only a project is compared with a project",
    advice: "Give two projects, or a project and a file from --json, or else a build, a log or a directory.",
  };
}

function isThere(path: string): boolean {
  return existsSync(path) || existsSync(`${path}.gz`);
}

async function pastOf(
  against: Target,
  targets: readonly Target[],
  api: ApiTargets | null,
  { clock }: Services,
): Promise<FindPast | undefined> {
  const { logsPast } = await import("../history/logs-past.ts");
  if (against.kind === "logs") return logsPast(against.places);
  if (against.kind === "pipe") return logsPast(lonePlace(pipeSource(against.name, against.stream, clock)));
  const watchedOn = targets.find((target) => target.kind === "build")?.instance ?? null;
  return against.kind === "build" ? api?.pastOf(against, watchedOn) : undefined;
}
