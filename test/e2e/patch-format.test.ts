import { join } from "node:path";
import { expect, test } from "vitest";
import { failingIn } from "../parse/builder/helpers.ts";
import { expectRefusal, run, runJson } from "../support/command.ts";
import { type Copr, startCopr } from "../support/copr.ts";
import { makeTask } from "../support/logs/task.ts";
import { addFailed, project } from "../support/projects.ts";
import { scratchDirectory, scratchFile } from "../support/scratch.ts";
import { runInTerminal } from "../support/terminal.ts";

const { package: name, version } = makeTask();
const lack = "a.c:1:10: fatal error: zlib.h: No such file or directory";
const specOf = (lines = "", specVersion = version.replace(/-.*/, "")) =>
  `Name:           ${name}\nVersion:        ${specVersion}\nBuildRequires:  gcc\n${lines}\n%description\nIt greets.\n`;
const added = "+BuildRequires:  zlib-devel\n";

function failedBuild(copr: Copr, spec: string | null = specOf()) {
  const build = addFailed(copr, name, lack);
  if (spec !== null) scratchFile(`${name}.spec`, spec, build.chroot().results.path);
  return build;
}

test("a Copr build's patch comes from the spec in its results, and is in every format", async () => {
  const copr = await startCopr();
  const { id } = failedBuild(copr);
  const { stdout, stderr, code } = await run(["--format", "patch", id], { copr });
  expect([code, stderr]).toEqual([4, ""]);
  expect(stdout).toMatch(new RegExp(`^--- a/${name}\\.spec\\n\\+\\+\\+ b/${name}\\.spec\\n@@`));
  expect(stdout).toContain(added);
  expect((await runJson([id], { copr })).chroot()?.failure?.patch).toBe(stdout);
  expect((await run(["--format", "markdown", id], { copr })).stdout).toContain(`\`\`\`diff\n${stdout}\`\`\``);
  expect((await run([id], { copr })).stdout).toMatch(/Patch +\+ BuildRequires: zlib-devel\n/);
});

test("the screen shows the patch, and p copies it", async () => {
  const copr = await startCopr();
  const terminal = await runInTerminal(["--stay", failedBuild(copr).id], { copr });
  await expect.poll(() => terminal.screen()).toContain("+ BuildRequires: zlib-devel");
  await terminal.press("p");
  await expect.poll(() => terminal.screen()).toContain("Copied the patch");
});

test("a project's table costs no request for a spec, unless patches are asked for", async () => {
  const copr = await startCopr();
  failedBuild(copr);
  await runJson(["--all", "--once", project], { copr });
  expect(copr.requestsFor(".spec")).toEqual([]);
  expect((await run(["--all", "--once", "--format", "patch", project], { copr })).stdout).toContain(added);
});

test.each([
  [null, "was not found. Name it with --spec"],
  [specOf("", "0.9"), "did not make this log: the log is of version"],
  [specOf("BuildRequires:  zlib-devel >= 1"), "has BuildRequires: zlib-devel already"],
  [specOf("# \x1b]0;title\x07"), "not plain UTF-8 text"],
])("the spec %j gets no patch, and the reason is told", async (spec, reason) => {
  const copr = await startCopr();
  const { stdout, stderr, code } = await run(["--format", "patch", failedBuild(copr, spec).id], { copr });
  expect([stdout, stderr, code]).toEqual(["", expect.stringContaining(reason), 4]);
});

test("advice does not ask for what the spec has", async () => {
  const copr = await startCopr();
  const { id } = failedBuild(copr, specOf("BuildRequires:  zlib-devel"));
  expect((await runJson([id], { copr })).chroot()?.failure?.nextStep).toMatch(
    /^The spec has BuildRequires: zlib-devel/,
  );
});

test("a local log finds its own spec among others, beside it or in the current directory", async () => {
  const [logs, cwd] = [scratchDirectory(), scratchDirectory()];
  const log = scratchFile("saved.txt", failingIn("%build", "+ make", lack), logs);
  scratchFile("another.spec", "Name: another\nBuildRequires: gcc\n", cwd);
  expect((await run(["--format", "patch", log], { cwd })).stdout).toBe("");
  scratchFile("beside.spec", specOf(), logs);
  expect((await run(["--format", "patch", log], { cwd })).stdout).toContain("+++ b/beside.spec");
  scratchFile("here.spec", `\ufeff${specOf().replaceAll("\n", "\r\n")}`, cwd);
  const piped = await run(["--format", "patch"], { cwd, input: failingIn("%build", "+ make", lack) });
  expect(piped.stdout).toContain(added.replace("\n", "\r\n"));
});

test("a build that has not failed says so, and a spec that cannot be read is refused at once", async () => {
  const copr = await startCopr();
  const { id } = copr.addBuild().succeed();
  expect(await run(["--format", "patch", id], { copr })).toMatchObject({
    stdout: "",
    stderr: "copr-watch: No patch: nothing has failed.\n",
    code: 0,
  });
  expectRefusal(await run(["--spec", join(scratchDirectory(), "no.spec"), id], { copr }), "--spec", "no such file");
});
