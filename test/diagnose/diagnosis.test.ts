import { describe, expect, test } from "vitest";
import { readError } from "../../src/parse/backend/reasons.ts";
import { builder, causeOf, failingIn, lineOf, lines, task } from "../parse/builder/helpers.ts";

const error = "hello.c:2:10: error: 'count' undeclared";
const makeFails = "make: *** [Makefile:4: all] Error 1";
const compiling = (count: number) => Array.from({ length: count }, (_, index) => `gcc -O2 -c unit${index}.c`);

function expectCause(log: string, text: string, kind: string): void {
  expect(causeOf(log)).toMatchObject({ line: lineOf(log, text), kind });
}

describe("the cause, not its echoes", () => {
  test("is the first error, however much follows it", () => {
    const rest = `${compiling(50_000).join("\n")}\nother.c:1:1: error: another`;
    expectCause(failingIn("%build", "+ make -j8", error, rest, makeFails), error, "compile");
  });

  test("is the compiler's error where make gave up on an object, whatever other jobs said since", () => {
    const end = ["sh: git: command not found", "make: *** [Makefile:4: hello.o] Error 1"];
    expectCause(failingIn("%build", "+ make -j8", error, ...compiling(500), ...end), error, "compile");
  });

  test("is in the step that ninja gave up on", () => {
    const log = failingIn(
      "%build",
      "+ ninja",
      "docs.h:1: error: undocumented",
      "[2/3] cc",
      "FAILED: hello.o",
      "cc hello.c",
      error,
    );
    expectCause(log, error, "compile");
  });

  test("is near make's first echo, not near the end", () => {
    const log = failingIn(
      "%build",
      "+ make -j8",
      "/bin/sh: line 1: frobgen: command not found",
      makeFails,
      ...compiling(500),
    );
    expectCause(log, "frobgen", "dependency");
  });

  test("is the failed test, not a command that the test traced", () => {
    const traced = ["+ : 'RUN: at line 1'", "+ true", "+ /usr/bin/clang sum.c", "sum.c:1:1: error: CHECK: not found"];
    expectCause(
      failingIn("%check", "+ make check", "FAIL: Sum :: sum.c (3 of 9)", ...traced, makeFails),
      "FAIL: ",
      "test",
    );
  });

  test("is the configure script's failure, not the makefile that it left unwritten", () => {
    const output = ["+ ./configure", "Configure failed: no frob", "+ make"];
    const noMakefile = "make: *** No targets specified and no makefile found.  Stop.";
    expectCause(failingIn("%build", ...output, noMakefile), "Configure failed", "configure");
  });

  test("is a block's message, not its heading or its filler", () => {
    const block = ["*** ERROR ***", "*************", "The knob is loose", "For more information, read INSTALL."];
    expect(causeOf(failingIn("%build", "+ frob", ...block)).summary).toBe("The knob is loose");
    const announced = ["=== FAILURES ===", "E   AssertionError:", "E   Arrays differ"];
    expect(causeOf(failingIn("%check", "+ pytest", ...announced)).summary).toBe("AssertionError: Arrays differ");
  });

  test("is the first of the failures that Mocha lists, not the nearest", () => {
    const listed = ["  2 failing", "  1) sums:", "     TypeError: first", "  2) rounds:", "     RangeError: second"];
    expectCause(failingIn("%check", "+ mocha", ...listed), "TypeError", "test");
  });

  test("is found when stdout overtakes the trace of its command", () => {
    const log = failingIn("%prep", "+ cd hello-1", "Hunk #1 FAILED at 3.", "+ cat fix.patch", "+ /usr/bin/patch -p1");
    expectCause(log, "Hunk #1", "patch");
  });

  test("is found when stdout arrives after rpmbuild's verdict", () => {
    const log = failingIn("%check", "+ make check").replace("\nRPM build errors:", "FAIL: sum\nRPM build errors:");
    expectCause(log, "FAIL: sum", "test");
  });
});

describe("what the build survived is no cause", () => {
  test("in an earlier stage", () => {
    const log =
      builder.untilBuild(task) +
      lines(error) +
      builder.section("%install", "+ frob", "frob: odd") +
      builder.sectionFailure(task, "%install");
    expectCause(log, "frob: odd", "packaging");
  });

  test("in an earlier command", () => {
    expectCause(failingIn("%build", "+ ./probe", error, "+ frob", "frob: odd"), "frob: odd", "unknown");
  });

  test("long before the end of the command", () => {
    const log = failingIn(
      "%build",
      "+ python3 setup.py build",
      error,
      ...compiling(300),
      "ModuleNotFoundError: No module named 'frob'",
    );
    expectCause(log, "ModuleNotFoundError", "dependency");
  });

  test("a makefile's test of a compiler flag", () => {
    const probe = "gcc: error: unrecognized command-line option '-mfrob'";
    expectCause(failingIn("%build", "+ make", probe, ...compiling(100), error, makeFails), error, "compile");
  });

  test("a clue that the build went on after", () => {
    const log = failingIn("%build", "+ make", "sh: git: command not found", ...compiling(8), "frob: odd", makeFails);
    expectCause(log, "frob: odd", "unknown");
  });

  test("what a passing test printed, under a runner that is not known", () => {
    const noise = [error, "ValueError: bad input", "rejects_bad_input: ok"];
    expectCause(failingIn("%check", "+ ./run", ...noise, "sums: got 1, want 0"), "got 1", "test");
    expectCause(failingIn("%check", "+ ./run", "sums ... FAILED", ...noise), "sums", "test");
  });

  test("a download that mock tried again", () => {
    const start = builder.header(task) + builder.buildroot(task) + builder.builddepStart(task);
    const retry = lines(
      "Curl error (28): Timeout was reached",
      "WARNING: DNF5 command failed, retrying, attempt #2, sleeping 10s",
    );
    expectCause(start + retry + builder.missingDependency(task, "frob"), "No match for", "dependency");
  });
});

describe("a lack of time, disk or memory", () => {
  test("is the cause of the errors that follow a timeout, even glued to a line", () => {
    const log =
      builder.untilBuild(task) +
      lines("+ make", "....... !! Copr timeout => sending INT", error, makeFails) +
      builder.rpmbuildFailure(task);
    expectCause(log, "Copr timeout", "timeout");
    expect(causeOf(log)).toMatchObject({ stage: "%build", summary: expect.stringContaining("18000 s") });
  });

  test("outranks the assembler's complaint about a killed compiler", () => {
    const killed = "g++: fatal error: Killed signal terminated program cc1plus";
    expectCause(
      failingIn("%build", "+ make", "{standard input}:9: Error: unknown pseudo-op", killed, makeFails),
      killed,
      "out-of-memory",
    );
  });

  test("outranks a test that it broke", () => {
    expectCause(
      failingIn("%check", "+ make check", "write: No space left on device", "FAIL: sum"),
      "No space",
      "disk-full",
    );
  });

  test("is no cause where a passing test prints it", () => {
    const log = failingIn("%check", "+ make check", "write: No space left on device", "PASS: full-disk", "FAIL: sum");
    expectCause(log, "FAIL: sum", "test");
  });
});

test.each([
  ["failed-test", failingIn("%check", "+ make check", "FAIL: sum")],
  ["exhaustion", failingIn("%build", "+ make", "write: No space left on device")],
  ["first-error", failingIn("%build", "+ make", error, makeFails)],
  ["nearby-clue", failingIn("%build", "+ frob", "sh: frob: command not found")],
  ["error-of-failed-step", failingIn("%check", "+ make", error, ...compiling(40), "b.c:1:1: error: no", makeFails)],
  ["crashed-step", failingIn("%check", "+ make", "make: *** [Makefile:4: sum] Error 139")],
  ["test-total", failingIn("%check", "+ frob", "2 tests failed")],
  ["vague-line-of-tests", failingIn("%check", "+ frob", "frob: error: no input")],
  ["distant-error", failingIn("%build", "+ frob", error, ...compiling(300))],
  ["vague-line", failingIn("%build", "+ frob", "frob: error: no input")],
  ["last-words-of-step", failingIn("%build", "+ make", "frob: odd", makeFails, "knob: done")],
  ["last-words", failingIn("%build", "+ frob", "frob: odd")],
  ["silent-command", failingIn("%build", "+ frob")],
  ["timeout", builder.untilBuild(task) + lines(error) + builder.timeout(task)],
])("the cause names the rule %s where that one wins", (rule, log) => {
  expect(causeOf(log).rule).toBe(rule);
});

test.each([
  ["%prep", "+ unzip hello.zip", "frob: odd", "source"],
  ["%prep", "+ git apply fix.patch", "frob: odd", "patch"],
  ["%prep", "+ frob", "frob: cannot read NEWS", "packaging"],
  ["%build", "+ make", "/bin/sh: line 2: cd: riscv64: No such file or directory", "compile"],
  ["%build", "+ cd src", "/var/tmp/rpm-tmp.Ab12Cd: line 2: cd: src: No such file or directory", "packaging"],
  ["%build", "+ make", "make: *** No rule to make target '/usr/lib64/libfrob.so'.  Stop.", "dependency"],
  ["%build", "+ cargo build", "error: failed to get `frob`\n  [6] Could not resolve host: example.org", "network"],
] as const)("in %s, %j with %j fails as %s", (section, command, output, kind) => {
  expect(causeOf(failingIn(section, command, output)).kind).toBe(kind);
});

test.each([
  ["%build", "../../src/a.c:2:3: error: no", /does not tell the fix\. Start at a\.c:2\.$/],
  ["%build", "a.h:2:2: error: #error Unknown architecture", /ExcludeArch/],
  [
    "%build",
    "  File \"/usr/share/frob/gen.py\", line 1\nModuleNotFoundError: No module named 'knob'",
    /^Add BuildRequires: python3dist\(knob\)/,
  ],
  ["%check", "sh: line 1: hello: command not found", /own program/],
  ["%check", "cannot open display\nFAIL: window", /xvfb-run/],
  ["%install", "cp: cannot create regular file 'etc/a': No such file or directory", /mkdir -p/],
] as const)("in %s, the advice on %j matches %s", (section, output, advice) => {
  const log = failingIn(section, "+ make", output.replace("hello", task.package));
  expect(causeOf(log).nextStep).toMatch(advice);
});

describe("the account", () => {
  test("does not blame the package for a crash of rpmbuild", () => {
    const packing = lines("Processing files: hello-1-1.x86_64", "Segmentation fault (core dumped)");
    const log = builder.untilBuild(task) + packing + builder.rpmbuildFailure(task);
    expect(causeOf(log)).toMatchObject({ stage: "files", kind: "infrastructure", blame: "unknown" });
  });

  const download = failingIn("%build", "+ curl https://example.org", "curl: (6) Could not resolve host: example.org");

  test("says when the build had no network", () => {
    expect(causeOf(download)).toMatchObject({
      kind: "network",
      blame: "package",
      nextStep: expect.stringContaining("--enable-net"),
    });
    expect(causeOf(download.replace("'enable_net': False", "'enable_net': True")).blame).toBe("unknown");
  });

  test("blames Copr for a repository that does not answer", () => {
    const failure = builder
      .missingDependency(task, "x")
      .replace(/No match.*/, ">>> Status code: 503 for https://example.org/repomd.xml");
    expect(causeOf(builder.builddepStart(task) + failure)).toMatchObject({ kind: "network", blame: "copr" });
  });

  test("does not blame the package for its buildroot", () => {
    const log = builder.header(task) + lines("Start: chroot init") + builder.missingDependency(task, "frob");
    expect(causeOf(log)).toMatchObject({ blame: "unknown", nextStep: expect.stringContaining("spec is not involved") });
  });

  test("has one blame for a timeout, whichever log tells of it", () => {
    const { blame, nextStep } = causeOf(builder.untilBuild(task) + builder.timeout(task));
    expect(readError("Build timeouted", "building", 1, []).cause).toMatchObject({ blame, nextStep });
  });

  test("has one summary for chroots that share a cause", () => {
    const directories = [
      "/builddir/build/BUILD/hello-1/",
      "/builddir/build/BUILD/hello-1-build/hello-1/redhat-linux-build/../",
      "../",
    ];
    for (const directory of directories) expect(causeOf(failingIn("%build", directory + error)).summary).toBe(error);
  });

  test("ends with the last lines of the stage where nothing fits", () => {
    const cause = causeOf(failingIn("%build", "+ frob", "knob 1", "knob 2"));
    expect(cause).toMatchObject({ kind: "unknown", blame: "unknown", summary: "knob 2" });
    expect(cause.excerpt).toEqual(expect.arrayContaining(["+ frob", "knob 1", "knob 2"]));
  });
});
