import { renameSync, utimesSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { startCopr } from "../support/copr.ts";
import { expectRefusal, run, runJson, startJson } from "../support/fast.ts";
import { backend, builder, makeTask } from "../support/logs.ts";
import { Results } from "../support/results.ts";
import { scratchDirectory, scratchFile } from "../support/scratch.ts";

const task = makeTask();
const otherChroot = makeTask({ chroot: "epel-10-s390x" });
const olderBuild = makeTask({ id: task.id - 1 });
const hourAgo = Date.now() - 3600_000;
const olderSuccess = backend.render(backend.succeeded(olderBuild), hourAgo);

describe("several tasks in one input", () => {
  const failedFirst = backend.render(backend.failed(otherChroot)) + backend.render(backend.succeeded(task));

  test.each([
    ["a file", () => runJson([scratchFile("all.log", failedFirst)])],
    ["a gzip", () => runJson([scratchFile("all.log.gz", gzipSync(failedFirst))])],
    ["a pipe", () => runJson([], { input: failedFirst })],
  ])("a failed chroot counts although a good one follows it in %s", async (_, watchIt) => {
    const watch = await watchIt();
    expect(watch.states).toEqual({ [otherChroot.chroot]: "failed", [task.chroot]: "succeeded" });
    expect(watch.code).toBe(4);
  });

  test("the cause in an earlier builder log has its line in the whole input", async () => {
    const log = builder.succeeded(olderBuild) + builder.failed(otherChroot) + builder.succeeded(task);
    const watch = await runJson([scratchFile("all.log", log)]);
    const chroots = watch.snapshot?.builds.flatMap((build) => build.chroots);
    expect(chroots?.map(({ failure }) => failure?.line)).toEqual([
      undefined,
      builder.lineOf(log, builder.compileCause),
      undefined,
    ]);
    expect(watch.code).toBe(4);
  });

  test("an unfinished one is no success", async () => {
    const input = backend.render(backend.untilBuilding(otherChroot)) + backend.render(backend.succeeded(task));
    expect((await runJson([], { input })).code).toBe(8);
  });

  test("a filter picks among them", async () => {
    expect((await runJson(["-r", task.chroot], { input: failedFirst })).code).toBe(0);
  });

  test("a success on an open pipe waits a moment for the next log", async () => {
    const watch = await startJson([]);
    watch.streams.stdin.write(builder.succeeded(task));
    await watch.waits(3);
    watch.streams.stdin.end(builder.failed(otherChroot));
    expect(await watch.exited).toBe(4);
  });

  test("and then ends the watch, as under tail -f", async () => {
    const watch = await startJson([]);
    watch.streams.stdin.write(builder.succeeded(task));
    expect(await watch.exited).toBe(0);
  });
});

describe("another build's success", () => {
  test.each<[string, (results: Results) => void]>([
    [
      "is moved over the log",
      ({ backendLog, path }) => renameSync(scratchFile("next", olderSuccess, path), backendLog.path),
    ],
    ["is written into the log", ({ backendLog }) => backendLog.write(olderSuccess)],
    [
      "lies gzipped beside a log that goes",
      ({ backendLog }) => {
        writeFileSync(`${backendLog.path}.gz`, gzipSync(olderSuccess));
        renameSync(backendLog.path, `${backendLog.path}.moved`);
      },
    ],
  ])("%s", async (_, swap) => {
    const results = new Results().start();
    const watch = await startJson([results.path]);
    await watch.reaches({ stage: "%build" });
    swap(results);
    await watch.exited;
    expectRefusal(watch, /another build \(9000122/);
    expect(watch.build).toMatchObject({ id: task.id, state: "running" });
  });

  test("takes the place of a backend.log that has not named its build yet", async () => {
    const path = scratchFile("backend.log", backend.render([backend.info("Marking build as starting")]));
    const watch = await startJson([path]);
    await watch.reaches({ phase: "starting" });
    writeFileSync(path, olderSuccess);
    expect(await watch.exited).toBe(1);
  });

  test.each(["", "backend.log", "builder-live.log"])(
    "lies gzipped beside the builder log, and DIR/%s is watched",
    async (name) => {
      const directory = scratchDirectory();
      scratchFile("backend.log.gz", gzipSync(olderSuccess), directory);
      scratchFile("builder-live.log", builder.failed(task), directory);
      const watch = await runJson([`${directory}/${name}`]);
      expect(watch.build).toMatchObject({ id: task.id, state: "failed" });
      expect(watch.chroot()?.warnings).toEqual([expect.stringContaining("9000122")]);
    },
  );
});

test("a mistyped -r is an error, although a good log that names no chroot passes it", async () => {
  const build = (await startCopr()).addBuild().start();
  build.chroot().fail();
  const nameless = scratchFile("good.log", builder.succeeded(task).slice(builder.header(task).length));
  expect((await run([nameless])).code).toBe(0);
  expectRefusal(await run(["-r", "typo", build.pageUrl, nameless]), "typo", task.chroot);
});

test("a log that ends at rpmbuild's error in %files is failed, old or fresh, plain or gzipped", async () => {
  const log =
    builder.untilBuild(task) +
    builder.lines(
      "Processing files: hello-2.4.1-1.fc43.x86_64",
      "error: File not found: /builddir/build/BUILD/BUILDROOT/usr/bin/hello",
    );
  const old = scratchFile("old.log", log);
  utimesSync(old, 1e9, 1e9);
  const paths = [old, scratchFile("fresh.log", log), scratchFile("any.gz", gzipSync(log))];
  const watches = await Promise.all([...paths.map((path) => runJson(["--once", path])), runJson([], { input: log })]);
  expect(watches.map(({ code }) => code)).toEqual([4, 4, 4, 4]);
});

describe.each(["%prep", "%check"] as const)("what %s prints", (section) => {
  const start = builder
    .untilBuild(task)
    .replace(/Executing\(%build\).*/s, section === "%prep" ? "" : builder.section(section));
  const rest = builder.lines("+ exit 0") + (section === "%prep" ? builder.section("%build") : "");

  test.each([
    ["RPMResults finished", builder.lines("RPMResults finished")],
    ["Copr build error", builder.lines("Copr build error: Build failed")],
    ["the timeout line", builder.lines(" !! Copr timeout => sending INT")],
    ["a good log", builder.succeeded(olderBuild)],
    ["a failed log", builder.failed(olderBuild)],
  ])("is no ending, even with a pause after it: %s", async (_, output) => {
    const { builderLog } = new Results();
    builderLog.write(`${start}+ cat other.log\n${output}`);
    const watch = await startJson([builderLog.path]);
    await watch.waits(20);
    expect(watch.build).toMatchObject({ id: task.id, state: "running" });
    builderLog.append(rest + builder.files(task) + builder.success(task));
    expect(await watch.exited).toBe(0);
  });
});
