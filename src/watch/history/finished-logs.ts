import type { ChrootResult } from "../../model/comparison.ts";
import { failureOf } from "../../model/explain.ts";
import { rootLogTells } from "../../model/mock-results.ts";
import { type ApiStatus, identityOf, type Observation, observeDigest } from "../../model/observation.ts";
import { stateOf } from "../../model/verdict.ts";
import { isGood } from "../../model/vocabulary.ts";
import type { WholeLog } from "../log/read-once.ts";

/** Makes the observation of a finished chroot from these logs alone. */
export function observeFinished(logs: readonly WholeLog[], api: ApiStatus | null): Observation {
  const seen = logs.flatMap((log) => {
    const digest = log.digests.at(-1);
    return digest ? { account: log.account, ...observeDigest(digest, log.location) } : [];
  });
  // Two builder logs are mock's `build.log` and `root.log`.
  const [first, root] = seen.filter(({ builder }) => builder);
  const builderLog = root?.builder && rootLogTells(first?.builder?.log, root.builder.log) ? root : first;
  return {
    ...observeDigest({ backend: null, builder: null }, ""),
    api,
    backend: seen.find(({ backend }) => backend)?.backend ?? null,
    builder: builderLog?.builder ?? null,
    explainBuilder: () => builderLog?.explainBuilder() ?? builderLog?.account ?? null,
    resultsUrl: api?.resultsUrl ?? null,
  };
}

/** The result of a finished chroot, for a comparison. `url` is the build's page. */
export function resultIn(logs: readonly WholeLog[], api: ApiStatus | null, url: string | null): ChrootResult {
  const observation = observeFinished(logs, api);
  const state = stateOf(observation);
  return {
    buildId: identityOf(observation).id ?? null,
    url,
    isGood: isGood(state),
    failure: state === "failed" ? failureOf(observation) : null,
    buildroot: logs.map(({ digests }) => digests.at(-1)?.builder?.buildroot).find(Boolean) ?? null,
  };
}
