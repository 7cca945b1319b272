import { CoprApi } from "../../copr/api.ts";
import { NotFound } from "../../copr/not-found.ts";
import { type EarlierBuilds, isGoodChroot } from "../../copr/previous.ts";
import { statusOf } from "../../copr/statuses.ts";
import { buildPageUrl } from "../../copr/targets.ts";
import type { ChrootResult, Past } from "../../model/comparison.ts";
import type { ApiStatus } from "../../model/observation.ts";
import type { WholeLog } from "../log/read-once.ts";
import type { Services } from "../services.ts";
import { Archive } from "./archive.ts";
import { resultIn } from "./finished-logs.ts";
import type { FindPast } from "./histories.ts";

/** Compares a failure with the earlier builds of its package. */
export function earlierPast(earlier: EarlierBuilds, instance: URL, services: Services): FindPast {
  return async function* (name, signal) {
    const results: ApiStatus[] = [];
    for await (const { build, chroot } of earlier.results(name ?? "")) {
      results.push(statusOf(chroot, build));
      if (isGoodChroot(chroot)) break;
    }
    const lastGood = results.find(({ state }) => state !== "failed");
    yield* withLogs(results[0], lastGood, { instance, signal, services });
  };
}

/** Compares with the build that `--against` names: with its chroot of the same name, or else with its only one. */
export function buildPast(instance: URL, id: number, services: Services): FindPast {
  return async function* (name, signal) {
    const chroots = await new CoprApi(instance, services.http, signal).chroots(id);
    const chroot = chroots.find((each) => each.name === name) ?? (chroots.length === 1 ? chroots[0] : undefined);
    if (!chroot || !(isGoodChroot(chroot) || chroot.state === "failed")) {
      throw new NotFound(`build ${id} has no result in ${name ?? "just one chroot"}`, "Name another build.", "lasting");
    }
    const status = { ...statusOf(chroot), identity: { id, chroot: chroot.name } };
    yield* withLogs(status, status, { instance, signal, services });
  };
}

/** Yields what the API says at once, and again with the logs, which may take longer to read than anyone waits. */
async function* withLogs(
  previous: ApiStatus | undefined,
  reference: ApiStatus | undefined,
  { instance, signal, services }: { instance: URL; signal: AbortSignal; services: Services },
): AsyncGenerator<Past> {
  const logs = new Map<ApiStatus, WholeLog[]>();
  const resultOf = (status: ApiStatus | undefined): ChrootResult | null =>
    status ? resultIn(logs.get(status) ?? [], status, buildPageUrl(instance, status.identity.id ?? 0)) : null;
  yield { previous: resultOf(previous), reference: resultOf(reference), isRough: true };
  const archive = new Archive(services);
  const statuses = [...new Set([previous, reference])].filter((status) => status !== undefined);
  await Promise.all(statuses.map(async (status) => logs.set(status, await archive.read(status, { signal }))));
  yield { previous: resultOf(previous), reference: resultOf(reference) };
}
