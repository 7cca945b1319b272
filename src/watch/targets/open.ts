import { describeProblem } from "../problem.ts";
import type { Services } from "../services.ts";
import type { ApiSetup } from "./api-targets.ts";
import { classify } from "./classify.ts";
import type { Filters } from "./filters.ts";
import { LogsWatch } from "./logs.ts";
import { refusedTarget, type TargetList } from "./target-watch.ts";

export interface TargetSetup extends Omit<ApiSetup, "against"> {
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
  const typed = [...new Set(setup.names)].map((name) => classify(name, setup.stdin, services));
  const against = setup.against === undefined ? undefined : classify(setup.against, setup.stdin, services);
  const { replaySpeed } = setup;
  const targets = replaySpeed
    ? await (await import("./replays.ts")).asReplays(typed, replaySpeed, services.clock)
    : typed;
  // The API client and its schemas are a large part of start-up, and most runs on a log need neither.
  const needsApi = targets.some(({ kind }) => kind !== "logs" && kind !== "invalid");
  const api = needsApi
    ? new (await import("./api-targets.ts")).ApiTargets({ ...setup, against }, list, filters, services)
    : null;

  const keys = new Set<string>();
  for (const target of targets) {
    if (target.kind === "invalid") list.add(refusedTarget(describeProblem(target.name, target)));
    else if (target.kind === "pipe") api?.addPipe(target.name, target.stream);
    else if (target.kind !== "logs") api?.add(target);
    else if (!keys.has(target.key)) {
      keys.add(target.key);
      list.add(new LogsWatch(target, filters, services));
    }
  }
}
