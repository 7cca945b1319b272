import type { BuildTarget } from "../../copr/targets.ts";
import type { Chunk, LogSource } from "../../follow/chunk.ts";
import { pipeSource } from "../../follow/pipe.ts";
import { Spool, spoolSource } from "../../follow/spool.ts";
import { nameOfInput } from "../../text/words.ts";
import type { ChrootWatch } from "../chroot/chroot-watch.ts";
import { lonePlace } from "../chroot/places.ts";
import type { FindPast } from "../history/histories.ts";
import type { Services } from "../services.ts";
import type { Filters } from "./filters.ts";
import { LogsWatch } from "./logs.ts";
import { SubmittedBuilds } from "./submitted-builds.ts";
import type { TargetStatus, TargetWatch } from "./target-watch.ts";

export interface PipeAddress {
  /** The pipe's path, or `-` for standard input. */
  readonly path: string;
  readonly stream: AsyncIterable<Buffer>;
  readonly past: FindPast | undefined;
  readonly onBuild: (target: BuildTarget) => void;
}

/** A pipe holds a log, or the output of `copr-cli build` or Packit, whose builds are then watched as if typed. */
export class PipeWatch implements TargetWatch {
  readonly #name: string;
  readonly #logs: LogsWatch;
  readonly #submitted: SubmittedBuilds;
  #isClosed = false;

  constructor({ path, stream, past, onBuild }: PipeAddress, filters: Filters, services: Services) {
    const { clock, policy } = services;
    const pipe = pipeSource(path, stream, clock);
    const spool = policy.hasScreen ? new Spool() : null;
    const tapped: LogSource = {
      ...pipe,
      follow: (options) => ({ chunks: this.#tap(pipe.follow(options).chunks, spool), hurry() {} }),
    };
    const copy = spool && spoolSource(path, spool, () => ({ bytes: spool.size, isOver: this.#isClosed }), clock);
    this.#name = nameOfInput(path);
    this.#submitted = new SubmittedBuilds(onBuild);
    const places = lonePlace(tapped, copy ?? undefined);
    this.#logs = new LogsWatch({ name: this.#name, key: path, places, past }, filters, services);
  }

  get chroots(): readonly ChrootWatch[] {
    return this.#logs.chroots;
  }

  get size(): number {
    return this.#namesOnlyBuilds ? 0 : 1;
  }

  review(isOneOfMany: boolean): void {
    this.#logs.review(isOneOfMany);
  }

  status(): TargetStatus {
    const { observation } = this.#logs.chroot.plan;
    const status = this.#logs.status();
    const isDone = status.isDone;
    const mayBringMore = this.#submitted.hasBuilds && !isDone ? `waiting for ${this.#name} to close` : undefined;
    const failure = this.#isClosed ? this.#submitted.failedSubmission : null;
    if (!this.#namesOnlyBuilds) {
      const hasPipedBuild = !this.#isClosed && !isDone && observation.builder?.log.isLocal;
      // The command's own error is more useful than the complaint that its output is not a log.
      const errors = !failure
        ? status.errors
        : status.builds
          ? (status.errors ?? [`${this.#name}: ${failure}`])
          : [`${this.#name}: it holds neither a log nor a build, and ${failure}`];
      return { ...status, errors, mayBringMore, hasPipedBuild };
    }
    // Input that is not a log is refused once there is too much of it, and the rest of the pipe then stays unread.
    const errors = this.#isClosed ? (failure ? [`${this.#name}: ${failure}`] : []) : status.errors;
    return { errors, mayBringMore, isReady: this.#logs.chroot.plan.progress.kind !== "first-read", isDone };
  }

  stop(): void {
    this.#logs.stop();
  }

  get #namesOnlyBuilds(): boolean {
    return this.#submitted.hasBuilds && this.#logs.chroot.plan.trust.believed.length === 0;
  }

  async *#tap(chunks: AsyncIterable<Chunk>, spool: Spool | null): AsyncGenerator<Chunk> {
    for await (const chunk of chunks) {
      if (chunk.kind === "data") {
        spool?.append(chunk.bytes);
        this.#submitted.push(chunk.bytes);
      } else if (chunk.kind === "end") {
        this.#isClosed = true;
        this.#submitted.end();
      }
      yield chunk;
    }
  }
}
