import { buildsIn, CliOutput } from "../copr/cli-output.ts";
import type { BuildTarget } from "../copr/targets.ts";
import type { Chunk, LogSource } from "../follow/chunk.ts";
import { pipeSource } from "../follow/pipe.ts";
import { Spool, spoolSource } from "../follow/spool.ts";
import { LineBlocks, linesOf } from "../text/line-blocks.ts";
import type { ChrootWatch } from "./chroot-watch.ts";
import type { Context, Subject, SubjectStatus } from "./context.ts";
import { LogSubject } from "./log-subject.ts";

/** `copr-cli` prints far less than this before its last build URL. */
const maxListingBytes = 1024 * 1024;

/** A pipe holds either a log, or the output of `copr-cli build`, whose builds are then watched as if typed. */
export class PipeSubject implements Subject {
  readonly #log: LogSubject;
  readonly #onBuild: (target: BuildTarget) => void;
  readonly #cliOutput = new CliOutput();
  readonly #lines = new LineBlocks((block) => this.#readLines(linesOf(block)));
  #text = "";
  #listsBuilds = false;
  #isOver = false;

  constructor(name: string, stream: AsyncIterable<Buffer>, onBuild: (target: BuildTarget) => void, context: Context) {
    const pipe = pipeSource(name, stream);
    const spool = context.options.keepPipes ? new Spool() : null;
    const builder: LogSource = {
      ...pipe,
      follow: (options) => ({ chunks: this.#tap(pipe.follow(options).chunks, spool), hurry() {} }),
    };
    const forViewer = spool ? spoolSource(name, spool, () => ({ bytes: spool.size, isOver: this.#isOver })) : undefined;
    this.#log = new LogSubject(
      name === "-" ? "standard input" : name,
      name,
      { directory: null, builder, primary: "builder", forViewer },
      context,
    );
    this.#onBuild = onBuild;
  }

  get chroots(): readonly ChrootWatch[] {
    return this.#listsBuilds ? [] : this.#log.chroots;
  }

  review(now: number): void {
    if (!this.#listsBuilds) this.#log.review(now);
  }

  status(now: number): SubjectStatus {
    if (!this.#listsBuilds) return this.#log.status(now);
    const isDone = this.#isOver;
    return { isReady: isDone, isDone };
  }

  stop(): void {
    this.#log.stop();
  }

  async *#tap(chunks: AsyncIterable<Chunk>, spool: Spool | null): AsyncGenerator<Chunk> {
    for await (const chunk of chunks) {
      if (chunk.kind === "end") this.#readEnd();
      if (chunk.kind === "data") spool?.append(chunk.bytes);
      yield chunk;
      // The parsers have had the chunk by now, so a URL inside a log is never mistaken for a target.
      if (chunk.kind === "data" && this.#mayListBuilds()) this.#lines.push(chunk.bytes);
    }
  }

  #mayListBuilds(): boolean {
    const log = this.#log.chroot.logs?.primary?.content;
    return !!log && log.kind === null && log.decoder.byteCount <= maxListingBytes;
  }

  #readLines(lines: readonly string[]): void {
    this.#text += `${lines.join("\n")}\n`;
    this.#watch(lines.flatMap((line) => this.#cliOutput.read(line)));
  }

  #readEnd(): void {
    this.#isOver = true;
    if (!this.#mayListBuilds()) return;
    this.#lines.flush();
    if (!this.#listsBuilds) this.#watch(buildsIn(this.#text));
  }

  #watch(builds: readonly BuildTarget[]): void {
    this.#listsBuilds ||= builds.length > 0;
    for (const build of builds) this.#onBuild(build);
  }
}
