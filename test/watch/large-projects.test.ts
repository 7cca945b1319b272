import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { maxPackages } from "../../src/copr/table.ts";
import { answer } from "../support/copr/faults.ts";
import { reply } from "../support/copr/reply.ts";
import { startCopr } from "../support/copr.ts";
import { expectRefusal, run, runJson, start, startJson } from "../support/fast.ts";
import { addFailed, addFinished, addMany, addQueued, countsOf, packagesOf, project } from "../support/projects.ts";
import { scratchFile } from "../support/scratch.ts";

const chroots = ["fedora-43-x86_64", "fedora-43-s390x"] as const;

test("the status line counts every unfinished build, however far back, in a few requests", async () => {
  const copr = await startCopr();
  addQueued(copr, 150, "old");
  addMany(copr, 1, "nameless", { listsChrootsLate: true });
  addFinished(copr, 1200, "done");
  addFailed(copr, "broken");
  const lineOf = async (...flags: string[]) => {
    copr.requests.length = 0;
    const { stdout, code } = await run(["--format", "line", ...flags, project], { copr });
    expect(copr.requests.length).toBeLessThanOrEqual(3);
    return [stdout, code];
  };
  expect(await lineOf()).toEqual(["tools 151·\n", 8]);
  expect(await lineOf("--all")).toEqual(["tools 1200✓ 1✗ 151·\n", 4]);
});

test("the oldest of many unfinished builds fails last, and is the verdict", async () => {
  const copr = await startCopr();
  const [oldest, ...others] = addQueued(copr, 130, "queued");
  const watch = await startJson([project], { copr });
  await expect.poll(() => countsOf(watch)).toEqual({ pending: 130 });
  for (const build of others) build.endPruned();
  const countOf = (state: string) => watch.snapshot?.builds.filter((build) => build.state === state).length;
  await expect.poll(() => [countOf("pending"), countOf("succeeded")]).toEqual([1, 129]);

  oldest?.chroot().fail();
  expect(await watch.exited).toBe(4);
  expect(watch.snapshot?.causes).toMatchObject([{ kind: "compile", packages: ["queued-0"] }]);
  expect(copr.requestsFor("/build-chroot/").length).toBeLessThan(5);
});

test("a build whose cells a newer one has taken is still followed to its own verdict", async () => {
  const copr = await startCopr();
  const [overtaken] = addQueued(copr, 1, "twice", { chroots });
  const others = [...addQueued(copr, 1, "twice", { chroots }), ...addQueued(copr, 70, "other")];
  const [strict, lenient] = await Promise.all(
    [[], ["--allow-fail", "*-s390x"]].map((flags) => startJson([...flags, project], { copr })),
  );
  await expect.poll(() => [strict, lenient].map((watch) => watch?.snapshot?.builds.length)).toEqual([72, 72]);
  overtaken?.chroot(chroots[0]).succeed();
  overtaken?.chroot(chroots[1]).fail();
  for (const build of others) build.endPruned();
  expect(await Promise.all([strict?.exited, lenient?.exited])).toEqual([4, 0]);
  expect(strict?.chroot(chroots[1])?.failure?.kind).toBe("compile");
});

test("among many, a build that fails before its package is known is explained by its source log", async () => {
  const copr = await startCopr();
  const [nameless] = addMany(copr, 1, "nameless", { listsChrootsLate: true });
  const others = addQueued(copr, 70, "other");
  const watch = await startJson([project], { copr });
  await expect.poll(() => watch.snapshot?.builds).toHaveLength(71);
  nameless?.failSource();
  for (const build of others) build.endPruned();
  expect(await watch.exited).toBe(4);
  expect(watch.chroot("srpm-builds")?.failure).toMatchObject({ kind: "source", stage: "source" });
});

test("among many, a build that is deleted is an error, and no success", async () => {
  const copr = await startCopr();
  const [doomed, ...others] = addQueued(copr, 70, "queued");
  const watch = await startJson([project], { copr });
  await expect.poll(() => watch.snapshot?.builds).toHaveLength(70);
  Object.assign(doomed ?? {}, { isDeleted: true });
  for (const build of others) build.endPruned();
  await watch.exited;
  expectRefusal(watch, `${doomed?.id}`, "deleted");
});

test("a pull request's directory is found behind a thousand other builds", async () => {
  const copr = await startCopr();
  copr.addBuild({ dirname: "tools:pr:7", listsChrootsLate: true }).failSource();
  addFinished(copr, 1100, "main");
  for (const flags of [[], ["--all"]]) {
    expect(await runJson([...flags, `${project}:pr:7`], { copr })).toMatchObject({ code: 4, build: { id: 9000123 } });
  }
});

test("--stay misses none of a burst of builds, and a failure that has scrolled away still counts", async () => {
  const copr = await startCopr();
  addFinished(copr, 1, "first");
  const calls = scratchFile("calls", "");
  const watch = await startJson(
    ["--stay", "--timeout", "2h", "--on-done", `echo $COPR_WATCH_STATE >>${calls}`, project],
    { copr },
  );
  await expect.poll(() => watch.snapshot?.state).toBe("succeeded");
  addFailed(copr, "broken");
  addFinished(copr, 130, "burst");
  await expect.poll(() => readFileSync(calls, "utf8").split("\n")).toHaveLength(133);
  addFinished(copr, 70, "later");
  await expect.poll(() => packagesOf(watch)).toEqual(Array.from({ length: 20 }, (_, index) => `later-${50 + index}`));
  expect(watch.snapshot?.state).toBe("failed");
  watch.clock.jump(2 * 3600_000);
  expect(await watch.exited).toBe(4);
});

test("without --all the verdict is the latest build's, and the summary says what that leaves out", async () => {
  const copr = await startCopr();
  for (const name of ["one", "two"]) addFailed(copr, name);
  copr.addBuild().succeed();
  const { stdout, code } = await run([project], { copr });
  expect(stdout).toMatch(/2 failed packages.*--all/s);
  expect(code).toBe(0);
});

test("a table that is cut short is a fault, and never a smaller project", async () => {
  const copr = await startCopr();
  addFinished(copr, 1, "good");
  addFailed(copr, "later-in-the-alphabet");
  const cut = '{"packages": [\n{"name":"good-0","chroots":{"a-1-x":{"state":"succeeded","build_id":9000123}}},\n';
  const troubles = [answer(reply(200, {}, cut)), answer(reply(200, {}, cut))];
  copr.intercept = ({ path }) => (path.includes("monitor") ? troubles.shift() : undefined);
  expect((await runJson(["--all", project], { copr })).code).toBe(4);

  copr.intercept = ({ path }) => (path.includes("monitor") ? answer(reply(200, {}, cut)) : undefined);
  expectRefusal(await run(["--all", "--once", project], { copr }), "cut short");
});

test("a table past the limit is refused", async () => {
  const copr = await startCopr();
  addFinished(copr, 1, "good");
  const rows = Array.from({ length: maxPackages + 1 }, (_, index) => `{"name":"p${index}","chroots":{}}`);
  copr.intercept = ({ path }) =>
    path.includes("monitor") ? answer(reply(200, {}, `{"packages":[${rows}]}`)) : undefined;
  expectRefusal(await run(["--all", project], { copr }), "too large", "100,000");
});

test("a table that took the server 4 s is not asked for again within 80 s", async () => {
  const copr = await startCopr();
  addQueued(copr, 3, "queued");
  const watch = await start(["--all", project], { copr });
  const times: number[] = [];
  copr.intercept = ({ path }) => {
    if (path.includes("monitor") && times.push(watch.seconds) === 1) watch.clock.jump(4000);
    return undefined;
  };
  await expect.poll(() => times.length).toBeGreaterThan(1);
  expect((times[1] ?? 0) - (times[0] ?? 0)).toBeGreaterThanOrEqual(84);
});

test("where nothing is unfinished, --stay asks only for the head of the list", async () => {
  const copr = await startCopr();
  addFinished(copr, 300, "done");
  await startJson(["--all", "--stay", project], { copr });
  await copr.polled("build/list", 5);
  expect(copr.requestsFor("monitor")).toHaveLength(1);
  expect(copr.requestsFor("build/list").at(-1)?.path).toContain("limit=100&");
});

test("the plain format gives a large project's first state in one line, and then only what changes", async () => {
  const copr = await startCopr();
  addFinished(copr, 100, "good");
  addFailed(copr, "broken");
  const queued = addQueued(copr, 30, "queued");
  const watch = await start(["--all", project], { copr });
  await watch.prints("131 builds · chroots: 1 failed, 30 pending, 100 succeeded\n");
  queued[0].chroot().fail();
  await watch.prints(/queued-0 fedora-43-x86_64 +cause in %build/);
  expect(watch.lines.filter((line) => /good-|broken|queued-[1-9]/.test(line))).toEqual([]);
  for (const build of queued.slice(1)) build.endPruned();
  expect(await watch.exited).toBe(4);
  expect(watch.stdout.match(/queued-\d+ fedora-43-x86_64 +succeeded/g)).toHaveLength(29);
});
