import { stageOnly } from "../../diagnose/stage-only.ts";
import type { FollowOptions, LogSource } from "../../follow/chunk.ts";
import type { BuilderLog } from "../../model/builder-log.ts";
import type { Services } from "../services.ts";
import { LogContent } from "./content.ts";

/** A log no larger than this arrives soon enough on any link, and needs no glimpse. */
export const glimpsedOverBytes = 128 * 1024;

/** Follows the end of a remote builder log, for as long as another reader is still on its way there. */
export class Glimpse {
  readonly #content: LogContent;
  readonly #stopper = new AbortController();
  /** The log as its last lines show it; `null` until they have come. */
  log: BuilderLog | null = null;

  constructor(source: LogSource) {
    this.#content = new LogContent("builder", source.location, stageOnly);
  }

  tail(count: number): string[] {
    return this.log ? this.#content.tail(count) : [];
  }

  async follow(
    source: LogSource,
    { priority }: Pick<FollowOptions, "priority">,
    { clock, changed }: Services,
  ): Promise<void> {
    const { signal } = this.#stopper;
    const content = this.#content;
    const tailOnly = { overBytes: glimpsedOverBytes, otherwise: "skip" } as const;
    for await (const chunk of source.follow({ signal, priority, tailOnly, isBulky: false }).chunks) {
      if (signal.aborted) return;
      if (chunk.kind === "start") content.begin(chunk);
      else if (chunk.kind === "data") content.push(chunk.bytes);
      else if (chunk.kind === "caught-up") {
        content.catchUp(false, clock.now(), source.now());
        this.log = content.describe().builder?.log ?? null;
        changed();
      }
    }
  }

  stop(): void {
    this.#stopper.abort();
  }
}
