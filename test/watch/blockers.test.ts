import { expect, test } from "vitest";
import { startCopr } from "../support/copr.ts";
import { run, runJson, startJson } from "../support/fast.ts";
import { addFailed, addFinished, project } from "../support/projects.ts";
import { addLacking, fieldByPackage } from "../support/rebuilds.ts";
import { scratchDirectory } from "../support/scratch.ts";

const all = ["--all", "--once", project];
const [x86, arm] = ["fedora-43-x86_64", "fedora-43-aarch64"];
const failureOf = async (copr, name, flags = [], options = {}) =>
  fieldByPackage(await runJson([...flags, ...all], { copr, ...options }), (failure) => failure)[name];

const chain = `Problem: package cog-tools-1-1.fc43.x86_64 from fedora requires python3dist(gear), but none of the providers can be installed
  - conflicting requests
  - nothing provides python(abi) = 3.13 needed by python3-gear-2.0-1.fc42.noarch from fedora`;
const conflict = `Problem: package knob-devel-1-1.fc43.x86_64 from fedora requires libcog.so.1()(64bit), but none of the providers can be installed
  - cannot install both libcog-1-1.fc43.x86_64 from fedora and libcog-2-1.fc43.x86_64 from copr_base`;

test.each([
  ["libcog-devel", ["libcog"], ["libcog"]],
  ["libcog-devel(x86-64) >= 2", ["libcog"], ["libcog"]],
  ["pkgconfig(cog-1.0)", ["libcog"], ["libcog"]],
  ["python3dist(cog-wheel[toml])", ["python-Cog_wheel"], ["python-Cog_wheel"]],
  ["python3dist(pytest)", ["pytest"], ["pytest"]],
  ["perl(Cog::Wheel)", ["perl-Cog-Wheel", "perl-Cog"], ["perl-Cog-Wheel"]],
  ["(crate(cog/default) >= 2.0.0 with crate(cog/default) < 3.0.0~)", ["rust-cog"], ["rust-cog"]],
  ["rubygem(cog)", ["rubygem-cog"], ["rubygem-cog"]],
  ["golang(github.com/acme/cog/wheel)", ["golang-github-acme-cog"], ["golang-github-acme-cog"]],
  [chain, ["python-gear", "cog-tools"], ["python-gear"]],
  [chain, ["cog-tools"], ["cog-tools"]],
  [conflict, ["knob"], ["knob"]],
  ["libcog-devel >= 3", ["libcog"], []],
  ["python3dist(cog)", ["cog", "libcog", "python-pycog"], []],
  ["pkgconfig(cog)", ["cog", "libcog"], []],
  ["cog-devel", ["cog2", "cogwheel"], []],
  ["view-devel", [], []],
])("%j, where %j have failed, is blocked by %j", async (lack, failed, blockedBy) => {
  const copr = await startCopr();
  for (const name of failed) addFailed(copr, name);
  addLacking(copr, "view", lack);
  const failure = await failureOf(copr, "view");
  expect(failure).toMatchObject({ blockedBy, worthResubmitting: false });
  expect(failure.nextStep.startsWith("It waits for")).toBe(blockedBy.length > 0);
});

test("a package is known by what it built before, at one request, also when the list is read from the cache", async () => {
  const [copr, cacheDirectory] = [await startCopr(), scratchDirectory()];
  const before = copr.addBuild({ package: "mesa" }).endPruned();
  const body = JSON.stringify({ [x86]: { packages: [{ name: "libgbm-devel", arch: "x86_64" }] } });
  copr.fixReply(`/api_3/build/built-packages/${before.id}`, { status: 200, headers: {}, body: Buffer.from(body) });
  addFinished(copr, 120, "fine");
  await runJson(all, { copr, cacheDirectory });
  addFailed(copr, "mesa");
  addLacking(copr, "view", "pkgconfig(gbm)");
  expect((await failureOf(copr, "view", [], { cacheDirectory })).blockedBy).toEqual(["mesa"]);
  expect(copr.requestsFor("built-packages")).toHaveLength(1);
});

test("a failure is blocked only in the chroots where the other has failed, whatever -p leaves of that one", async () => {
  const copr = await startCopr();
  const library = copr.addBuild({ package: "libcog", chroots: [x86, arm] }).start();
  library.chroot(arm).fail();
  library.chroot(x86).succeed().endedOn -= 3600;
  addLacking(copr, "view", "libcog-devel", { chroots: [x86, arm] });
  const watch = await runJson(["-p", "view", ...all], { copr });
  expect([watch.chroot(arm).failure.blockedBy, watch.chroot(x86).failure]).toMatchObject([
    ["libcog"],
    { blockedBy: [], worthResubmitting: false },
  ]);
});

test("blockers are ranked by all that they hold up, and a cycle is one entry", async () => {
  const copr = await startCopr();
  for (const name of ["base", "small"]) addFailed(copr, name);
  const waits = { mid: "base", top: "mid", tip: "top", leaf: "small", hen: "egg", egg: "hen", chick: "hen" };
  for (const [name, other] of Object.entries(waits)) addLacking(copr, name, `${other}-devel`);
  expect((await runJson(all, { copr })).snapshot.blockers).toEqual([
    { package: "base", blocks: ["mid", "tip", "top"], cycle: [] },
    { package: "egg", blocks: ["chick", "hen"], cycle: ["egg", "hen"] },
    { package: "small", blocks: ["leaf"], cycle: [] },
  ]);
  expect((await run(all, { copr })).stdout).toMatch(
    /3 blockers\n +base holds up 3 packages: mid, tip, top\n +cycle of egg, hen holds up 3 packages: .*bootstrap/,
  );
  expect((await run(["--format", "markdown", ...all], { copr })).stdout).toContain("| `base` | 3 packages: `mid`,");
});

test("a blocker that was submitted earlier and ends later makes the failure worth resubmitting", async () => {
  const copr = await startCopr();
  const library = copr.addBuild({ package: "libcog" }).start();
  addLacking(copr, "view", "libcog-devel");
  const watch = await startJson(["--all", project], { copr });
  await expect.poll(() => fieldByPackage(watch, ({ blockedBy }) => blockedBy)).toEqual({ view: ["libcog"] });
  library.succeed().chroots[0].endedOn += 60;
  await watch.exited;
  expect(fieldByPackage(watch, (failure) => failure).view).toMatchObject({ blockedBy: [], worthResubmitting: true });
});

test("a failure is not worth resubmitting while anything else that it lacks is still missing", async () => {
  const copr = await startCopr();
  addLacking(copr, "view", "No match for argument: libcog-devel\nNo match for argument: absent-devel");
  copr.addBuild({ package: "libcog" }).endPruned();
  expect((await failureOf(copr, "view")).worthResubmitting).toBe(false);
});

test("two of dnf's problems are two lacks, and both have to be built", async () => {
  const copr = await startCopr();
  addLacking(
    copr,
    "view",
    `${conflict.replace("Problem", "Problem 1")}\n${conflict.replace("Problem", " Problem 2").replace("knob", "dial")}`,
  );
  copr.addBuild({ package: "knob" }).endPruned();
  expect((await failureOf(copr, "view")).worthResubmitting).toBe(false);
  copr.addBuild({ package: "dial" }).endPruned();
  expect((await failureOf(copr, "view")).worthResubmitting).toBe(true);
});
