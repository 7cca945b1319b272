import { expect, test } from "vitest";
import { startCopr } from "../support/copr.ts";
import { expectRefusal, run, runJson, startJson } from "../support/fast.ts";
import { builder, makeTask } from "../support/logs.ts";

const submitted = ({ id, pageUrl }: { id: string; pageUrl: string }) =>
  builder.lines(
    "Uploading package ./hello.src.rpm",
    "Build was added to tools:",
    `  ${pageUrl}`,
    `Created builds: ${id}`,
  );

test("a good build on an open pipe is no verdict, and a later run's failure counts", async () => {
  const copr = await startCopr();
  const watch = await startJson([]);
  watch.streams.stdin.write(submitted(copr.addBuild().succeed()));
  await watch.reaches({ state: "succeeded" });
  await watch.waits(30);
  expect(watch).toMatchObject({ code: null, snapshot: { state: "running" } });

  watch.streams.stdin.end(submitted(copr.addBuild({ package: "world" }).failSource()));
  expect(await watch.exited).toBe(4);
  expect(watch.snapshot?.builds.map(({ state }) => state)).toEqual(["succeeded", "failed"]);
});

test("--once on such an open pipe reports, and does not exit 0", async () => {
  const watch = await startJson(["--once"]);
  watch.streams.stdin.write(submitted((await startCopr()).addBuild().succeed()));
  expect(await watch.exited).toBe(8);
  expect(watch.build?.state).toBe("succeeded");
});

test("a run that submitted nothing is an error, although the other run's build is good", async () => {
  const input = `${submitted((await startCopr()).addBuild().succeed())}Error: Login invalid/expired.\n`;
  expectRefusal(await run([], { input }), "standard input", "Login invalid");
});

test("Packit's line is followed as copr-cli's are", async () => {
  const { id, pageUrl } = (await startCopr()).addBuild().failSource();
  expect((await runJson([], { input: `Build id: ${id}, repo url: ${pageUrl}\n` })).code).toBe(4);
});

test("a list of ids is watched", async () => {
  const copr = await startCopr();
  const ids = [copr.addBuild().succeed().id, copr.addBuild().succeed().id];
  expect((await runJson([], { copr, input: ids.join(" ") })).snapshot?.builds).toHaveLength(2);
});

test("a good rpmbuild -bs does not stand for the build that copr-cli then submits", async () => {
  const build = (await startCopr()).addBuild().failSource();
  const input = `Wrote: /home/packager/rpmbuild/SRPMS/hello-2.4.1-1.src.rpm\n${submitted(build)}`;
  expect((await runJson([], { input })).code).toBe(4);
});

test.each([
  ["Copr's", builder.untilBuild(makeTask())],
  ["a local", builder.section("%check")],
])("what %s build's script prints is never taken for copr-cli's output", async (_, start) => {
  const copr = await startCopr();
  expect((await runJson([], { input: start + submitted(copr.addBuild().succeed()) })).code).toBe(8);
  expect(copr.requests).toEqual([]);
});
