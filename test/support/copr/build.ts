import { sourceRpm } from "../logs/task.ts";
import { backend, builder, isSource, makeTask, sourceTask, type Task } from "../logs.ts";
import { Results, type Site } from "../results.ts";

export type ApiState =
  | "waiting"
  | "pending"
  | "starting"
  | "running"
  | "importing"
  | "succeeded"
  | "failed"
  | "canceled"
  | "skipped"
  | "forked"
  | "unknown";

export type BuildOptions = Partial<Omit<Task, "chroot">> & {
  readonly chroots?: readonly string[];
  /** Whether the submitter left the chroots open, so that none is listed before the import. */
  readonly listsChrootsLate?: boolean;
  /** Whether it rebuilds a package of the project, whose name is then known before the source build. */
  readonly isPackageKnown?: boolean;
  /** Of an SRPM that was uploaded or linked. The API gives it from the start, unlike the package's name. */
  readonly srpmUrl?: string;
};

const nowSeconds = () => Math.floor(Date.now() / 1000);

/** The source build or one chroot: its state in the API, and its logs. */
export class Job {
  startedOn: number | null = null;
  endedOn: number | null = null;
  hasResultUrl = false;
  /** Its worker succeeded, whatever came of the import afterwards. */
  hasBuilt = false;

  constructor(
    readonly results: Results,
    public state: ApiState,
  ) {}

  /** A worker has taken the job, and has no builder yet. */
  claim(): this {
    this.results.record(backend.starting(this.results.task));
    this.state = "starting";
    this.startedOn = nowSeconds();
    this.hasResultUrl = true;
    return this;
  }

  start(durations: backend.Durations = {}): this {
    if (this.state === "starting") this.results.prune();
    this.results.start(durations);
    this.state = "running";
    this.startedOn = nowSeconds() - Object.values(durations).reduce((sum, seconds) => sum + seconds, 0);
    this.hasResultUrl = true;
    return this;
  }

  succeed(): this {
    this.#started().succeed().compress();
    this.hasBuilt = true;
    return this.end(isSource(this.results.task) ? "importing" : "succeeded");
  }

  fail(cause?: string): this {
    this.#started().fail(cause).compress();
    return this.end("failed");
  }

  /** The builder log ends in a compile error, but the worker ends for a reason of its own. */
  failBecause(ending: (task: Task) => readonly backend.Entry[]): this {
    const { task, builderLog } = this.#started();
    builderLog.append(builder.failureEnding(task));
    this.results.record(ending(task)).compress();
    return this.end("failed");
  }

  /** The worker reports a cancel as a failure: only backend.log tells them apart. */
  cancel(): this {
    this.#started().cancel().compress();
    return this.end("failed");
  }

  /** Copr queues the job again, and the logs of the lost worker go away. */
  reschedule(): this {
    this.results.prune();
    this.state = "pending";
    this.hasResultUrl = false;
    return this;
  }

  /** Changes what the API says, and leaves the logs as they are. */
  end(state: ApiState): this {
    this.state = state;
    this.endedOn = nowSeconds();
    return this;
  }

  /** Ends a job that has run, without writing a log: as after pruning, and cheap enough for thousands. */
  endPruned(state: ApiState): this {
    this.startedOn ??= nowSeconds();
    this.hasResultUrl = true;
    return this.end(state);
  }

  #started(): Results {
    if (!this.hasResultUrl || this.state === "starting") this.start();
    return this.results;
  }
}

/** A build that a test takes from the queue to its end. It begins with its source build pending. */
export class Build {
  readonly task: Task;
  readonly source: Job;
  readonly chroots: readonly Job[];
  submittedOn = nowSeconds();
  isCanceled = false;
  /** What `build/source-build-config` tells of its source. */
  sourceConfig: object = { source_type: "upload", source_dict: { pkg: "x.src.rpm" } };
  isDeleted = false;
  readonly #listsChrootsLate: boolean;
  readonly #isPackageKnown: boolean;
  readonly #submittedSrpmUrl: string | null;
  #origin: Build | null = null;

  constructor(
    readonly site: Site,
    { chroots = [makeTask().chroot], listsChrootsLate = false, isPackageKnown = false, srpmUrl, ...task }: BuildOptions,
  ) {
    this.task = makeTask(task);
    this.source = new Job(new Results(sourceTask(this.task), site, false), "pending");
    this.chroots = chroots.map((chroot) => new Job(new Results({ ...this.task, chroot }, site, false), "waiting"));
    this.#listsChrootsLate = listsChrootsLate;
    this.#isPackageKnown = isPackageKnown;
    this.#submittedSrpmUrl = srpmUrl ?? null;
  }

  get id(): string {
    return String(this.task.id);
  }

  get pageUrl(): string {
    return `${this.site.url}/coprs/build/${this.id}`;
  }

  get hasSources(): boolean {
    return this.source.hasBuilt || ["importing", "succeeded", "forked"].includes(this.source.state);
  }

  get packageName(): string | null {
    return this.hasSources || this.#isPackageKnown || this.#origin ? this.task.package : null;
  }

  get packageVersion(): string | null {
    return this.hasSources || this.#origin ? `${this.task.version}-${this.task.release}` : null;
  }

  get srpmUrl(): string | null {
    if (this.#origin) return this.#origin.srpmUrl;
    return this.hasSources ? this.source.results.url + sourceRpm(this.task) : this.#submittedSrpmUrl;
  }

  get listedChroots(): readonly Job[] {
    return this.#listsChrootsLate && !this.hasSources ? [] : this.chroots;
  }

  get state(): ApiState {
    if (this.isCanceled) return "canceled";
    if (["pending", "starting", "running", "importing", "failed"].includes(this.source.state)) return this.source.state;
    const states = this.listedChroots.map((job) => job.state);
    if (states.length === 0) return "waiting";
    const ranking = ["running", "starting", "pending", "failed", "succeeded", "skipped", "forked"] as const;
    return ranking.find((state) => states.includes(state)) ?? (states.includes("waiting") ? "pending" : "unknown");
  }

  /** The chroot of that name, or else the first. */
  chroot(name?: string): Job {
    const job = this.chroots.find(({ results }) => name === undefined || results.task.chroot === name);
    if (job === undefined) throw new Error(`Build ${this.id} has no chroot ${name}.`);
    return job;
  }

  /** Finishes the source build and the import, which puts the chroots in the queue. */
  import(): this {
    if (this.source.state !== "importing") this.source.succeed();
    this.source.end("succeeded");
    for (const job of this.chroots) if (job.state !== "skipped") job.state = "pending";
    return this;
  }

  /** Gets every chroot as far as %build. */
  start(durations?: backend.Durations): this {
    for (const job of this.import().chroots) job.start(durations);
    return this;
  }

  /** Lets everything that has not ended succeed. */
  succeed(): this {
    if (this.source.state !== "succeeded") this.import();
    for (const job of this.chroots) if (job.endedOn === null) job.succeed();
    return this;
  }

  failSource(): this {
    this.source.fail();
    return this.#endWithSource(this.chroots, "failed");
  }

  /** The source build finds that the package excludes these chroots, by default all. */
  skip(chroots: readonly Job[] = this.chroots): this {
    this.source.succeed();
    return this.#endWithSource(chroots, "skipped");
  }

  /** The import fails for these chroots, by default all. The others go on, in a build that reads `failed`. */
  failImport(chroots: readonly Job[] = this.chroots): this {
    this.import();
    for (const job of [this.source, ...chroots]) job.state = "failed";
    return this;
  }

  /** The backend has answered a cancel: what was queued or running is canceled. */
  cancel(): this {
    this.isCanceled = true;
    for (const job of [this.source, ...this.chroots]) {
      if (job.state === "running") job.cancel();
      else if (!["waiting", "pending"].includes(job.state)) continue;
      job.state = "canceled";
    }
    return this;
  }

  /** The source worker's last report turns it and every chroot `failed`. Only the build itself says `canceled`. */
  cancelDuringSource(): this {
    this.isCanceled = true;
    this.source.cancel();
    return this.#endWithSource(this.chroots, "failed");
  }

  /** A worker takes each chroot just after the cancel, is refused, and leaves it `failed`. */
  cancelBeforeStart(): this {
    this.import().isCanceled = true;
    for (const job of this.chroots) {
      job.results.record(backend.forbidden(job.results.task)).compress();
      job.end("failed").hasResultUrl = true;
    }
    return this;
  }

  /** Makes this a resubmitted upload. It has no source stage, and its chroots are in the queue at once. */
  resubmit(origin: Build): this {
    this.#origin = origin;
    this.source.state = "succeeded";
    for (const job of this.chroots) job.state = "pending";
    return this;
  }

  /** Makes this a resubmission of any other source. It names the first build's SRPM, and yet has a source stage. */
  resubmitWithSource(origin: Build): this {
    this.#origin = origin;
    return this;
  }

  /** Makes this a copy, as when a project is forked. */
  fork(origin: Build): this {
    this.#origin = origin;
    this.source.state = "forked";
    for (const job of this.chroots) job.endPruned("forked");
    return this;
  }

  /** Ends the build without writing a log: as after pruning, and cheap enough for thousands. */
  endPruned(state: ApiState = "succeeded"): this {
    this.source.endPruned("succeeded");
    for (const job of this.chroots) job.endPruned(state);
    return this;
  }

  #endWithSource(chroots: readonly Job[], state: ApiState): this {
    for (const job of chroots) job.end(state).startedOn = this.source.startedOn;
    return this;
  }
}
