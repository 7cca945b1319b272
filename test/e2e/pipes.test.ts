import { expect, test } from "vitest";
import { expectRefusal, run, runJson, startJson } from "../support/command.ts";
import { startCopr } from "../support/copr.ts";
import { backend, builder, makeTask } from "../support/logs.ts";

const task = makeTask();

const coprCliOutput = (...builds: readonly { id: string; pageUrl: string }[]) =>
  builder.lines(
    "Uploading package ./hello-2.4.1-1.src.rpm",
    "Build was added to tools:",
    ...builds.map(({ pageUrl }) => `  ${pageUrl}`),
    `Created builds: ${builds.map(({ id }) => id).join(" ")}`,
  );

test("a log on a pipe is followed as it arrives", async () => {
  const watch = await startJson(["-"]);
  watch.process.stdin.write(builder.untilBuild(task));
  await watch.reaches({ state: "running", stage: "%build" });
  watch.process.stdin.end(builder.ninja(1, 4, 10) + builder.failureEnding(task));
  expect(await watch.exited).toBe(4);
  expect(watch.chroot()?.failure).toMatchObject({ kind: "compile" });
});

test("a pipe needs no target, and its last line no newline", async () => {
  const input = builder.succeeded(task).trimEnd();
  expect((await runJson([], { input })).code).toBe(0);
});

test("a piped log that ends before its verdict exits 8", async () => {
  const watch = await runJson([], { input: backend.render(backend.untilBuilding(task)) });
  expect(watch.chroot()).toMatchObject({ state: "running", phase: "building" });
  expect(watch.code).toBe(8);
});

test.each([
  ["is empty", "", /empty|nothing/i],
  ["is no log", "Error: Login invalid/expired.\n", /not.* log|neither/i],
])("input that %s is an error", async (_, input, cause) => {
  expectRefusal(await run([], { input }), cause);
});

test("the builds that copr-cli --nowait prints are watched after the pipe has closed", async () => {
  const copr = await startCopr();
  const builds = [copr.addBuild().start(), copr.addBuild({ package: "world" }).start()];
  const watch = await startJson([], { input: coprCliOutput(...builds) });
  await expect.poll(() => watch.snapshot?.builds.map((build) => build.state)).toEqual(["running", "running"]);
  for (const build of builds) build.succeed();
  expect(await watch.exited).toBe(0);
});

test("a build that copr-cli prints is watched while copr-cli still runs", async () => {
  const build = (await startCopr()).addBuild().start();
  const watch = await startJson([]);
  watch.process.stdin.write(`${coprCliOutput(build)}Watching build(s): (this may be safely interrupted)\n`);
  await watch.reaches({ name: task.chroot, stage: "%build" });
  build.chroot().fail();
  watch.process.stdin.end(`  09:30:00 Build ${build.id}: failed\n`);
  expect(await watch.exited).toBe(4);
});
