import { describe, expect, test } from "vitest";
import { builder, causeOf, failingIn, fixtures, lineOf, lines, task } from "../parse/builder/helpers.ts";

const many = (count: number, line: (index: number) => string) =>
  Array.from({ length: count }, (_, i) => line(i)).join("\n");
const inFiles = (...output: string[]) =>
  builder.untilBuild(task) + lines("Processing files: hello-1-1.x86_64", ...output) + builder.rpmbuildFailure(task);

describe("every thing that failed is a finding", () => {
  test("each missing dependency, once however often dnf is tried", () => {
    const names = ["frob-devel", "pkgconfig(knob) >= 2", "perl(Nub)"];
    const output = names.map((name) => `No match for argument: ${name}`).join("\n");
    const log = builder.builddepStart(task) + builder.missingDependency(task, "x").replace(/No match.*/g, output);
    const { missing, findings, findingCount } = causeOf(log);
    expect({ missing, findingCount }).toEqual({ missing: names, findingCount: 3 });
    expect(findings.map(({ line }) => line)).toEqual(names.map((name) => lineOf(log, name)));
  });

  test("each source file, not each error, counted past those that are kept", () => {
    const errors = many(900, (index) => `unit${index % 300}.c:${index}:1: error: 'count' undeclared`);
    const { findings, findingCount } = causeOf(failingIn("%build", "+ make -k", errors));
    expect([findings.length, findingCount]).toEqual([100, 300]);
  });

  test("each file of a crate", () => {
    const errors = many(6, (index) => `error[E0308]: mismatched types\n --> src/unit${index % 3}.rs:${index}:1\n`);
    expect(causeOf(failingIn("%build", "+ cargo build", errors)).findingCount).toBe(3);
  });

  test("each file that a patch is rejected for", () => {
    const rejected = many(
      2,
      (i) => `Hunk #1 FAILED at 3.\n1 out of 1 hunk FAILED -- saving rejects to file ${i}.c.rej`,
    );
    const { findings } = causeOf(failingIn("%prep", "+ patch -p1 -i fix.patch", rejected));
    expect(findings.map(({ summary }) => summary)).toEqual([
      "fix.patch: Hunk #1 FAILED at 3.",
      "fix.patch: 1 out of 1 hunk FAILED -- saving rejects to file 1.c.rej",
    ]);
  });

  test("each unpackaged file, by its whole path", () => {
    const cause = causeOf(
      inFiles(
        "error: Installed (but unpackaged) file(s) found:",
        many(250, (i) => `   /usr/bin/tool${i}`),
      ),
    );
    expect(cause).toMatchObject({ findingCount: 250, summary: expect.stringMatching(/: (?:\/usr\/bin\/tool\d+ )+…$/) });
    expect(cause.findings[1]?.summary).toBe("/usr/bin/tool1");
    expect(cause.nextStep).toMatch(/^Add to %files: %\{_bindir\}\/tool0, .*tool199, # and 50 more$/);
  });

  test("but not an error that the build survived", () => {
    const survived = ["a.c:1:1: error: probe", "make: [Makefile:2: probe] Error 1 (ignored)"];
    expect(causeOf(failingIn("%build", "+ make", ...survived, "b.c:1:1: error: real")).findingCount).toBe(1);
  });
});

test.each([
  ["pytest", 312, "FAILED a.py::test_a - assert 0\n==== 310 failed, 5 passed, 2 errors in 1.00s ===="],
  ["unittest", 3, "FAIL: test_a (a.A)\nFAILED (failures=1, errors=2, expected failures=7)"],
  [
    "CTest around GoogleTest",
    1,
    "1/1 Test #1: a ...***Failed 1 sec\n 9 FAILED TESTS\n0% tests passed, 1 tests failed out of 1",
  ],
  ["Meson", 5, "1/9 a FAIL   0.1s\nExpected Fail:  7\nFail:      3\nTimeout:   2"],
  [
    "Automake",
    3,
    many(
      2,
      (i) =>
        `FAIL: t${i}\n# FAIL:  7\n${many(10, () => "log")}\nTestsuite summary\n# FAIL:  ${i + 1}\n${many(10, () => "log")}`,
    ),
  ],
  ["Cargo", 3, many(2, (i) => `test t${i} ... FAILED\ntest result: FAILED. 0 passed; ${i + 1} failed; 0 ignored`)],
  [
    "Meson around traced scripts",
    2,
    "+ meson test\n1/2 a FAIL   0.1s\n+ jq .\n2/2 b FAIL   0.1s\n+ jq .\nSummary of Failures:\nFail:      2",
  ],
  ["Go", 2, "--- FAIL: TestA (0.00s)\n    --- FAIL: TestA/sub (0.00s)\n--- FAIL: TestB (0.00s)"],
  ["RSpec", 4, "9 examples, 4 failures, 1 pending\nrspec ./a_spec.rb:1 # a"],
  ["tape, whose names repeat", 2, "not ok 1 equal\nnot ok 2 equal\n# fail  2"],
  ["Check", 3, "a.c:2:F:core:a:0: Assertion 'b' failed\n25%: Checks: 4, Failures: 2, Errors: 1"],
  ["JUnit", 2, "There were 2 failures:\n1) a(A)\njava.lang.AssertionError\nFAILURES!!!\nTests run: 3,  Failures: 2"],
  ["Autotest, without the expected ones", 1, " 1: a   FAILED (a.at:8)\n3 failed (2 expected failures)."],
  ["Mocha", 2, "  2 failing\n  1) a:\n     Error: no"],
  ["a runner of the project's own", 2, "a ..... FAILED\nb ..... ok\nc ..... FAILED"],
])("the failed tests of %s count as %i", (_, findingCount, output) => {
  expect(causeOf(failingIn("%check", "+ make check", output))).toMatchObject({ kind: "test", findingCount });
});

test.each([
  ["mocha", ["is zero", "rounds"]],
  ["phpunit", ["SumTest::testRound", "SumTest::testZero"]],
  ["testthat", ["is zero", "rounds"]],
])("the failed tests of %s are named", (runner, names) => {
  const { subjects, nextStep } = causeOf(fixtures.find(({ name }) => name === runner)?.log ?? "");
  expect({ subjects, nextStep }).toEqual({ subjects: names, nextStep: `Fix or skip ${names.join(", ")}.` });
});

describe("the failed command", () => {
  const error = "a.c:1:1: error: 'count' undeclared";
  const compile = `gcc ${"-Iinclude ".repeat(900)}-c a.c -o obj/a.o`;
  const commandOf = (...output: string[]) => causeOf(failingIn("%build", ...output)).command;

  test("is the step of ninja or make, whole", () => {
    expect(commandOf("+ ninja", "FAILED: obj/a.o", compile, error)).toBe(compile);
    expect(commandOf("+ make", compile, "gcc -c b.c -o b.o", error, "make: *** [Makefile:2: obj/a.o] Error 1")).toBe(
      compile,
    );
  });

  test("is the script's where the step is not shown, and not the one that passed its failure on", () => {
    expect(commandOf("+ make -s", error, "+ cat build.log", "+ exit 1")).toBe("make -s");
  });

  test("keeps the line breaks of an argument", () => {
    expect(commandOf("+ python3 -c 'import a", "a.run()'", "KeyError: 'b'")).toBe(
      "python3 -c 'import a'$'\\n''a.run()'",
    );
  });
});

describe("a summary says nothing false", () => {
  test("and names the compiler that crashed", () => {
    const crash = ["go tool compile: exit status 2", "fatal error: fault", "[signal SIGSEGV: segmentation violation]"];
    expect(causeOf(failingIn("%build", "+ go build", ...crash)).summary).toMatch(/^go tool compile: .*SIGSEGV/);
  });

  test.each(["/builddir/build/BUILD/hello-1-build/BUILDROOT", "/builddir/build/BUILDROOT/hello-1-1.x86_64"])(
    "about a path under %s",
    (root) => {
      expect(causeOf(inFiles(`error: File not found: ${root}/etc/x.conf`)).summary).toBe(
        "error: File not found: /etc/x.conf",
      );
      const copying = causeOf(failingIn("%install", "+ cp", `cp: cannot stat '${root}/etc/x.conf': No such file`));
      expect(copying.summary).toContain("'%{buildroot}/etc/x.conf'");
    },
  );

  test("and keeps the name in the middle of a long message", () => {
    const words = "and so on ".repeat(20);
    const message = `[ERROR] Could not resolve dependencies ${words} the artifact org.example:frob:jar:1 ${words}`;
    expect(causeOf(failingIn("%build", "+ mvn", message)).summary).toContain("org.example:frob:jar");
  });
});

describe("an excerpt", () => {
  test("has the message with what led to it, and no closing words", () => {
    const told = ["gcc -c a.c", "a.c: In function 'main':", "a.c:2:3: error: no", "    2 |   frob;", "      |   ^~~~"];
    const log = failingIn("%build", "+ make", "gcc -c b.c", ...told, "make: *** [Makefile:2: a.o] Error 1");
    expect(causeOf(log).excerpt).toEqual(told);
  });

  test("repeats no line", () => {
    const log = failingIn(
      "%build",
      "+ make",
      many(9, () => "a.c:2:3: error: no"),
    );
    expect(causeOf(log).excerpt).toEqual(["+ make", "a.c:2:3: error: no"]);
  });
});
