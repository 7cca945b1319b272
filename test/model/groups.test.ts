import { describe, expect, test } from "vitest";
import { withSoleFinding } from "../../src/model/cause.ts";
import type { Failure } from "../../src/model/failure.ts";
import { causeKeyOf, groupFailures, groupKeyOf } from "../../src/model/groups.ts";
import type { Build, Chroot, ChrootInBuild } from "../../src/model/snapshot.ts";
import { causeOf, failingIn } from "../parse/builder/helpers.ts";

const failing = (section: "%build" | "%check", ...output: string[]): Failure => ({
  ...causeOf(failingIn(section, "+ make", ...output)),
  status: "explained",
  log: "builder-live.log",
  logRole: "builder",
});
const building = (...output: string[]) => failing("%build", ...output);
const checking = (...output: string[]) => failing("%check", ...output);

const withoutLog = (kind: Failure["kind"], summary: string): Failure =>
  withSoleFinding({ ...building("odd"), kind, summary, line: null, log: null, logRole: null });

/** Groups read no more of a build than this. */
function buildOf(name: string, failures: Record<string, Failure>, isSettled = true): ChrootInBuild[] {
  const chroots = Object.entries(failures).map(([key, failure]) => ({ key, name: key, failure, isSettled }) as Chroot);
  const build: Build = { key: name, identity: { package: name }, url: null, state: "failed", chroots };
  return chroots.map((chroot) => ({ build, chroot }));
}

const ofPackages = (...failures: Failure[]) =>
  groupFailures(failures.flatMap((failure, index) => buildOf(`package${index}`, { x86_64: failure })));
const ofChroots = (...failures: Failure[]) =>
  groupFailures(buildOf("hello", { ...failures } as Record<number, Failure>));

describe("packages are one group", () => {
  test.each([
    [
      "missing python3dist(frob-knob)",
      "ModuleNotFoundError: No module named 'frob_knob'",
      "pkg_resources.DistributionNotFound: The 'Frob.Knob>=2' distribution was not found",
    ],
    [
      "missing pkgconfig(frob)",
      "Package 'frob' has version '1', required version is '>= 2'",
      'meson.build:3:0: ERROR: Dependency "frob" not found, tried pkgconfig',
      'CMake Error at CMakeLists.txt:1 (find_package):\n  Could not find a package configuration file provided by "Frob"',
      "a.c:1:10: fatal error: frob/core.h: No such file or directory",
    ],
    [
      "implicit declaration of function ‘frob’",
      "a.c:1:2: error: implicit declaration of function ‘frob’; did you mean ‘prob’? [-Wimplicit-function-declaration]",
      "../lib/b.c:30:4: error: implicit declaration of function 'frob' [-Werror=implicit-function-declaration]",
    ],
    [
      "undefined reference to `frob'",
      "a.c:(.text+0x5): undefined reference to `frob'",
      "/usr/bin/ld: b.o: undefined reference to `frob'",
    ],
  ])("for %s", (summary, ...outputs) => {
    expect(ofPackages(...outputs.map((output) => building(output)))).toMatchObject([{ summary }]);
  });

  test("where one exception breaks tests of different names", () => {
    const broken = (name: string) =>
      checking(
        "=== FAILURES ===",
        `___ ${name}.test_it ___`,
        `E   AttributeError: '${name}' object has no attribute 'assertEquals'`,
      );
    expect(ofPackages(broken("SumTest"), broken("ParseTest"))).toHaveLength(1);
  });

  test("the largest first, under a short key", () => {
    const [one, two] = [building("frobgen: command not found"), building("knobgen: command not found")];
    expect(ofPackages(one, two, two)).toMatchObject([
      { key: expect.stringMatching(/^missing-\w{10}$/), packages: ["package1", "package2"] },
      { packages: ["package0"] },
    ]);
  });
});

describe("packages stay apart", () => {
  test.each([
    ["last words", building("frob: odd", "make: *** [Makefile:4: all] Error 1")],
    ["a vague line that names nothing", building("Error: it went wrong")],
    ["a crash", building("make: *** [Makefile:4: all] Error 139")],
    ["a syntax error", building("a.c:1:1: error: expected ';' before '}' token")],
    ["a test's name", checking("FAIL: basic")],
    ["an assertion", checking("=== FAILURES ===", "___ test_it ___", "E   assert 1 == 0")],
    ["a rejected hunk", building("Hunk #1 FAILED at 3.")],
    ["logs that are gone", withoutLog("unknown", "no log tells why")],
  ])("where they share only %s", (_, failure) => {
    expect(ofPackages(failure, failure)).toHaveLength(2);
    expect(ofChroots(failure, failure)).toHaveLength(1);
  });

  test("where one lacks more than the other", () => {
    const lack = (name: string) => `${name}.c:1:10: fatal error: ${name}.h: No such file or directory`;
    expect(ofPackages(building(lack("frob")), building(lack("frob"), lack("knob")))).toHaveLength(2);
  });
});

describe("chroots of one package", () => {
  test("share a cause whatever order their tests failed in", () => {
    expect(ofChroots(checking("FAIL: a", "FAIL: b"), checking("FAIL: b", "FAIL: a"))).toHaveLength(1);
  });

  test("do not where their findings differ", () => {
    const error = "a.c:1:1: error: 'frob' undeclared";
    expect(ofChroots(checking("FAIL: a"), checking("FAIL: a", "FAIL: b"))).toHaveLength(2);
    expect(ofChroots(building(error), building(error, "b.c:1:1: error: 'knob' undeclared"))).toHaveLength(2);
  });

  test("go with the source build that kept them from being built", () => {
    const source = building("frobgen: command not found");
    const members = buildOf("hello", { x86_64: { ...source, status: "never-built", source }, "srpm-builds": source });
    expect(groupFailures(members)).toMatchObject([{ failure: { summary: source.summary }, members }]);
  });

  test("are alone while their logs are unread", () => {
    const unread = { ...withoutLog("unknown", "its logs have not been read yet"), status: "unread" } as const;
    expect(new Set(buildOf("hello", { a: unread, b: unread }, false).map(groupKeyOf)).size).toBe(2);
  });
});

test("two builds have the same cause though its line has moved, and none where nothing explains them", () => {
  const at = (line: number) => causeKeyOf(building(`a.c:${line}:1: error: expected ';' before '}' token`));
  expect(at(3)).not.toBeNull();
  expect(at(3)).toBe(at(9));
  expect(at(3)).not.toBe(causeKeyOf(checking("FAIL: a")));
  expect(causeKeyOf(building("frob: odd"))).toBeNull();
});
