import { expect, test } from "vitest";
import { run, runJson } from "../support/command.ts";
import { startCopr } from "../support/copr.ts";
import { backend, builder, makeTask } from "../support/logs.ts";
import { Results } from "../support/results.ts";
import { scratchFile } from "../support/scratch.ts";

const task = makeTask();
const compiling = builder.untilBuild(task) + builder.ninja(1, 4, 10);
const failBuild = (...output: string[]) =>
  compiling + builder.lines(...output) + builder.sectionFailure(task, "%build");

test.each([
  {
    what: "the first compiler error, however much parallel output follows",
    log: compiling + builder.compileError() + builder.ninja(6, 9000, 9999) + builder.sectionFailure(task, "%build"),
    expected: { kind: "compile", stage: "%build" },
    cause: builder.compileCause,
  },
  {
    what: "a missing dependency",
    log:
      builder.header(task) +
      builder.buildroot(task) +
      builder.builddepStart(task) +
      builder.missingDependency(task, "libfoo-devel"),
    expected: { kind: "dependency", stage: "builddep" },
    cause: "No match for argument: libfoo-devel",
  },
  {
    what: "a test, and not an error that an earlier stage tolerated",
    log:
      compiling +
      builder.lines("probe.c:1:1: error: unknown type name ‘bool’", "+ :") +
      builder.section("%check", "FAILED tests/test_io.py::test_read - AssertionError") +
      builder.sectionFailure(task, "%check"),
    expected: { kind: "test", stage: "%check" },
    cause: "FAILED tests/test_io.py::test_read",
  },
  {
    what: "the timeout, and not the errors that it brings",
    log: compiling + builder.compileError() + builder.timeout(task),
    expected: { kind: "timeout", stage: "%build" },
    cause: "Copr timeout",
  },
  {
    what: "an error in colour",
    log: failBuild("\x1b[01m\x1b[Kio.c:3:9:\x1b[m\x1b[K \x1b[01;31m\x1b[Kerror: \x1b[m\x1b[Kexpected expression"),
    expected: { kind: "compile", stage: "%build" },
    cause: "expected expression",
  },
])("the cause is $what", async ({ log, expected, cause }) => {
  const path = scratchFile("builder-live.log", log);
  const failure = (await runJson([path])).chroot()?.failure;
  expect(failure).toMatchObject({ ...expected, log: path, line: builder.lineOf(log, cause) });
  expect(failure?.excerpt).toContainEqual(expect.stringContaining(cause));
  expect(failure?.excerpt.length).toBeLessThanOrEqual(20);
});

test("where no signature fits, the kind is unknown and the excerpt has the last lines of the stage", async () => {
  const log = failBuild("+ ./frobnicate", "the moon is in the wrong phase");
  const failure = (await runJson([scratchFile("odd.log", log)])).chroot()?.failure;
  expect(failure).toMatchObject({ kind: "unknown", stage: "%build" });
  expect(failure?.excerpt).toContain("the moon is in the wrong phase");
});

test("the summary has the stage, the cause with its excerpt and line, and the command that opens the log", async () => {
  const results = new Results().start().fail();
  const line = builder.lineOf(results.builderLog.read(), builder.compileCause);
  const { stdout } = await run([results.path]);
  for (const fact of ["failed", "%build", builder.compileCause, "return salutation + name;"]) {
    expect(stdout).toContain(fact);
  }
  expect(stdout).toMatch(new RegExp(`\\b${line}\\b`));
  expect(stdout).toMatch(new RegExp(`copr-watch .*--log.*${results.path}`));
});

test("a failure of Copr's own says that submitting again may help, and one of the package does not", async () => {
  const resubmit = /resubmit|submit.* again/i;
  expect((await run([new Results().start().record(backend.signingFailureEnding(task)).path])).stdout).toMatch(resubmit);
  expect((await run([new Results().start().fail().path])).stdout).not.toMatch(resubmit);
});

test("chroots that share a cause are grouped in the summary", async () => {
  const build = (await startCopr()).addBuild({ chroots: ["a-1-x86_64", "b-1-x86_64", "c-1-x86_64"] }).start();
  build.chroot("a-1-x86_64").fail();
  build.chroot("b-1-x86_64").fail("../src/other.cpp:7:1: error: expected unqualified-id");
  build.chroot("c-1-x86_64").fail();
  const { stdout } = await run([build.pageUrl]);
  expect(stdout).toMatch(/a-1-x86_64\W+(and )?c-1-x86_64/);
  expect(stdout.match(/return salutation \+ name;/g)).toHaveLength(2);
});
