import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { startCopr } from "../support/copr.ts";
import { run } from "../support/fast.ts";
import { backend } from "../support/logs.ts";
import { addFailed, project } from "../support/projects.ts";
import { addLacking } from "../support/rebuilds.ts";
import { scratchDirectory } from "../support/scratch.ts";

const [x86, arm] = ["fedora-43-x86_64", "fedora-43-aarch64"];
const resubmit = ["--all", "--once", "--format", "resubmit", project];

/** The arguments of each command, as a real shell hands them over. */
function commandsIn(script: string): string[][] {
  const input = `copr-cli() { printf '%s\\0' "$@"; echo; }\n${script}`;
  const output = execFileSync("bash", ["-e"], { input, cwd: scratchDirectory(), encoding: "utf8" });
  return output
    .split("\n")
    .slice(0, -1)
    .map((line) => line.split("\0").slice(0, -1));
}

/** `view` has failed for the lack of a package that has been built since. */
async function withFreedBuild(source_type: string, source_dict: object, options = {}) {
  const copr = await startCopr();
  const build = addLacking(copr, "view", "libcog-devel", options);
  build.sourceConfig = { source_type, source_dict };
  copr.addBuild({ package: "libcog", ...options }).endPruned();
  addFailed(copr, "broken", undefined, options);
  return { copr, build };
}

const scm = { type: "git", clone_url: "https://git.example.org/x.git", srpm_build_method: "rpkg", spec: "" };
const ofScm = "buildscm P --clone-url https://git.example.org/x.git --type git --method rpkg";
const fedora = "https://src.fedoraproject.org";

test.each([
  ["scm", scm, ofScm],
  ["scm", { ...scm, clone_url: "https://me:secret@git.example.org/x.git" }, "build P SRPM"],
  [
    "distgit",
    { clone_url: `${fedora}/rpms/view`, committish: "f43" },
    "build-distgit P --name view --commit f43 --distgit fedora",
  ],
  [
    "distgit",
    { clone_url: `${fedora}/forks/al/rpms/view.git` },
    "build-distgit P --name view --distgit fedora --namespace forks/al",
  ],
  ["distgit", { clone_url: "https://git.example.org/view" }, "build P SRPM"],
  ["pypi", { pypi_package_name: "View", python_versions: [3] }, "buildpypi P --packagename View"],
  ["rubygems", { gem_name: "view" }, "buildgem P --gem view"],
  ["link", { url: "https://example.org/view.src.rpm" }, "build P https://example.org/view.src.rpm"],
  ["upload", { pkg: "view.src.rpm" }, "build P SRPM"],
  ["custom", { script: "#!/bin/sh\nmake" }, "build P SRPM"],
])("a build from %s %j goes in again as: %s", async (type, source, expected) => {
  const { copr, build } = await withFreedBuild(type, source);
  const { code, stdout } = await run(resubmit, { copr });
  const words = expected.split(" ").map((word) => ({ P: project, SRPM: build.srpmUrl })[word] ?? word);
  expect(commandsIn(stdout)).toEqual([[...words, "-r", x86, "--nowait"]]);
  expect([code, stdout]).toEqual([4, expect.stringMatching(/^# view: libcog has been built since\n/)]);
  expect(copr.requestsFor("source-build-config")).toHaveLength(1);
});

test.each([
  ["custom", /^copr-cli build-package @demo\/tools --name view /m],
  ["upload", /^# No command: Copr no longer has its source package/m],
])("once the source package of a build from %s is pruned, it gets %s", async (type, expected) => {
  const { copr, build } = await withFreedBuild(type, {});
  build.submittedOn -= 20 * 24 * 3600;
  expect((await run(resubmit, { copr })).stdout).toMatch(expected);
});

test("the command keeps the directory and the chroots, and each value stays one word", async () => {
  const source = { ...scm, committish: "a'; touch x; $(id) `id`", subdirectory: "--config\n/x" };
  const { copr } = await withFreedBuild("scm", source, { dirname: "tools:pr:7", chroots: [x86, arm] });
  const [command] = commandsIn((await run([...resubmit.slice(0, -1), `${project}:pr:7`], { copr })).stdout);
  expect(command.slice(0, 2)).toEqual(["buildscm", `${project}:pr:7`]);
  expect(command).toEqual(expect.arrayContaining([source.committish, "--subdir=--config /x", x86, arm]));
});

test("where nothing is worth it, there is only a comment", async () => {
  const copr = await startCopr();
  addFailed(copr, "broken");
  expect((await run(resubmit, { copr })).stdout).toBe("# Nothing is worth resubmitting.\n");
});

test("a failure of Copr's goes in again for its chroot alone, and its summary has the same command", async () => {
  const copr = await startCopr();
  const build = copr.addBuild({ chroots: [x86, arm] }).start();
  build.sourceConfig = { source_type: "scm", source_dict: scm };
  build.chroot(arm).failBecause(backend.signingFailureEnding);
  build.succeed();
  const command = `copr-cli ${ofScm.replace("P", project)} -r ${arm} --nowait\n`;
  expect((await run(resubmit, { copr })).stdout).toMatch(new RegExp(`^# hello: Copr's fault: .*\n${command}$`));
  for (const format of ["plain", "markdown"])
    expect((await run(["--format", format, build.id], { copr })).stdout).toContain(command);
});

test("a timeout is not worth repeating, and its summary has a command with more time", async () => {
  const copr = await startCopr();
  const build = copr.addBuild().start();
  build.chroots[0].failBecause(backend.timeoutEnding);
  expect(commandsIn((await run(resubmit, { copr })).stdout)).toEqual([]);
  expect((await run([build.id], { copr })).stdout).toMatch(/Rebuild +copr-cli build .* --timeout 36000 -r/);
});
