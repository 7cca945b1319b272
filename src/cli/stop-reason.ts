import { constants } from "node:os";
import { exitCodes, failsTheWatch } from "../model/exit-code.ts";
import type { Snapshot } from "../model/snapshot.ts";
import type { Options } from "./options.ts";

/** Why the watch stops. */
export type StopReason =
  | { kind: "finished" | "quit" | "timed-out" | "output-closed" }
  | { kind: "signalled"; signal: NodeJS.Signals }
  | { kind: "output-failed"; error: unknown }
  | { kind: "crashed"; error: unknown };

/** Whether the watch has told all that was asked of it. */
export function isFinished(snapshot: Snapshot, { once, failFast }: Options): boolean {
  if (snapshot.isDone || (once && snapshot.isReady)) return true;
  // `--fail-fast` still waits for the failure's cause, history and patch, which take only a moment to read.
  return (
    failFast &&
    snapshot.builds.some(({ chroots }) =>
      chroots.some(
        (chroot) => failsTheWatch(chroot) && chroot.isSettled && !chroot.awaitsHistory && !chroot.awaitsPatch,
      ),
    )
  );
}

/** Returns the exit code of a stop reason that outranks any verdict, or `null` where the verdict decides. */
export function forcedExitCode(stopReason: StopReason | null): number | null {
  if (stopReason?.kind === "signalled") return 128 + constants.signals[stopReason.signal];
  if (stopReason?.kind === "output-closed") return exitCodes.closedOutput;
  if (stopReason?.kind === "output-failed") return exitCodes.badTarget;
  return stopReason?.kind === "crashed" ? exitCodes.internalError : null;
}

/** Classifies a failed write. A reader that has gone, as `head` does, needs no message, but a full disk does. */
export function stopReasonOfWrite(error: NodeJS.ErrnoException): StopReason {
  const isClosed = ["EPIPE", "ECONNRESET", "EIO", "ERR_STREAM_DESTROYED"].includes(error.code ?? "");
  return isClosed ? { kind: "output-closed" } : { kind: "output-failed", error };
}

/**
 * Holds the reason why the watch stops. The first reason counts, except that one with a forced exit code still
 * overrides a verdict that is being printed.
 */
export class StopLatch {
  stopReason: StopReason | null = null;
  #wake = (): void => {};

  readonly end = (stopReason: StopReason): void => {
    if (this.stopReason && (forcedExitCode(stopReason) === null || forcedExitCode(this.stopReason) !== null)) return;
    this.stopReason = stopReason;
    this.#wake();
  };

  readonly crash = (error: unknown): void => this.end({ kind: "crashed", error });

  /** Resolves when a stop reason is next accepted. */
  next(): Promise<void> {
    return new Promise((resolve) => {
      this.#wake = resolve;
    });
  }
}
