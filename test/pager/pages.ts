import { expect, onTestFinished } from "vitest";
import { diagnose } from "../../src/diagnose/diagnose.ts";
import type { LogSource } from "../../src/follow/chunk.ts";
import { fileSource } from "../../src/follow/file/source.ts";
import type { LogPages, Query } from "../../src/model/log-pages.ts";
import { PagedLog } from "../../src/pager/paged-log.ts";
import { systemClock } from "../../src/time/clock.ts";

export function openPages(source: LogSource): LogPages {
  const pages = new PagedLog(source, diagnose, systemClock, (error) => expect.unreachable(String(error)));
  onTestFinished(() => pages.close());
  return pages;
}

export async function readAll(source: LogSource): Promise<LogPages> {
  const pages = openPages(source);
  await expect.poll(() => pages.status().readingShare).toBeNull();
  return pages;
}

export const readFile = (path: string) => readAll(fileSource([path], systemClock));

export async function searchAll(pages: LogPages, query: Query) {
  const matches = pages.search(query);
  await expect.poll(() => matches.searchedLines).toBe(pages.status().lineCount);
  return matches;
}

/** The source, but a reading of the whole stops after its first bytes until `release` is called. */
export function heldBack(source: LogSource): { source: LogSource; release: () => void } {
  let release = () => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  const follow: LogSource["follow"] = (options) => {
    const follower = source.follow(options);
    async function* chunks() {
      for await (const chunk of follower.chunks) {
        yield chunk;
        if (chunk.kind === "data" && !options.tailOnly) await released;
      }
    }
    return { ...follower, chunks: chunks() };
  };
  return { source: { ...source, follow }, release };
}
