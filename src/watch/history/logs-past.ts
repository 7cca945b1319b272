import type { ChrootResult } from "../../model/comparison.ts";
import { Fault } from "../../net/fault.ts";
import type { ChrootPlaces } from "../chroot/places.ts";
import { readWholeLog, type WholeLog } from "../log/read-once.ts";
import { resultIn } from "./finished-logs.ts";
import type { FindPast } from "./histories.ts";

/** Compares with the log or directory that `--against` names. That may be a pipe, so one read serves all failures. */
export function logsPast(places: ChrootPlaces): FindPast {
  let outcome: Promise<ChrootResult> | undefined;
  async function read(signal: AbortSignal): Promise<ChrootResult> {
    const logs = await readAll(places, signal);
    if (logs.length === 0) throw new Fault("--against holds no log", "Name a build, a log or a directory.", "lasting");
    const found = resultIn(logs, null, null);
    if (found.isGood || found.failure || found.buildroot) return found;
    throw new Fault("the other log has no result and lists no packages", "Name a finished build.", "lasting");
  }
  return async function* (_, signal) {
    outcome ??= read(signal).catch((error: unknown) => {
      outcome = undefined;
      throw error;
    });
    const reference = await outcome;
    // A build that was canceled, or a log that stops short, still tells its buildroot.
    yield { previous: reference.isGood || reference.failure ? reference : null, reference };
  };
}

/** Mock's own logs count only where Copr's are not there. */
async function readAll({ logs }: ChrootPlaces, signal: AbortSignal): Promise<WholeLog[]> {
  const found: WholeLog[] = [];
  for (const { role, source } of logs) {
    if (role === "mock-build" && found.length > 0) break;
    const log = await readWholeLog(source, { signal });
    if (log?.digests.length) found.push(log);
  }
  return found;
}
