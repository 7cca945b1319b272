import { appendFileSync, existsSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { gzipSync } from "node:zlib";
import { backend, builder, isSource, makeTask, resultsPath, type Task } from "./logs.ts";
import { scratchDirectory } from "./scratch.ts";

/** One log on disk, changed in the ways that Copr's backend changes it. */
export class LogFile {
  constructor(
    readonly path: string,
    readonly url: string,
  ) {}

  get size(): number {
    return statSync(this.path).size;
  }

  read(): string {
    return readFileSync(this.path, "utf8");
  }

  /** Truncates the file and refills it. */
  write(content: string | Buffer): void {
    this.#makeDirectory();
    writeFileSync(this.path, content);
  }

  append(content: string | Buffer): void {
    this.#makeDirectory();
    appendFileSync(this.path, content);
  }

  compress(): void {
    if (!existsSync(this.path)) return;
    writeFileSync(`${this.path}.gz`, gzipSync(readFileSync(this.path), { level: 1 }));
    rmSync(this.path);
  }

  remove(): void {
    for (const path of [this.path, `${this.path}.gz`]) rmSync(path, { force: true });
  }

  #makeDirectory(): void {
    mkdirSync(dirname(this.path), { recursive: true });
  }
}

/** A directory tree and, where a web server offers it, its URL. */
export type Site = { readonly root: string; readonly url: string };

/** The results directory of one chroot, which a test takes through a build step by step. */
export class Results {
  readonly path: string;
  readonly url: string;
  readonly backendLog: LogFile;
  readonly builderLog: LogFile;

  constructor(
    readonly task: Task = makeTask(),
    site: Site = { root: scratchDirectory(), url: "" },
    /** Whether the directory is there before its first log. */
    exists = true,
  ) {
    this.path = site.root + resultsPath(task);
    this.url = `${site.url}${resultsPath(task)}/`;
    this.backendLog = new LogFile(`${this.path}/backend.log`, `${this.url}backend.log`);
    this.builderLog = new LogFile(`${this.path}/builder-live.log`, `${this.url}builder-live.log`);
    if (exists) mkdirSync(this.path, { recursive: true });
  }

  /** Appends to backend.log. The last entry is written at this moment. */
  record(...entries: readonly (readonly backend.Entry[])[]): this {
    this.backendLog.append(backend.render(entries.flat()));
    return this;
  }

  /** Gets as far as step 4 of 10 in %build. */
  start(durations: backend.Durations = {}): this {
    const { task } = this;
    this.record(backend.untilBuilding(task, durations));
    this.builderLog.write(isSource(task) ? builder.header(task) : builder.untilBuild(task) + builder.ninja(1, 4, 10));
    return this;
  }

  succeed(): this {
    const { task } = this;
    if (isSource(task)) this.builderLog.write(builder.succeeded(task));
    else this.builderLog.append(builder.ninja(5, 10, 10) + builder.successEnding(task));
    return this.record(backend.successEnding(task));
  }

  fail(cause = builder.compileCause): this {
    const { task } = this;
    if (isSource(task)) this.builderLog.write(builder.failed(task));
    else this.builderLog.append(builder.failureEnding(task, cause));
    return this.record(backend.failureEnding(task));
  }

  cancel(): this {
    return this.record(backend.cancelEnding(this.task));
  }

  compress(): this {
    this.builderLog.compress();
    this.backendLog.compress();
    return this;
  }

  prune(): this {
    this.builderLog.remove();
    this.backendLog.remove();
    return this;
  }
}
