import { expect, test } from "vitest";
import { needsIn, readNeeds, requirementOf, wordings } from "../../src/diagnose/needs/read.ts";
import { builder, causeOf, failingIn, task } from "../parse/builder/helpers.ts";

test.each(wordings)("$sample names $gives", (wording) => {
  const context = { packageName: "hello", message: wording.sample };
  expect(needsIn(wording.sample, wording, context).map(requirementOf)).toEqual(wording.gives);
});

test.each([
  "configure: error: C compiler cannot create executables",
  "configure: error: unsupported architecture",
  "configure: error: a working compiler is required",
  "configure: error: cannot find sources (src/main.c) in . or ..",
  "configure: error: cannot find required auxiliary files: config.guess",
  "CMake Error at CMakeLists.txt:3 (add_executable): Cannot find source file: frob.h",
  "CMake Error at CMakeLists.txt:3 (include): include could not find requested file: Frob",
  "configure: error: Missing required header file.",
  "configure: error: Cannot find a type to use in place of socklen_t",
  "ERROR: Assert failed: Requires consumer key",
  "TypeError: frob() requires at least 2 arguments",
])("%s names nothing", (message) => {
  expect(readNeeds({ packageName: "hello", message, probe: "" })).toEqual([]);
});

const include = (name: string, quoted: string) =>
  `src/a.c:1:10: fatal error: ${name}: No such file or directory\n    1 | #include ${quoted}`;

test.each([
  [include("frob.h", "<frob.h>"), ["frob.h"], "dnf provides '*/frob.h'"],
  [include("Python.h", '"Python.h"'), ["Python.h"], "BuildRequires"],
  [include("util.h", '"util.h"'), [], "own header"],
  [include("hello/api.h", "<hello/api.h>"), [], "own header"],
  ["ModuleNotFoundError: No module named 'hello'", [], "own module"],
  ["ModuleNotFoundError: No module named 'imp'", [], "Python 3.12 has removed the module imp"],
  ["ModuleNotFoundError: No module named 'frob._core'", [], "another Python"],
  ["ImportError: cannot import name 'knob' from 'frob'", [], "The installed frob has no knob"],
  ["Requested 'frob >= 2' but version of Frob is 1.9", ["pkgconfig(frob) >= 2"], "is needed, and 1.9 is installed"],
  ['a.c:2:2: error: #error "Frob 2.1 or newer is required"', ["Frob >= 2.1"], "Frob >= 2.1"],
  [
    "Checking for 'frob'   : not found\nThe configuration failed",
    ["pkgconfig(frob)"],
    "BuildRequires: pkgconfig(frob)",
  ],
  ["checking for frob.h... no\nconfigure: error: unsupported architecture", [], "ExcludeArch"],
  ["configure: error: Cannot find static frob library.", ["frob"], "provides frob"],
  ["configure: error: knob was requested but frob was not found", ["frob"], "provides frob"],
  [
    "checking for frob... configure: WARNING: Could not find a usable libfrob\nconfigure: error: Missing libraries",
    ["libfrob"],
    "provides libfrob",
  ],
  ["missing: line 81: aclocal-1.16: command not found", ["/usr/bin/aclocal"], "autoreconf -fi"],
  [
    "+ %pyproject_wheel\n/var/tmp/rpm-tmp.Ab12Cd: line 9: fg: no job control",
    ["pyproject-rpm-macros"],
    "%pyproject_wheel",
  ],
])("%j lacks %j", (output, missing, advice) => {
  const cause = causeOf(failingIn("%build", "+ make", output));
  expect(cause).toMatchObject({ missing, nextStep: expect.stringContaining(advice) });
});

test("the package that blocks an install is named", () => {
  const problem =
    "Problem: conflicting requests\n  - nothing provides libfrob.so.2 needed by knob-1-1.fc43.x86_64 from fedora";
  const log = builder.builddepStart(task) + builder.missingDependency(task, "x").replace(/No match.*/g, problem);
  expect(causeOf(log)).toMatchObject({
    missing: ["libfrob.so.2"],
    nextStep: expect.stringMatching(/^knob-1-1 cannot be installed/),
  });
});

test("packages that exclude each other are named", () => {
  const problem =
    "Problem: conflicting requests\n  - cannot install both frob-1-1.noarch from a and frob-2-1.noarch from b";
  const log = builder.builddepStart(task) + builder.missingDependency(task, "x").replace(/No match.*/g, problem);
  expect(causeOf(log).nextStep).toMatch(/^frob-1-1.noarch and frob-2-1.noarch cannot be installed together/);
});
