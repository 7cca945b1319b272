import { coprRoles, mockRoles } from "../../copr/log-files.ts";
import type { FollowOptions } from "../../follow/chunk.ts";
import type { Buildroot } from "../../model/builder-log.ts";
import type { Outcome } from "../../model/comparison.ts";
import type { Digest } from "../../model/digest.ts";
import { identityOf, type Observation, observeDigest } from "../../model/observation.ts";
import { failureOf, stateOf } from "../../model/verdict.ts";
import type { ChrootPlaces } from "../chroot/places.ts";
import type { NamedRole } from "../log/facts.ts";
import { readWholeLog, type WholeLog } from "../log/read-once.ts";

/** What is wanted of a finished chroot. Most failures are the builder's, and then its log alone tells the `cause`. */
export type Need = "buildroot" | "cause" | "all";

const readingOrder: readonly NamedRole[] = ["lone", ...coprRoles.toReversed(), ...mockRoles.toReversed()];

/** Reads as few of a finished chroot's logs as it takes. Those that are not there are left out. */
export async function readFinished({ logs }: ChrootPlaces, need: Need, options: FollowOptions): Promise<WholeLog[]> {
  const found: WholeLog[] = [];
  for (const role of readingOrder) {
    const source = logs.find((place) => place.role === role)?.source;
    if (role === "mock-root" && found.length > 0) break;
    if (!source || (role === "backend" && need === "buildroot")) continue;
    const log = await readWholeLog(source, options, need === "buildroot" ? hasWholeBuildroot : undefined);
    if (log && log.digests.length > 0) found.push(log);
    if (need === "cause" && log?.digests.at(-1)?.builder?.verdict === "failed") break;
  }
  return found;
}

/** The last round of dynamic BuildRequires comes before these stages, and most of a log after. */
function hasWholeBuildroot({ builder }: Digest): boolean {
  return ["%conf", "%build", "%install", "%check"].includes(builder?.stage ?? "");
}

export function observeFinished(logs: readonly WholeLog[]): Observation {
  const seen = logs.flatMap((log) => {
    const digest = log.digests.at(-1);
    return digest ? { account: log.account, ...observeDigest(digest, log.location) } : [];
  });
  const builders = seen.filter(({ builder }) => builder);
  const teller = builders.find(({ builder }) => builder?.verdict === "failed") ?? builders.at(-1);
  return {
    ...observeDigest({ backend: null, builder: null }, ""),
    backend: seen.find(({ backend }) => backend)?.backend ?? null,
    builder: teller?.builder ?? null,
    explainBuilder: () => teller?.explainBuilder() ?? teller?.account ?? null,
  };
}

function buildrootIn(logs: readonly WholeLog[]): Buildroot | null {
  return logs.map(({ digests }) => digests.at(-1)?.builder?.buildroot).find(Boolean) ?? null;
}

/** `known` is what the API says of it. Without that, the logs decide. */
export function outcomeIn(logs: readonly WholeLog[], known?: Outcome): Outcome {
  const observation = observeFinished(logs);
  const {
    isGood = stateOf(observation) === "succeeded",
    buildId = identityOf(observation).id ?? null,
    url = null,
  } = known ?? {};
  const hasFailed = known ? !isGood && logs.length > 0 : stateOf(observation) === "failed";
  const failure = hasFailed ? failureOf(observation) : null;
  return { buildId, url, isGood, failure, buildroot: buildrootIn(logs) };
}
