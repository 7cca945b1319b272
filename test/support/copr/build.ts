import { type backend, isSource, makeTask, sourceTask, type Task } from "../logs.ts";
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
};

const nowSeconds = () => Math.floor(Date.now() / 1000);

/** The source build or one chroot: its state in the API, and its logs. */
export class Job {
  startedOn: number | null = null;
  endedOn: number | null = null;
  hasResultUrl = false;

  constructor(
    readonly results: Results,
    public state: ApiState,
  ) {}

  start(durations: backend.Durations = {}): this {
    this.results.start(durations);
    this.state = "running";
    this.startedOn = nowSeconds() - Object.values(durations).reduce((sum, seconds) => sum + seconds, 0);
    this.hasResultUrl = true;
    return this;
  }

  succeed(): this {
    this.#started().succeed().compress();
    return this.end(isSource(this.results.task) ? "importing" : "succeeded");
  }

  fail(cause?: string): this {
    this.#started().fail(cause).compress();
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
    this.startedOn = null;
    this.hasResultUrl = false;
    return this;
  }

  /** Changes what the API says, and leaves the logs as they are. */
  end(state: ApiState): this {
    this.state = state;
    this.endedOn = nowSeconds();
    return this;
  }

  #started(): Results {
    if (!this.hasResultUrl) this.start();
    return this.results;
  }
}

/** A build that a test takes from the queue to its end. It begins with its source build pending. */
export class Build {
  readonly task: Task;
  readonly source: Job;
  readonly chroots: readonly Job[];
  readonly submittedOn = nowSeconds();
  isCanceled = false;
  isDeleted = false;
  readonly #listsChrootsLate: boolean;

  constructor(
    readonly site: Site,
    { chroots = [makeTask().chroot], listsChrootsLate = false, ...task }: BuildOptions,
  ) {
    this.task = makeTask(task);
    this.source = new Job(new Results(sourceTask(this.task), site), "pending");
    this.chroots = chroots.map((chroot) => new Job(new Results({ ...this.task, chroot }, site), "waiting"));
    this.#listsChrootsLate = listsChrootsLate;
  }

  get id(): string {
    return String(this.task.id);
  }

  get pageUrl(): string {
    return `${this.site.url}/coprs/build/${this.id}`;
  }

  get hasSources(): boolean {
    return ["importing", "succeeded", "forked"].includes(this.source.state);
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
    for (const job of this.chroots) job.state = "pending";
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
    for (const job of this.chroots) job.end("failed").startedOn = this.source.startedOn;
    return this;
  }
}
