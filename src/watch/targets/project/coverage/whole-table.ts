import { isUnfinished } from "../../../../copr/states.ts";
import type { ProjectPolicy } from "../../../policy.ts";
import type { Choices, Filters } from "../../filters.ts";
import type { ActiveBuild, Survey } from "../fetch/survey.ts";
import { type Conclusion, type Coverage, type Described, packageChoices } from "./coverage.ts";

/** With `--all`, the verdict covers the latest build of every package in every chroot. */
export class WholeTable implements Coverage {
  /** The builds that left the table unfinished: those being deleted and, for the hooks, those that were overtaken. */
  readonly followed = new Map<number, ActiveBuild>();
  readonly fullyWatched = [];
  readonly needsNoSurvey = false;
  readonly leftOut = 0;
  isEmpty = true;
  readonly #filters: Filters;
  readonly #policy: ProjectPolicy;
  readonly #errors: string[] = [];
  #choices: Choices = {};

  constructor(filters: Filters, policy: ProjectPolicy) {
    this.#filters = filters;
    this.#policy = policy;
  }

  take(survey: Survey): void {
    for (const build of survey.active) {
      const { id, presence, replaced } = build;
      const isFollowed =
        presence === "listed" ? replaced !== "none" && this.#policy.followsOvertaken : replaced !== "all";
      if (isFollowed) this.followed.set(id, build);
      else this.followed.delete(id);
    }
    this.isEmpty = survey.rows.length === 0 && this.followed.size === 0 && this.#errors.length === 0;
    this.#choices = this.#choicesIn(survey);
  }

  conclude({ table, followed }: Described): Conclusion {
    const isListed = (id: number): boolean => this.followed.get(id)?.presence === "listed";
    const wanted = [...followed].filter(([, { builds }]) => builds);
    const overtaken = wanted.flatMap(([id, { builds = [] }]) => (isListed(id) ? builds : []));
    const [missingId] = wanted.find(([id, { isDone }]) => !isListed(id) && !isDone) ?? [];
    for (const [id, { isDone, errors = [] }] of followed) {
      this.#errors.push(...errors);
      if (isDone) this.followed.delete(id);
    }
    return {
      builds: table.builds,
      overtaken,
      earlierFailures: 0,
      errors: [...this.#errors],
      choices: this.#choices,
      awaited: missingId === undefined ? undefined : `waiting for build ${missingId}, which Copr no longer lists`,
      isReady: table.isReady && wanted.every(([, { isReady }]) => isReady),
      isDone: table.isDone && this.followed.size === 0,
    };
  }

  /** What the filters could match is not known while a source build may still bring a package. */
  #choicesIn(survey: Survey): Choices {
    const filters = this.#filters;
    if (filters.isEmpty || survey.listed.some((build) => isUnfinished(build) && !build.source_package.version))
      return {};
    const rows = survey.rows.filter((row) => row.package && filters.wantsPackage(row.package));
    const chroots = [...new Set(rows.flatMap(({ cells }) => cells.map(({ chroot }) => chroot)))];
    return { packages: packageChoices(survey, filters), chroots };
  }
}
