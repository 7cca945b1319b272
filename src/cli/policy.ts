import type { Persistence } from "../net/fault.ts";
import { type Policy, type ProjectPolicy, restFactor } from "../watch/policy.ts";
import { type Options, wantsOnlyLine, wantsScreen } from "./options.ts";
import { version } from "./program.ts";

const forever = Number.POSITIVE_INFINITY;

function byPersistence(passing: number, doubtful: number, lasting: number): Record<Persistence, number> {
  return { passing, doubtful, lasting };
}

export function policyOf(options: Options, cacheDirectory: string | null): Policy {
  const { format, once, stay, wait, interval, log, all, noCache, demo } = options;
  const isLine = wantsOnlyLine(options);
  const hasSummary = ["tui", "plain", "markdown"].includes(format) || options.summary !== undefined;
  const shortWaits = byPersistence(5000, 2000, 0);
  const usualWaits = once ? shortWaits : { ...shortWaits, passing: 15_000 };
  return {
    readsOnce: once,
    waitsForTargets: wait,
    stays: stay || (all && wantsScreen(options)),
    explains: !isLine,
    patches: isLine || demo || format === "resubmit" ? "none" : format === "patch" ? "all" : "watched",
    submissions: format === "resubmit" ? "all" : hasSummary && !demo ? "few" : "none",
    configPath: options.config,
    specPath: options.spec,
    prefersApi: isLine,
    builderTail: isLine ? { overBytes: 600_000, otherwise: "skip" } : undefined,
    streamsLogs: log && format === "plain",
    hasScreen: wantsScreen(options),
    project: isLine ? statusLinePolicy(options) : projectPolicy(options),
    maxSearchRequests: isLine ? 5 : null,
    cache: cacheDirectory && !noCache && !demo ? { directory: cacheDirectory, version } : null,
    intervalMs: interval && interval * 1000,
    patience: {
      firstContactMs: wait ? byPersistence(forever, forever, forever) : usualWaits,
      firstReadMs: shortWaits,
      deletedBuildMs: 2 * 60_000,
      deletedFileMs: wait ? forever : 3000,
      firstLineMs: 1000,
      glimpseMs: 300,
      quietFileMs: 10 * 60_000,
      growthMs: 30_000,
      quietPipeMs: once ? 0 : 5000,
      mockStartMs: 30_000,
      apiVerdictMs: 60_000,
      lastReadMs: 15_000,
      freshLogMs: 3000,
      lookupMs: 5000,
      // History may delay an exit by at most 10 s. The other 2 s are left for the review that notices this limit.
      historyMs: 8000,
    },
  };
}

function projectPolicy({ all, once, notify, onDone }: Options): ProjectPolicy {
  return {
    coverage: all ? "whole-table" : "current-builds",
    followsOvertaken: !all || notify || !!onDone,
    maxInquiries: once ? forever : 20,
    maxFullWatches: 20,
    alwaysNeedsTable: true,
    sharedTableMs: null,
  };
}

/** A status bar runs the command all day, so each run keeps within eight requests. */
function statusLinePolicy(options: Options): ProjectPolicy {
  const { all, interval } = options;
  // With `--all`, a table from another process may be a minute old. Without it, a table is reused only during the rest
  // that the server gets after each fetch.
  const sharedTableMs = (tookMs: number): number =>
    Math.min(60_000, interval ? interval * 1000 : all ? forever : restFactor * tookMs);
  return { ...projectPolicy(options), maxInquiries: 4, maxFullWatches: 1, alwaysNeedsTable: all, sharedTableMs };
}
