import { expect, test } from "vitest";
import { startCopr } from "../support/copr.ts";
import { expectRefusal, run, runJson, startJson } from "../support/fast.ts";
import { Results } from "../support/results.ts";

const [intel, mainframe, epel] = ["fedora-43-x86_64", "fedora-43-s390x", "centos-stream+epel-next-9-x86_64"] as const;

/** A build in which one chroot has failed and two still run. */
async function troubledBuild() {
  const copr = await startCopr();
  const build = copr.addBuild({ chroots: [intel, mainframe, epel] }).start();
  build.chroot(mainframe).fail();
  return { copr, build };
}

test("-r watches only the chroots that match one of its globs", async () => {
  const { copr, build } = await troubledBuild();
  const watch = await runJson(["-r", "fedora-*-x86_64", "--chroot", epel, build.succeed().pageUrl]);
  expect(
    Object.keys(watch.states)
      .filter((name) => name !== "srpm-builds")
      .sort(),
  ).toEqual([epel, intel]);
  expect(copr.requestsFor(mainframe)).toEqual([]);
  expect(watch.code).toBe(0);
});

test("-p watches only the builds of those packages", async () => {
  const copr = await startCopr();
  for (const name of ["first", "second", "third"]) copr.addBuild({ package: name }).import();
  const watch = await runJson(["--once", "-p", "first", "--package", "third", "@demo/tools"], { copr });
  expect(watch.snapshot?.builds.map((build) => build.package).sort()).toEqual(["first", "third"]);
});

test.each([
  ["-r", mainframe],
  ["-p", "hello"],
])("%s that matches nothing is an error that lists what there is", async (option, available) => {
  const { build } = await troubledBuild();
  expectRefusal(await run([option, "nonesuch", build.pageUrl]), "nonesuch", available);
});

test("-r that does not match a log's chroot is an error too", async () => {
  expectRefusal(await run(["-r", "epel-*", new Results().start().succeed().path]), "epel-*", intel);
});

test("filters wait until the chroots and the package are known", async () => {
  const copr = await startCopr();
  const build = copr.addBuild({ listsChrootsLate: true });
  const watch = await startJson(["-r", intel, "-p", "hello", build.pageUrl]);
  await copr.polled("/build-chroot/list");
  build.succeed();
  expect(await watch.exited).toBe(0);
});

test("--fail-fast exits at the first failure, with its cause", async () => {
  const { build } = await troubledBuild();
  const watch = await runJson(["--fail-fast", build.pageUrl]);
  expect(watch.states[intel]).toBe("running");
  expect(watch.chroot(mainframe)?.failure?.kind).toBe("compile");
  expect(watch.code).toBe(4);
});

test("a failure that --allow-fail matches changes neither --fail-fast nor the exit code", async () => {
  const { copr, build } = await troubledBuild();
  const watch = await startJson(["--fail-fast", "--allow-fail", "*-s390x", build.pageUrl]);
  await watch.reaches({ name: mainframe, state: "failed" });
  await copr.polled();
  build.succeed();
  expect(await watch.exited).toBe(0);
});

test("--allow-fail excuses no other chroot", async () => {
  const { build } = await troubledBuild();
  expect((await runJson(["--allow-fail", "*-x86_64", build.succeed().pageUrl])).code).toBe(4);
});

test.each([
  ["--allow-fail", "*"],
  ["-r", intel],
  ["-p", "hello"],
])("%s does not excuse a failed source build", async (...filter) => {
  const build = (await startCopr()).addBuild({ listsChrootsLate: true }).failSource();
  expect((await runJson([...filter, build.pageUrl])).code).toBe(4);
});

test("--timeout exits 124 while a build waits in the queue", async () => {
  const build = (await startCopr()).addBuild();
  expect((await runJson(["--timeout", "2", build.pageUrl])).code).toBe(124);
});

test("a failure outranks --timeout", async () => {
  const targets = [new Results().start().fail().path, "./later.log"];
  expect((await runJson(["--timeout", "5s", "--wait", ...targets])).code).toBe(4);
});
