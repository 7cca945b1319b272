import { expect, onTestFinished, test, vi } from "vitest";
import type { FollowOptions } from "../../src/follow/chunk.ts";
import { urlSource } from "../../src/follow/url/source.ts";
import type { LogPages } from "../../src/model/log-pages.ts";
import { Http } from "../../src/net/http.ts";
import { systemClock } from "../../src/time/clock.ts";
import { startCopr } from "../support/copr.ts";
import { heldBack, openPages, readAll } from "./pages.ts";

const numbered = (from: number, to: number, word = "line") =>
  Array.from({ length: to - from + 1 }, (_, index) => `${word} ${from + index} ${"x".repeat(90)}\n`).join("");
const linesOf = (pages: LogPages) =>
  Array.from({ length: pages.status().lineCount }, (_, index) => `${pages.line(index + 1)}\n`).join("");

async function serve(text: string, quirks = {}) {
  const copr = await startCopr(quirks);
  const log = copr.addResults().builderLog;
  log.write(text);
  const http = new Http("test", systemClock);
  const source = () => urlSource([new URL(log.url), new URL(`${log.url}.gz`)], http, 20);

  /** Follows it as a watch with a screen does. Resolves, once it has caught up, to the way to stop. */
  async function watch(options: Partial<FollowOptions> = {}) {
    const stopper = new AbortController();
    let isCaughtUp = false;
    const following = (async () => {
      for await (const { kind } of source().follow({ ...options, signal: stopper.signal, copy: "keep" }).chunks) {
        isCaughtUp ||= kind === "caught-up" || kind === "end";
      }
    })();
    const stop = () => {
      stopper.abort();
      return following;
    };
    onTestFinished(stop);
    await expect.poll(() => isCaughtUp).toBe(true);
    return stop;
  }
  return { copr, log, source, watch };
}

test.each(["the watch", "the viewer"])("a finished log that %s has read opens with no request", async (reader) => {
  const text = numbered(1, 20_000);
  const { copr, log, source, watch } = await serve(text);
  log.compress();
  if (reader === "the watch") await watch();
  else (await readAll(source())).close();
  expect(copr.requestsFor(".gz")).toHaveLength(1);
  copr.requests.length = 0;
  expect(linesOf(await readAll(source())) === text).toBe(true);
  expect(copr.requests).toEqual([]);
});

test("a growing log is downloaded once: by the watch while it follows, and then by the viewer", async () => {
  const { copr, log, source, watch } = await serve(numbered(1, 2000));
  const stop = await watch();
  const pages = await readAll(source());
  log.append(numbered(2001, 4000));
  await expect.poll(() => pages.status().lineCount).toBe(4000);
  await stop();
  // The watch's last request may still be on its way.
  await copr.polled();
  log.append(numbered(4001, 6000));
  await expect.poll(() => pages.status().lineCount).toBe(6000);
  expect(linesOf(pages) === log.read()).toBe(true);
  expect(copr.bytesSent()).toBeLessThan(log.size * 1.05);
});

test.each(["while the watch follows it", "while the viewer does", "while nobody does"])(
  "a log that is rewritten %s is shown as it is now",
  async (when) => {
    const { log, source, watch } = await serve(numbered(1, 2000));
    const stop = await watch();
    if (when !== "while the watch follows it") await stop();
    const early = when === "while nobody does" ? null : await readAll(source());
    const rewritten = numbered(1, 1000) + numbered(1, 500, "again");
    log.write(rewritten);
    const pages = early ?? openPages(source());
    await expect.poll(() => linesOf(pages) === rewritten).toBe(true);
  },
);

test("a log that the watch joined at its tail opens whole", async () => {
  const text = numbered(1, 5000);
  const { source, watch } = await serve(text);
  await watch({ tailOnly: { overBytes: 100_000, otherwise: "read" } });
  expect(linesOf(await readAll(source())) === text).toBe(true);
});

test("the end of a large log comes first, and gets its numbers when the rest has come", async () => {
  const { source, release } = heldBack((await serve(numbered(1, 30_000))).source());
  const pages = openPages(source);
  await expect.poll(() => pages.status().ending).toMatchObject({ firstLine: null });
  expect(pages.line(-1)).toMatch(/^line 30000 /);
  release();
  await expect.poll(() => pages.status().readingShare).toBeNull();
  const { count = 0, firstLine } = pages.status().ending ?? {};
  expect(pages.line(firstLine ?? 0)).toBe(pages.line(-count));
});

test("a server that ignores ranges gives no end first, and the whole log all the same", async () => {
  const { source } = await serve(numbered(1, 30_000), { ignoresRange: true });
  expect((await readAll(source())).status()).toMatchObject({ ending: null, lineCount: 30_000 });
});

test("with no room for a copy the watch goes on, and the viewer says what to do", async () => {
  const { source, watch } = await serve(numbered(1, 100));
  vi.stubEnv("TMPDIR", "/nonexistent");
  onTestFinished(() => void vi.unstubAllEnvs());
  await watch();
  expect((await readAll(source())).status().problem).toContain("set TMPDIR");
});
