import { chmodSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { faults } from "../support/copr/faults.ts";
import { type Copr, isApi, startCopr } from "../support/copr.ts";
import { expectRefusal, run, runJson, startJson } from "../support/fast.ts";
import { addFailed, addFinished, addQueued, countsOf, packagesOf, project } from "../support/projects.ts";
import { scratchDirectory, scratchFile } from "../support/scratch.ts";

const chroots = ["fedora-43-x86_64", "fedora-43-s390x"] as const;
const noBool = (file: string) => `${file}.c:3:1: error: unknown type name ‘bool’`;
const all = (copr: Copr, ...flags: string[]) => runJson(["--all", ...flags, project], { copr });

async function rebuild() {
  const copr = await startCopr();
  addFinished(copr, 5, "good", { chroots });
  addFailed(copr, "python-lone", "a.c:1:1: error: ‘frob’ undeclared", { chroots: [chroots[1]] });
  for (const name of ["libstdc++", "mesa", "zsh"]) addFailed(copr, name, noBool("main"), { chroots: [chroots[1]] });
  return copr;
}

test("--all covers each package's latest build in each chroot", async () => {
  const copr = await startCopr();
  const first = addFailed(copr, "hello", undefined, { chroots });
  const second = copr.addBuild({ chroots: [chroots[0]] }).endPruned();
  const watch = await all(copr);
  expect(
    watch.snapshot?.builds.map(({ id, chroots }) => [id, chroots.map(({ name, state }) => `${name} ${state}`)]),
  ).toEqual([
    [first.task.id, [`${chroots[1]} failed`]],
    [second.task.id, [`${chroots[0]} succeeded`]],
  ]);
  expect(watch.code).toBe(4);
});

test("failures are grouped across packages, the largest group first, at two requests each", async () => {
  const copr = await rebuild();
  const watch = await all(copr, "--once");
  expect(watch.snapshot?.causes).toMatchObject([
    { count: 3, packages: ["libstdc++", "mesa", "zsh"], summary: expect.stringContaining("bool") },
    { count: 1, packages: ["python-lone"] },
  ]);
  const groups = watch.snapshot?.builds.flatMap(({ chroots }) =>
    chroots.flatMap(({ failure }) => failure?.group ?? []),
  );
  expect(new Set(groups)).toEqual(new Set(watch.snapshot?.causes.map(({ group }) => group)));
  expect(copr.requests).toHaveLength(2 + 2 * 4);
});

test("--all waits for what is unfinished, also for a build that has no package yet", async () => {
  const copr = await startCopr();
  const [queued] = addQueued(copr, 1, "queued");
  const nameless = copr.addBuild({ package: "late", listsChrootsLate: true });
  const watch = await startJson(["--all", project], { copr });
  await expect.poll(() => countsOf(watch)).toEqual({ pending: 2 });
  queued?.endPruned();
  await expect.poll(() => countsOf(watch)).toEqual({ pending: 1, succeeded: 1 });
  nameless.endPruned();
  expect(await watch.exited).toBe(0);
  expect(packagesOf(watch)).toEqual(["late", "queued-0"]);
});

test.each([
  [["-p", "good-*"], 0, { succeeded: 10 }],
  [["-p", "libstdc++", "-p", "python-*"], 4, { failed: 2 }],
  [["-r", "*-x86_64"], 0, { succeeded: 5 }],
  [["--allow-fail", "*-s390x"], 0, { succeeded: 10, failed: 4 }],
])("--all %j exits %i", async (flags, code, counts) => {
  const watch = await all(await rebuild(), ...flags);
  expect([watch.code, countsOf(watch)]).toEqual([code, counts]);
});

test.each([
  ["-p", "mesa"],
  ["-r", chroots[0]],
])("--all %s that matches nothing lists what there is", async (option, available) => {
  expectRefusal(await all(await rebuild(), option, "typo*"), "typo*", available);
});

test("--all --fail-fast does not wait for the rest", async () => {
  const copr = await rebuild();
  addQueued(copr, 1, "queued");
  expect((await all(copr, "--fail-fast")).code).toBe(4);
});

test("a source failure has no log URL in the table, is explained all the same, and cannot be allowed", async () => {
  const copr = await startCopr();
  copr.addBuild({ chroots, isPackageKnown: true }).failSource();
  const watch = await all(copr, "--allow-fail", "*");
  expect(watch.build?.chroots).toMatchObject(Array(2).fill({ failure: { kind: "source", stage: "source" } }));
  expect([watch.code, copr.requestsFor("source-chroot").length]).toEqual([4, 1]);
});

test.each([
  ["-r", chroots[1]],
  ["--allow-fail", "*"],
])("%s %s does not excuse an import that failed for another chroot, in any format", async (...filter) => {
  const [copr, cacheDirectory] = [await startCopr(), scratchDirectory()];
  const build = copr.addBuild({ chroots });
  build
    .failImport([build.chroot(chroots[0])])
    .chroot(chroots[1])
    .succeed();
  const line = ["--all", "--format", "line", project];
  await run(line, { copr, cacheDirectory });
  expect((await run([...line, ...filter], { copr, cacheDirectory })).code).toBe(4);
  expect((await all(copr, ...filter)).code).toBe(4);
});

test("-r leaves out a source failure of a build that was only for other chroots", async () => {
  const copr = await startCopr();
  copr.addBuild({ chroots }).endPruned();
  copr.addBuild({ chroots: [chroots[0]] }).failImport();
  expect((await all(copr, "-r", chroots[1])).code).toBe(0);
});

test("the state unknown is a chroot's own failure, which can be allowed", async () => {
  const copr = await startCopr();
  copr.addBuild({ chroots }).import().endPruned("unknown");
  expect([(await all(copr)).code, (await all(copr, "--allow-fail", "*")).code]).toEqual([4, 0]);
});

test("a build that was canceled before its package was known counts until a later one comes", async () => {
  const copr = await startCopr();
  copr.addBuild({ chroots }).cancelDuringSource();
  const watch = await all(copr);
  expect([watch.code, watch.snapshot?.state]).toEqual([4, "canceled"]);
  addFinished(copr, 1, "good");
  expect((await all(copr)).code).toBe(0);
});

test("a project that --against names and that is not there is refused as that", async () => {
  const copr = await rebuild();
  const { code, stderr } = await run(["--all", "--against", "@demo/nope", project], { copr });
  expect([code, stderr]).toEqual([1, expect.stringContaining("--against: Project @demo/nope does not exist")]);
});

test("a cancel is no failure, although the table calls it one", async () => {
  const copr = await startCopr();
  copr.addBuild({ package: "at-source", isPackageKnown: true }).cancelDuringSource();
  copr.addBuild({ package: "at-start" }).cancelBeforeStart();
  const watch = await all(copr);
  expect([countsOf(watch), watch.snapshot?.causes]).toEqual([{ canceled: 2 }, []]);
});

test("logs that are pruned or unreachable cost a warning, and share no cause", async () => {
  const copr = await startCopr();
  for (const name of ["pruned-1", "pruned-2"]) copr.addBuild({ package: name }).endPruned("failed");
  addFailed(copr, "unreachable");
  copr.intercept = ({ path }) => (path.includes("unreachable") ? faults["a 503"] : undefined);
  const watch = await all(copr, "--once");
  const warnings = watch.snapshot?.builds.map(({ chroots }) => chroots[0]?.warnings.join());
  expect(warnings).toEqual([/pruned/, /pruned/, /503/].map((pattern) => expect.stringMatching(pattern)));
  expect([watch.code, watch.snapshot?.causes.length]).toEqual([4, 3]);
});

test("--against tells the failures that happen only here from those that happen in both", async () => {
  const copr = await rebuild();
  const there = { project: "control", chroots: [chroots[1]] };
  const good = copr.addBuild({ package: "mesa", ...there }).endPruned();
  addFailed(copr, "zsh", noBool("main"), there);
  addFailed(copr, "libstdc++", "b.c:1:1: error: ‘other’ undeclared", there);
  const watch = await all(copr, "--against", "@demo/control");
  const histories = watch.snapshot?.builds.flatMap((build) =>
    build.chroots[0]?.failure ? [[build.package, build.chroots[0].failure.history]] : [],
  );
  expect(Object.fromEntries(histories ?? [])).toMatchObject({
    mesa: { change: "regression", lastGoodBuild: good.task.id },
    zsh: { change: "same-cause" },
    "libstdc++": { change: "new-cause" },
    "python-lone": { change: "first-build" },
  });
  expectRefusal(await run(["--all", "-p", "good-*", "--against", "@demo/typo", project], { copr }), "@demo/typo");
});

describe("the cache", () => {
  const triage = async (copr: Copr, cacheDirectory: string, ...flags: string[]) => {
    copr.requests.length = 0;
    const { snapshot } = await runJson(["--all", "--once", ...flags, project], { copr, cacheDirectory });
    return { causes: snapshot?.causes, logRequests: copr.requests.filter((request) => !isApi(request)).length };
  };

  test("spares a second triage every log, unless --no-cache is given", async () => {
    const [copr, directory] = [await rebuild(), scratchDirectory()];
    expect((await triage(copr, directory, "--no-cache")).logRequests).toBe(8);
    expect(readdirSync(directory)).toEqual([]);
    const first = await triage(copr, directory);
    expect(await triage(copr, directory)).toEqual({ ...first, logRequests: 0 });
    expect(await triage(copr, directory, "--no-cache")).toEqual(first);
  });

  test.each(["", "{}", "\x1f\x8b\x08garbage"])("is ignored where its files hold %j", async (content) => {
    const [copr, directory] = [await rebuild(), scratchDirectory()];
    const first = await triage(copr, directory);
    for (const entry of readdirSync(directory, { recursive: true, withFileTypes: true })) {
      if (entry.isFile()) writeFileSync(join(entry.parentPath, entry.name), content, "latin1");
    }
    expect(await triage(copr, directory)).toEqual(first);
  });

  test("is ignored where it cannot be written", async () => {
    const file = scratchFile("not-a-directory", "");
    chmodSync(file, 0o400);
    expect((await triage(await rebuild(), file)).causes).toHaveLength(2);
  });

  test("lets a second status bar share the table, but hides no new build from any other run", async () => {
    const [copr, cacheDirectory] = [await rebuild(), scratchDirectory()];
    const line = async () => (await run(["--format", "line", "--all", project], { copr, cacheDirectory })).stdout;
    expect(await line()).toBe("tools 10✓ 4✗\n");
    copr.addBuild({ package: "new", listsChrootsLate: true });
    copr.requests.length = 0;
    expect([await line(), copr.requests]).toEqual(["tools 10✓ 4✗\n", []]);
    expect(countsOf(await runJson(["--all", "--once", project], { copr, cacheDirectory }))).toMatchObject({
      pending: 1,
    });
  });
});
