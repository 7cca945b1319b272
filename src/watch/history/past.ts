import { CoprApi } from "../../copr/api.ts";
import { NotFound } from "../../copr/not-found.ts";
import { type EarlierBuilds, isGoodChroot } from "../../copr/previous.ts";
import type { ApiChroot } from "../../copr/schemas.ts";
import { buildPageUrl } from "../../copr/targets.ts";
import type { Outcome, Past } from "../../model/comparison.ts";
import type { Services } from "../services.ts";
import { Archive } from "./archive.ts";
import { outcomeIn } from "./finished-logs.ts";
import type { FindPast } from "./histories.ts";

interface Known {
  readonly outcome: Outcome;
  readonly resultsUrl: string | null;
}

/** A package's earlier builds. */
export function earlierPast(earlier: EarlierBuilds, instance: URL, services: Services): FindPast {
  return async function* (name, signal) {
    const results: Known[] = [];
    for await (const { build, chroot } of earlier.results(name ?? "")) {
      results.push(knownOf(instance, build.id, chroot));
      if (isGoodChroot(chroot)) break;
    }
    yield* withLogs(
      results[0],
      results.find(({ outcome }) => outcome.isGood),
      signal,
      services,
    );
  };
}

/** The build that `--against` names: its chroot of the same name, or else its only one. */
export function buildPast(instance: URL, id: number, services: Services): FindPast {
  return async function* (name, signal) {
    const chroots = await new CoprApi(instance, services.http, signal).chroots(id);
    const chroot = chroots.find((each) => each.name === name) ?? (chroots.length === 1 ? chroots[0] : undefined);
    if (!chroot || !(isGoodChroot(chroot) || chroot.state === "failed")) {
      throw new NotFound(`build ${id} has no result in ${name ?? "just one chroot"}`, "Name another build.", "lasting");
    }
    const known = knownOf(instance, id, chroot);
    yield* withLogs(known, known, signal, services);
  };
}

function knownOf(instance: URL, buildId: number, chroot: ApiChroot): Known {
  const url = buildPageUrl(instance, buildId);
  const outcome = { buildId, url, isGood: isGoodChroot(chroot), failure: null, buildroot: null };
  return { outcome, resultsUrl: chroot.result_url };
}

/** What the API says is worth showing before the logs have been read, which may take longer than anyone waits. */
async function* withLogs(
  previous: Known | undefined,
  reference: Known | undefined,
  signal: AbortSignal,
  services: Services,
): AsyncGenerator<Past> {
  yield { previous: previous?.outcome ?? null, reference: reference?.outcome ?? null, isRough: true };
  const archive = new Archive(services);
  const read = async (known: Known | undefined): Promise<Outcome | null> => {
    if (!known?.resultsUrl) return known?.outcome ?? null;
    const query = { key: known.resultsUrl, need: known.outcome.isGood ? "buildroot" : "cause" } as const;
    const { logs } = archive.cached(query) ?? (await archive.fetch(query, known.resultsUrl, { signal }));
    return outcomeIn(logs, known.outcome);
  };
  const [first, second] = await Promise.all([read(previous), reference === previous ? undefined : read(reference)]);
  yield { previous: first, reference: second === undefined ? first : second };
}
