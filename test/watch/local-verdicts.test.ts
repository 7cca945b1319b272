// Local builds as people run them, and what follows them in a pipe.
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { errorForms } from "../../src/text/error-line.ts";
import { startCopr } from "../support/copr.ts";
import { expectRefusal, run, runJson, startJson } from "../support/fast.ts";
import { builder, makeTask } from "../support/logs.ts";
import { LogFile } from "../support/results.ts";
import { scratchDirectory, scratchFile } from "../support/scratch.ts";

const { lines } = builder;
const folder = join(import.meta.dirname, "../../fixtures/verdicts");
const textOf = (name: string) => readFileSync(join(folder, name), "utf8");
const piped = (input: string) => runJson([], { input });

/** A copy, whose files are as fresh as those of a mock that is running. */
function resultsOf(name: string) {
  const path = scratchDirectory();
  cpSync(join(folder, name), path, { recursive: true });
  return { path, build: new LogFile(join(path, "build.log"), ""), root: new LogFile(join(path, "root.log"), "") };
}

describe("mock's result directory", () => {
  const child = (...words: string[]) =>
    lines(`DEBUG util.py:558:  Executing command: ['${words.join("', '")}'] with env {} and shell False`);
  const started = lines("INFO buildroot.py:700:  Mock Version: 6.7");

  test.each([
    ["rerun-after-success", 8],
    ["rerun-after-failure", 8],
    ["later-install-typo", 0],
    ["short-circuit-dir", 0],
    ["postinstall-dir", 4],
  ])("%s exits %i", async (name, code) => {
    expect((await run(["--once", resultsOf(name).path])).code).toBe(code);
  });

  test("has the verdict of a second build, which shows first in neither log", async () => {
    const { path, build, root } = resultsOf("later-install-typo");
    root.append(started);
    const watch = await startJson([path]);
    await watch.waits(10);
    root.append(child("tar", "-xf", "/var/cache/mock/fedora-44-x86_64/root_cache/cache.tar.gz"));
    await watch.reaches({ state: "running" });
    await watch.waits(120);
    build.append(textOf("rerun-after-failure/build.log").replace(/^Mock Version.*\n/gm, ""));
    expect(await watch.exited).toBe(4);
  });

  test.each([lines("INFO backend.py:391:  Running in chroot: ['ls']"), child("/bin/mount", "-n", "/proc")])(
    "keeps its verdict when mock is started again for %j",
    async (use) => {
      const { path, root } = resultsOf("later-install-typo");
      root.append(started + use);
      expect((await run([path])).code).toBe(0);
    },
  );

  test("waits for --postinstall", async () => {
    const { path, root } = resultsOf("postinstall-dir");
    root.write(root.read().replace(/DEBUG[^\n]*Updating and loading.*/s, ""));
    const watch = await startJson([path]);
    await watch.reaches({ state: "running" });
    root.append(lines("DEBUG util.py:610:  Child return code was: 0"));
    expect(await watch.exited).toBe(0);
  });
});

describe("mock's console", () => {
  const statesIn = async (input: string) =>
    (await piped(input)).snapshot?.builds.map((build) => `${build.package} ${build.state}`);
  const chain = textOf("chain-ok.log");

  test("succeeds with --short-circuit", async () => {
    expect((await piped(textOf("short-circuit-ok.log"))).code).toBe(0);
  });

  test("has each package of a --chain, and no success before its end", async () => {
    expect(await statesIn(chain)).toEqual(["widget succeeded", "sprocket succeeded"]);
    expect((await piped(chain.slice(0, chain.lastIndexOf("INFO: Start chain")))).code).toBe(8);
  });

  test("blames the spec for a BuildRequires that a --chain cannot install", async () => {
    const failure = lines(
      "No match for argument: frob",
      "ERROR: Exception(sprocket-1.4-1.fc44.src.rpm) Config(fedora-44-x86_64) 0 minutes 4 seconds",
    );
    const watch = await piped(chain.slice(0, chain.lastIndexOf("Package Arch")) + failure);
    expect(watch.snapshot?.builds[1]?.chroots[0]?.failure).toMatchObject({ stage: "builddep", blame: "package" });
  });

  test("blames the package's Requires for a --postinstall that fails, and succeeds with one that does not", async () => {
    const log = textOf("postinstall-requires.log");
    expect((await piped(log)).chroot()?.failure).toMatchObject({
      blame: "package",
      nextStep: expect.stringMatching(/widget-data.*Requires/),
    });
    expect((await piped(log.replace(/Failed to resolve.*/s, lines("Complete!", "Finish: run")))).code).toBe(0);
  });

  test("is canceled by Ctrl-C", async () => {
    expect(await piped(textOf("mock-ctrl-c.log"))).toMatchObject({
      code: 4,
      states: { "fedora-44-x86_64": "canceled" },
    });
  });

  test.each([
    textOf("mock-no-srpm.log"),
    lines("ERROR: Could not find required config file: /etc/mock/fedora-99-x86_64.cfg"),
    textOf("mock-no-srpm.log").replace(/ERROR.*/, "ERROR: Cannot build target aarch64 on arch x86_64"),
  ])("fails at an error before any build (%#)", async (log) => {
    const { failure } = (await piped(log)).chroot() ?? {};
    expect(failure).toMatchObject({ line: builder.lineOf(log, "ERROR"), blame: "unknown" });
  });
});

test.each(readdirSync(join(folder, "rpm-4.20")))("rpmbuild 4.20: %s", async (name) => {
  const watch = await piped(textOf(`rpm-4.20/${name}`));
  expect(watch.code).toBe(name.startsWith("good") ? 0 : 4);
  expect(watch.chroot()?.failure?.kind).not.toBe("unknown");
});

test.each(["german-ok.log", "german-files.log"])("translated output is refused, with the remedy: %s", async (name) => {
  expectRefusal(await run([], { input: textOf(name) }), "LC_ALL");
  expectRefusal(await run([join(folder, name)]), "LC_ALL");
});

test.each([
  (index: number) => `${index % 3 ? "INFO" : "WARNING"}:root:`,
  (index: number) => `2026-06-08 10:48:${10 + (index % 50)},123 - builder - INFO - `,
  (index: number) => `2026-06-08 10:48:47,123 ${(index % 3 ? "INFO" : "WARNING").padEnd(8)} [run.py:${index}] `,
  () => "2026-06-08 10:48:47 INFO: ",
  () => "[stdout] ",
])("a wrapper's prefix does not hide a log (%#)", async (prefixOf) => {
  for (const log of [builder.failed(makeTask()), textOf("rpm-4.20/bad-script.log"), textOf("short-circuit-ok.log")]) {
    const wrapped = log.split(/(?<=\n)/).map((line, index) => prefixOf(index) + line);
    const [plain, prefixed] = [await piped(log), await piped(wrapped.join(""))];
    const gist = ({ code, snapshot }) => [code, snapshot?.causes, snapshot?.builds[0].chroots[0].failure?.line];
    expect(gist(prefixed)).toEqual(gist(plain));
  }
});

describe("after a good rpmbuild -bs", () => {
  const srpm = lines("Wrote: /home/me/rpmbuild/SRPMS/widget-2.1-3.src.rpm");

  test.each([
    "Error: Project me/nope does not exist.",
    "error: cannot open widget-2.1-3.src.rpm: No such file or directory",
    "sh: 1: mock: not found",
    "zsh: command not found: mock",
    ...errorForms.map(({ sample }) => sample),
  ])("%j counts, in a pipe and in a file", async (error) => {
    expectRefusal(await run([], { input: srpm + lines(error) }), error.slice(-12, -1));
    expect((await run(["--once", scratchFile("out.log", srpm + lines(error))])).code).toBe(1);
  });

  test("a traceback is told by its last line", async () => {
    const input = srpm + lines("Traceback (most recent call last):", '  File "x.py", line 1', "KeyError: 'name'");
    expectRefusal(await run([], { input }), "KeyError");
  });

  test.each([
    "",
    lines("", "RPM build warnings:", "    error: is only quoted here"),
    lines("1 packages checked; 0 errors"),
    lines("[me@laptop SPECS]$ lss", "bash: lss: command not found"),
  ])("%j is still a success", async (rest) => {
    expect((await run([], { input: srpm + rest })).code).toBe(0);
  });
});

describe("a refused submission", () => {
  const packitError = lines("2026-06-08 10:48:47.870 utils.py          ERROR  Copr owner not set.");

  test.each([
    [lines("Error: Project me/nope does not exist."), "me/nope does not exist"],
    [packitError, "Copr owner not set"],
  ])("shows its own error when it is alone (%#)", async (input, error) => {
    expectRefusal(await run([], { input }), error);
  });

  test("of Packit's counts after a good one", async () => {
    const { id, pageUrl } = (await startCopr()).addBuild().succeed();
    expectRefusal(
      await run([], { input: lines(`Build id: ${id}, repo url: ${pageUrl}/`) + packitError }),
      "owner not set",
    );
  });
});
