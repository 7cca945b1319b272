import { CoprApi } from "../../../copr/api.ts";
import { withNearestProject } from "../../../copr/nearest.ts";
import { NotFound } from "../../../copr/not-found.ts";
import { otherReading, type ProjectTarget, projectPageUrl } from "../../../copr/targets.ts";
import type { Against } from "../../../model/history.ts";
import type { SavedProject } from "../../../model/rebuild/saved.ts";
import type { PollOutcome } from "../../../net/poller.ts";
import { ApiPoll } from "../../api-poll.ts";
import type { ChrootWatch } from "../../chroot/chroot-watch.ts";
import { describeProblem } from "../../problem.ts";
import type { Services } from "../../services.ts";
import type { Filters } from "../filters.ts";
import type { TargetStatus, TargetWatch } from "../target-watch.ts";
import type { Coverage } from "./coverage/coverage.ts";
import { CurrentBuilds } from "./coverage/current-builds.ts";
import { WholeTable } from "./coverage/whole-table.ts";
import type { Survey } from "./fetch/survey.ts";
import { type ProjectApi, Surveyor } from "./fetch/surveyor.ts";
import { Answers } from "./reading/answers.ts";
import { buildsOnScreen, chooseOnScreen, idsOf } from "./reading/on-screen.ts";
import { Reader } from "./reading/reader.ts";
import { describeFollowed } from "./rows/followed.ts";
import { describeTable, noTable } from "./rows/table.ts";
import { markerOf } from "./rows/waits.ts";

export interface ProjectAddress {
  readonly instance: URL;
  readonly target: ProjectTarget;
}

/** The watched project as it stands in a file that was saved from `--json`. */
export interface SavedSide {
  readonly fileName: string;
  readonly saved: SavedProject;
}

/** Watches a project of any size, in four steps that each feed the next: fetch, coverage, rows and reading. */
export class ProjectWatch implements TargetWatch {
  readonly #project: ProjectApi;
  readonly #control: ProjectApi | null;
  readonly #saved: SavedProject | null;
  readonly #against: Against | null;
  readonly #answers: Answers;
  readonly #filters: Filters;
  readonly #services: Services;
  readonly #poll: ApiPoll;
  readonly #surveyor: Surveyor;
  readonly #coverage: Coverage;
  readonly #reader: Reader;
  readonly #coversAll: boolean;
  #survey: Survey | null = null;
  #table = noTable;
  #status: TargetStatus | null = null;
  #watchedOnScreen: readonly number[] = [];
  /**
   * Whether all failures are read. If not, a failure that the verdict leaves out is read only while it is on screen.
   */
  #readsAll: boolean;
  #error: string | undefined;

  constructor(
    address: ProjectAddress,
    against: ProjectAddress | SavedSide | null,
    filters: Filters,
    services: Services,
  ) {
    const { policy } = services;
    this.#poll = new ApiPoll(services);
    const { signal } = this.#poll;
    const withApi = ({ instance, target }: ProjectAddress): ProjectApi => ({
      api: new CoprApi(instance, services.http, signal),
      target,
    });
    this.#project = withApi(address);
    const other = policy.explains ? against : null;
    this.#control = other && "target" in other ? withApi(other) : null;
    this.#saved = other && "saved" in other ? other.saved : null;
    this.#against = other && {
      name: "saved" in other ? other.fileName : nameOf(other.target),
      isSaved: "saved" in other,
    };
    this.#answers = new Answers(this.#project.api, services);
    this.#filters = filters;
    this.#services = services;
    this.#coversAll = policy.project.coverage === "whole-table";
    this.#readsAll = this.#coversAll;
    this.#surveyor = new Surveyor(this.#project, this.#control, filters, services);
    this.#coverage = this.#coversAll ? new WholeTable(filters, policy.project) : new CurrentBuilds(filters, policy);
    this.#reader = new Reader({ project: this.#project, control: this.#control, filters, signal }, services);
  }

  get chroots(): readonly ChrootWatch[] {
    return this.#reader.chroots;
  }

  get size(): number {
    return this.#coversAll || this.#coverage.followed.size > 1 ? 2 : Math.max(1, this.chroots.length - 1);
  }

  review(isOneOfMany: boolean): void {
    if (this.#error) return;
    this.#poll.start(() => this.#ask());
    const problem = this.#poll.review();
    if (problem) {
      const { api, target } = this.#project;
      const hint = target.instance ? null : otherReading(nameOf(target));
      this.#error = describeProblem(`${nameOf(target)} at ${api.instance.host}`, problem, hint);
      this.stop();
    } else if (this.#survey) {
      this.#status = this.#update(this.#survey, isOneOfMany);
    }
  }

  status(): TargetStatus {
    const { builds, project, earlierFailures, errors = [] } = this.#status ?? {};
    if (this.#error)
      return { builds, project, earlierFailures, errors: [...errors, this.#error], isReady: true, isDone: true };
    const awaited = this.#poll.asking(`the builds of ${nameOf(this.#project.target)}`);
    return this.#status ?? { awaited, isReady: false, isDone: false };
  }

  stop(): void {
    this.#poll.stop();
    this.#reader.stop();
    this.#answers.stop();
  }

  readAllFailures(projectKey: string): void {
    if (this.#readsAll || projectKey !== this.#status?.project?.key) return;
    this.#readsAll = true;
    this.#services.changed();
  }

  async #ask(): Promise<PollOutcome> {
    const before = this.#survey;
    if (before && (this.#surveyor.isResting || (this.#coverage.needsNoSurvey && !this.#readsAll))) return "quiet";
    const survey = await this.#surveyor.fetch().catch(async (error: unknown) => {
      const { explains, waitsForTargets } = this.#services.policy;
      const mayBeMistyped = error instanceof NotFound && !before && explains && !waitsForTargets;
      throw mayBeMistyped ? await withNearestProject(error, this.#project.api, this.#project.target) : error;
    });
    this.#survey = survey;
    this.#coverage.take(survey);
    const ids = new Set(survey.rows.flatMap(({ cells }) => cells.map(({ buildId }) => buildId)));
    this.#reader.forgetAllBut((id) => ids.has(id) || this.#coverage.followed.has(id));
    const oldRows = new Set(before?.rows);
    return survey.active.length > 0 && survey.rows.some((row) => !oldRows.has(row)) ? "news" : "quiet";
  }

  #update(survey: Survey, isOneOfMany: boolean): TargetStatus {
    const { policy } = this.#services;
    const { api, target } = this.#project;
    const [coverage, reader] = [this.#coverage, this.#reader];
    const onScreen = this.#lookAtScreen();
    const watched = new Set([...coverage.fullyWatched, ...this.#watchedOnScreen]);
    reader.watch(watched, (id) => coverage.followed.has(id), isOneOfMany);

    const rowInputs = {
      survey,
      learned: reader.learned,
      instance: api.instance,
      controlInstance: (this.#control ?? this.#project).api.instance,
      saved: this.#saved,
      target,
      filters: this.#filters,
      explains: policy.explains,
    };
    const table = this.#coversAll || policy.hasScreen ? describeTable(survey, rowInputs) : noTable;
    const followed = new Map([...coverage.followed].map(([id, build]) => [id, describeFollowed(build, rowInputs)]));
    const reads = [
      ...[...followed.values()].flatMap((status) => status.reads ?? []),
      ...table.reads.filter(({ buildId }) => this.#readsAll || onScreen.has(buildId)),
    ];
    reader.read(reads, onScreen);
    this.#table = table;

    const { overtaken, ...concluded } = coverage.conclude({ table, followed });
    const marker = markerOf(survey, this.#answers.facts);
    const [rows, builds] = [marker.rows(table.rows), concluded.builds && marker.builds(concluded.builds)];
    const isAnswered = this.#answers.review(marker.questions);
    const status = {
      ...concluded,
      builds,
      isReady: concluded.isReady && isAnswered,
      isDone: concluded.isDone && isAnswered,
    };
    const url = projectPageUrl(api.instance, target);
    const project = {
      key: url,
      name: nameOf(target),
      url,
      coversAll: this.#coversAll,
      rows,
      chrootNames: table.chrootNames,
      overtaken,
      leftOut: coverage.leftOut,
      unread: new Set(reads.map(({ key }) => key)).size,
      against: this.#against,
      updatedAt: survey.at,
      trouble: this.#poll.warning,
    };
    // Filters that match nothing are an error, which is no use waiting for.
    const staysOn = policy.stays && (status.builds?.length ?? 0) > 0;
    if (!coverage.isEmpty) return { ...status, project, isDone: status.isDone && !staysOn };
    if (!policy.stays && !policy.waitsForTargets)
      return { errors: [noBuilds(target, survey)], isReady: true, isDone: true };
    return { project, awaited: `waiting for a build in ${project.name}`, isReady: true, isDone: false };
  }

  /** Returns the ids of the builds on screen. While the user scrolls, a build that has a full watch keeps it. */
  #lookAtScreen(): Set<number> {
    const screen = this.#services.onScreen();
    const builds = screen ? buildsOnScreen(this.#table.builds, screen) : [];
    const chosen = screen ? idsOf(chooseOnScreen(builds, screen, this.#services.clock.now())) : [];
    const ids = new Set(idsOf(builds));
    this.#watchedOnScreen = chosen.length > 0 ? chosen : this.#watchedOnScreen.filter((id) => ids.has(id));
    return ids;
  }
}

function nameOf({ owner, directory }: ProjectTarget): string {
  return `${owner}/${directory}`;
}

function noBuilds(target: ProjectTarget, { listed }: Survey): string {
  const where = listed.length > 0 ? "in its enabled chroots" : "there";
  const message = `no builds${target.package ? ` of ${target.package}` : ""} ${where}`;
  return describeProblem(nameOf(target), { message, advice: "Check the name, or add --stay to wait for one." });
}
