import type { Fault } from "../net/fault.ts";
import { oneLine } from "../text/sanitize.ts";
import type { WatchOptions } from "./context.ts";

/** How long a fault is retried where the target has never answered, or is read only once. */
export function patienceMs({ outlook }: Fault, { once, wait }: Pick<WatchOptions, "once" | "wait">): number {
  if (wait) return Number.POSITIVE_INFINITY;
  if (outlook === "lasting") return 0;
  if (outlook === "doubtful") return 2000;
  return once ? 5000 : 15_000;
}

export type Problem = Pick<Fault, "message" | "advice">;

export function targetError(target: string, { message, advice }: Problem): string {
  return oneLine(`${target}: ${message}. ${advice}`);
}
