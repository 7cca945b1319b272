import type { Persistence } from "../net/fault.ts";
import type { Policy } from "../watch/policy.ts";
import { type Options, wantsScreen } from "./options.ts";
import { version } from "./program.ts";

const forever = Number.POSITIVE_INFINITY;

function byPersistence(passing: number, doubtful: number, lasting: number): Record<Persistence, number> {
  return { passing, doubtful, lasting };
}

export function policyOf(options: Options, cacheDirectory: string | null): Policy {
  const { format, once, stay, wait, interval, log, all, noCache, demo, summary, onDone, notify } = options;
  const briefly = byPersistence(5000, 2000, 0);
  const usually = once ? briefly : { ...briefly, passing: 15_000 };
  return {
    readsOnce: once,
    waitsForTargets: wait,
    stays: stay || (all && wantsScreen(options)),
    isStatusLine: format === "line" && !summary && !onDone,
    streamsLogs: log && format === "plain",
    hasScreen: wantsScreen(options),
    coversAll: all,
    hasHooks: notify || !!onDone,
    cache: cacheDirectory && !noCache && !demo ? { directory: cacheDirectory, version } : null,
    intervalMs: interval && interval * 1000,
    patience: {
      firstContactMs: wait ? byPersistence(forever, forever, forever) : usually,
      firstReadMs: briefly,
      deletedBuildMs: 2 * 60_000,
      deletedFileMs: wait ? forever : 3000,
      firstLineMs: 1000,
      quietFileMs: 10 * 60_000,
      quietPipeMs: once ? 0 : 5000,
      apiVerdictMs: 60_000,
      lastReadMs: 15_000,
      freshLogMs: 3000,
      lookupMs: 5000,
      // With the tick that notices it, this keeps the promise of at most 10 s.
      historyMs: 8000,
    },
  };
}
