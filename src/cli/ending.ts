import { constants } from "node:os";
import { exitCodes, failsTheWatch } from "../model/exit-code.ts";
import { allChroots, type Snapshot } from "../model/snapshot.ts";
import type { Options } from "./options.ts";

/** Why the watch stops. */
export type Ending =
  | { kind: "finished" | "quit" | "timed-out" | "output-closed" }
  | { kind: "signalled"; signal: NodeJS.Signals }
  | { kind: "crashed"; error: unknown };

/** Whether the watch has told all that was asked of it. */
export function isFinished(snapshot: Snapshot, { once, failFast }: Options): boolean {
  if (snapshot.isDone || (once && snapshot.isReady)) return true;
  // The cause is worth the moment that it takes to read.
  return failFast && allChroots(snapshot).some(({ chroot }) => failsTheWatch(chroot) && chroot.isSettled);
}

/** The exit code of an ending that outranks any verdict. */
export function forcedExitCode(ending: Ending): number | null {
  if (ending.kind === "signalled") return 128 + constants.signals[ending.signal];
  if (ending.kind === "output-closed") return exitCodes.closedOutput;
  return ending.kind === "crashed" ? exitCodes.badTarget : null;
}
