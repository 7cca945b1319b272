import { rmSync, utimesSync } from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { Cursor } from "../../src/follow/cursor.ts";
import { JsonReporter } from "../../src/report/json-reporter.ts";
import { startCopr } from "../support/copr.ts";
import { expectRefusal, run, runJson, startJson } from "../support/fast.ts";
import { backend, builder, makeTask } from "../support/logs.ts";
import { Results } from "../support/results.ts";
import { scratchDirectory, scratchFile } from "../support/scratch.ts";

const task = makeTask();

test("a local log that is deleted ends the watch, which says why", async () => {
  const results = new Results().start();
  const watch = await startJson([results.path]);
  await watch.reaches({ stage: "%build" });
  rmSync(results.path, { recursive: true });
  await watch.exited;
  expectRefusal(watch, results.path, /deleted.*backend\.log/);
});

test("with --wait it may come back", async () => {
  const results = new Results().start();
  const watch = await startJson(["--wait", results.path]);
  await watch.reaches({ stage: "%build" });
  results.prune();
  await watch.waits(30);
  results.start().succeed();
  expect(await watch.exited).toBe(0);
});

test.each([
  ["on disk", async () => new Results(), "path"],
  ["on a server", async () => (await startCopr()).addResults(), "url"],
] as const)("an old, empty backend.log %s ends the watch, even beside a good builder log", async (_, make, place) => {
  const results = await make();
  results.backendLog.write("");
  results.builderLog.write(builder.succeeded(task));
  utimesSync(results.backendLog.path, 1e9, 1e9);
  expectRefusal(await run([results[place]]), /empty.*backend\.log/);
});

test.each(["notes.txt", "builder-live.log"])("a status line refuses a large %s that is no log", async (name) => {
  const watch = await run(["--format", "line", scratchFile(name, "Lorem ipsum dolor sit amet.\n".repeat(40_000))]);
  expectRefusal(watch, "not a Copr log");
  expect(watch.stdout).toMatch(/ \?\n$/);
});

test("a status line still finds a large log below much other text", async () => {
  const log = "Lorem ipsum.\n".repeat(2000) + builder.untilBuild(task) + builder.ninja(1, 10_000, 20_000);
  expect((await run(["--format", "line", scratchFile("saved.txt", log)])).stdout).toContain("%build 50%");
});

test.each([
  ["100%", "100%"],
  ["a%zz", "a%zz"],
  ["a b%", "a%20b%25"],
])("the directory %s is found as file://…/%s", async (name, spelled) => {
  const root = scratchDirectory();
  scratchFile(`${name}/backend.log`, backend.render(backend.succeeded(task)), root);
  expect((await run([`file://${root}/${spelled}/backend.log`])).code).toBe(0);
});

test.each(["%00", "%2F", "%"])("a file:// URL with %s that names nothing is a missing file", async (part) => {
  expectRefusal(await run([`file://${scratchDirectory()}/a${part}b.log`]), "no such file");
});

test("a glob that cannot be used is one short line", async () => {
  const watch = await run(["-r", "x".repeat(70_000), new Results().start().succeed().path]);
  expectRefusal(watch, "--chroot", "too long");
  expect(watch.stderr.length).toBeLessThan(200);
});

test.each(["update", "finish"] as const)("a bug in a reporter's %s is one line and exit 1", async (method) => {
  const bug = vi.spyOn(JsonReporter.prototype, method).mockImplementation(() => {
    throw new TypeError("a staged bug");
  });
  onTestFinished(() => bug.mockRestore());
  expectRefusal(await runJson([new Results().start().succeed().path]), "internal error: a staged bug");
});

test("a bug in a follower is not retried as a fault of the network", async () => {
  const bug = vi.spyOn(Cursor.prototype, "advance").mockImplementation(() => {
    throw new TypeError("a staged bug");
  });
  onTestFinished(() => bug.mockRestore());
  const copr = await startCopr();
  expectRefusal(await run([copr.addResults().start().url]), "internal error: a staged bug");
  expect(copr.requests).toHaveLength(1);
});
