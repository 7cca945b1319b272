import type { CoprApi } from "../../../copr/api.ts";
import type { ApiBuild } from "../../../copr/schemas.ts";
import type { Cell } from "../../../copr/table.ts";
import type { Policy } from "../../policy.ts";
import { isUnfinished } from "./cells.ts";

/** A status line has a budget of eight requests, and a survey that takes long holds up the screen. */
const maxForStatusLine = 4;
const maxPerSurvey = 20;

/** Asks for the chroots of builds whose cells newer ones have taken, since a build's own state hides a failed chroot. */
export class Inquiry {
  readonly #api: CoprApi;
  readonly #policy: Policy;
  /** When each was last asked for, as a count of surveys. */
  #turns = new Map<number, number>();
  #surveys = 0;

  constructor(api: CoprApi, policy: Policy) {
    this.#api = api;
    this.#policy = policy;
  }

  /** The cells of as many of these builds as can be afforded: the finished first, and the others in turn. */
  async ask(builds: readonly ApiBuild[]): Promise<Map<number, Cell[]>> {
    const { isStatusLine, readsOnce } = this.#policy;
    const turnOf = (build: ApiBuild): number =>
      build.state === "failed" ? -2 : isUnfinished(build) ? (this.#turns.get(build.id) ?? 0) : -1;
    const failed = builds.filter(({ state }) => state === "failed").length;
    const most = isStatusLine ? maxForStatusLine : readsOnce ? builds.length : failed + maxPerSurvey;
    const chosen = builds.toSorted((a, b) => turnOf(a) - turnOf(b)).slice(0, most);
    this.#turns = new Map(builds.map(({ id }) => [id, this.#turns.get(id) ?? 0]));
    this.#surveys++;
    for (const { id } of chosen) this.#turns.set(id, this.#surveys);
    return new Map(await Promise.all(chosen.map(async (build) => [build.id, await this.#cellsOf(build)] as const)));
  }

  async #cellsOf({ id, source_package: { version } }: ApiBuild): Promise<Cell[]> {
    const chroots = await this.#api.chroots(id);
    return chroots.map(({ name, state, result_url }) => ({
      chroot: name,
      word: state,
      buildId: id,
      version,
      resultsUrl: result_url,
      hadWorker: result_url !== null,
    }));
  }
}
