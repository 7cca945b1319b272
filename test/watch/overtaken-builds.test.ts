// Builds of which a project's table tells only a part, or something untrue.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { type Copr, startCopr } from "../support/copr.ts";
import { expectRefusal, run, runJson } from "../support/fast.ts";
import { addFinished, addQueued, countsOf, project } from "../support/projects.ts";
import { scratchDirectory, scratchFile } from "../support/scratch.ts";

const chroots = ["fedora-43-s390x", "fedora-43-x86_64"];

async function hookOf(copr: Copr, ...args: string[]): Promise<string[]> {
  const file = scratchFile("hooks", "");
  await run(["--on-done", `echo "$COPR_WATCH_BUILD_ID $COPR_WATCH_STATE" >> ${file}`, ...args], { copr });
  return readFileSync(file, "utf8").split("\n").slice(0, -1).sort();
}

test.each([
  [0, ["--format", "line"]],
  [30, ["--once"]],
  [30, ["--fail-fast"]],
])(
  "beside %i others, a failed chroot of a running build that was submitted again counts for %j",
  async (others, flags) => {
    const copr = await startCopr();
    copr.addBuild({ chroots }).start().chroot().fail();
    addQueued(copr, others, "other");
    copr.addBuild({ chroots }).import();
    expect((await run([...flags, project], { copr })).code).toBe(4);
  },
);

test("a cancel far back in the list is still one when the cache is warm", async () => {
  const [copr, cacheDirectory] = [await startCopr(), scratchDirectory()];
  copr.addBuild({ chroots, isPackageKnown: true }).cancelDuringSource();
  addFinished(copr, 150, "good");
  for (const _ of ["cold", "warm"]) {
    expect(countsOf(await runJson(["--all", project], { copr, cacheDirectory }))).toEqual({
      canceled: 2,
      succeeded: 150,
    });
  }
});

test("with --all, no hook calls a build good for the chroots that it still has", async () => {
  const copr = await startCopr();
  const first = copr.addBuild({ chroots }).start();
  first.chroot().fail();
  first.succeed();
  const second = copr.addBuild({ chroots: chroots.slice(0, 1) }).succeed();
  expect(await hookOf(copr, "--all", project)).toEqual([`${second.id} succeeded`]);
});

test("a build that is named by its id and by a chroot's URL runs its hook once", async () => {
  const copr = await startCopr();
  const build = copr.addBuild({ chroots }).start();
  build.chroot().fail();
  build.succeed();
  expect(await hookOf(copr, build.id, build.chroot(chroots[1]).results.url)).toEqual([`${build.id} failed`]);
});

test("with -r, a project's latest build is the latest in that chroot", async () => {
  const copr = await startCopr();
  const wanted = copr.addBuild({ chroots: chroots.slice(0, 1) }).endPruned("failed");
  copr.addBuild({ package: "other", chroots: chroots.slice(1) }).endPruned();
  const watch = await runJson(["-r", "*-s390x", project], { copr });
  expect([watch.code, watch.build?.id]).toEqual([4, wanted.task.id]);
  expectRefusal(await run(["-r", "typo", project], { copr }), "typo matches nothing");
});

test("a status bar raises no exception on Copr for a build that was canceled in the queue", async () => {
  const copr = await startCopr();
  copr.addBuild({ listsChrootsLate: true }).cancel();
  expect((await run(["--format", "line", project], { copr })).code).toBe(4);
  expect(copr.requestsFor("source-chroot")).toEqual([]);
});
