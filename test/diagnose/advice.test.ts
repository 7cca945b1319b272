import { describe, expect, test } from "vitest";
import { fittingHint, hints } from "../../src/diagnose/hints/find.ts";
import { placedBy } from "../../src/diagnose/remedy/placed.ts";
import { builder, causeOf, failingIn, lines, task } from "../parse/builder/helpers.ts";
import { runJson } from "../support/command.ts";
import { hasCorpus, readCorpusLog } from "../support/corpus.js";
import { scratchDirectory, scratchFile } from "../support/scratch.ts";

const failingWith = (packages: string[], ...output: string[]) =>
  causeOf(failingIn("%build", "+ make", ...output).replace(builder.builddep(task), builder.builddep(task, packages)));

test.each(hints)("the sample $sample fits its own hint before any other", (hint) => {
  const near = hint.sample.split("\n");
  const message = [near[0], ...near.slice(1).filter((line) => line.startsWith(" "))].join(" ").replace(/ +/g, " ");
  expect(fittingHint(message, near, hint.kinds?.[0] ?? "compile", { buildroot: null })?.hint.sample).toBe(hint.sample);
});

describe("against the buildroot, what is not found is", () => {
  const noModule = "ModuleNotFoundError: No module named 'yaml'";

  test("absent, and so asked for", () => {
    expect(failingWith(["python3-3.14.0-1"], noModule)).toMatchObject({
      missing: ["python3dist(pyyaml)"],
      installed: [],
      blame: "package",
      nextStep: "Add BuildRequires: python3dist(pyyaml)",
    });
  });

  test("installed, and so another package's fault", () => {
    expect(failingWith(["python3-3.14.0-1", "python3-pyyaml-6.0.2-3"], noModule)).toMatchObject({
      missing: [],
      installed: [{ name: "python3-pyyaml", version: "6.0.2" }],
      blame: "unknown",
      culprit: "python3-pyyaml",
      nextStep: expect.stringMatching(
        /^python3-pyyaml 6.0.2 is installed, but Python 3.14 does not find yaml.*rebuild/,
      ),
    });
  });

  test("too old, with both versions, even where the tool tells only one", () => {
    const refusal =
      "ERROR: Could not find a version that satisfies the requirement frob_knob>=3.10 (from versions: none)";
    expect(failingWith(["python3-frob-knob-3.9-1"], refusal)).toMatchObject({
      missing: ["python3dist(frob-knob) >= 3.10"],
      installed: [{ name: "python3-frob-knob", version: "3.9" }],
      nextStep: expect.stringMatching(/>= 3\.10 is needed, and python3-frob-knob 3\.9 is installed, which is too old/),
    });
  });

  test.each([
    ["libpcre2-8", ["pcre2-10.4-1", "pcre-devel-8.45-1"]],
    ["libsoup-3.0", ["libsoup-devel-2.74-1"]],
    ["gtk4", ["gtk3-devel-3.24-1", "gtk4-4.18-1"]],
  ])("not taken for a namesake: %s beside %j", (name, packages) => {
    expect(failingWith(packages, `Package '${name}', required by 'virtual:world', not found`).missing).toEqual([
      `pkgconfig(${name})`,
    ]);
  });

  test("looked up in root.log for mock's build.log", async () => {
    const directory = scratchDirectory();
    const call =
      "Executing command: ['bash', '--login', '-c', '/usr/bin/rpmbuild -bb /builddir/build/SPECS/hello.spec'] with env {}";
    const failure = "error: Bad exit status from /var/tmp/rpm-tmp.Ab12Cd (%build)";
    const script = [
      "Executing(%build): /bin/sh -e /var/tmp/rpm-tmp.Ab12Cd",
      "+ umask 022",
      "+ ./gen",
      noModule,
      failure,
    ];
    scratchFile("build.log", lines("Mock Version: 6.5", call, ...script, "Child return code was: 1"), directory);
    const install =
      "DEBUG util.py:636:  Executing command: ['/usr/bin/dnf5', 'builddep', '--installroot', '/var/lib/mock/f/root/', 'hello.src.rpm'] with env {}";
    const listed = ["Installed:", "  python3-pyyaml-6.0.2-3.x86_64"].map((text) => `DEBUG util.py:461:  ${text}`);
    scratchFile(
      "root.log",
      lines(
        "INFO buildroot.py:664:  Mock Version: 6.5",
        install,
        ...listed,
        "DEBUG util.py:610:  Child return code was: 0",
      ),
      directory,
    );
    expect((await runJson(["--once", directory])).chroot()?.failure).toMatchObject({
      missing: [],
      installed: [{ name: "python3-pyyaml" }],
    });
  });

  test.skipIf(!hasCorpus)("never asked for in the real rebuild, where it is installed", () => {
    expect(causeOf(readCorpusLog("rebuild/cmake.log.gz"))).toMatchObject({
      missing: [],
      installed: [{ name: "python3-pytz" }],
    });
  });
});

test("a change is not blamed where the buildroot's version is from before it", () => {
  const error = "a.c:2:6: error: conflicting types for 'frob'; have 'void(int)'";
  const note = "a.c:1:6: note: previous declaration of 'frob' with type 'void(void)'";
  expect(failingWith(["gcc-15.2.1-1"], error, note).nextStep).toContain("-std=gnu17");
  expect(failingWith(["gcc-14.2.1-1"], error, note).nextStep).not.toContain("C23");
});

test.each(["format-security", "return-type", "implicit-function-declaration"])(
  "no advice turns -Werror=%s off",
  (flag) => {
    expect(failingWith([], `a.c:1:1: error: it is so [-Werror=${flag}]`).nextStep).not.toContain("-Wno-");
  },
);

test("every prerequisite that Perl has listed in %build is asked for when a test fails", () => {
  const warnings = ["A::One", "B::Two", "C::Three", "D::Four"].map(
    (name) => `Warning: prerequisite ${name} 0 not found.`,
  );
  const log = failingIn("%build", "+ perl Makefile.PL", ...warnings).replace(
    builder.sectionFailure(task, "%build"),
    builder.section(
      "%check",
      "+ make test",
      "Can't locate B/Two.pm in @INC at t/a.t line 1.",
      "BEGIN failed--compilation aborted",
    ) + builder.sectionFailure(task, "%check"),
  );
  expect(causeOf(log).paste?.lines).toEqual(
    ["B::Two", "A::One", "C::Three", "D::Four"].map((name) => `BuildRequires: perl(${name})`),
  );
});

test.each([
  [
    ["FAILED t/a.py::test_x[50%] - assert 0", "FAILED t/a.py::test_y - assert 0"],
    "--deselect 't/a.py::test_x[50%%]' --deselect t/a.py::test_y",
  ],
  [["1/2 Test #1: a.b ....***Failed    0.01 sec"], String.raw`--exclude-regex '^(a\.b)$'`],
  [["--- FAIL: TestSum (0.00s)"], "-skip '^(TestSum)$'"],
  [["[  FAILED  ] Sum.Zero (0 ms)"], "--gtest_filter=-Sum.Zero"],
])("%j is skipped in its runner's own words", (output, option) => {
  expect(causeOf(failingIn("%check", "+ ./run-tests", ...output)).paste?.lines.join(" ")).toBe(option);
});

test.each([
  ["install -p -m 0755 hello B/usr/bin", ["/usr/bin/hello"]],
  ["+ install -Dpm 0644 -t B/usr/share/hello a.txt 'b c.txt'", ["/usr/share/hello/a.txt", "/usr/share/hello/b c.txt"]],
  [
    "libtool: install: (cd B/usr/lib64 && { ln -s -f libx.so.2.0 libx.so.2 || { rm -f libx.so.2 && ln -s libx.so.2.0 libx.so.2; }; })",
    ["/usr/lib64/libx.so.2"],
  ],
  ["-- Installing: B/usr/lib64/libx.so.2", ["/usr/lib64/libx.so.2"]],
  [
    "Installing src/hello to B/usr/bin\nInstalling symlink pointing to libx.so.2 to B/usr/lib64/libx.so",
    ["/usr/bin/hello", "/usr/lib64/libx.so"],
  ],
  ["+ cp a B/usr/bin/a\n+ mv B/usr/bin/a B/usr/bin/b\n+ mkdir -p B/opt/x\n+ cp c B/opt/x", ["/usr/bin/b", "/opt/x/c"]],
])("%j puts down %j", (text, paths) => {
  expect(placedBy(text.replaceAll("B/", "/builddir/build/BUILD/hello-1-build/BUILDROOT/").split("\n"))).toEqual(paths);
});

test("a remedy that the tool prints is passed on", () => {
  expect(
    failingWith([], "configure: error: the frob device is unsupported. Try again with --disable-frob."),
  ).toMatchObject({
    nextStep: "The message has the remedy: Try again with --disable-frob.",
  });
});

test("a program's pointer to --help is not the cause, but its complaint above is", () => {
  const cause = failingWith([], "frob: it takes two operands", "Try 'frob --help' for more information.");
  expect(cause.summary).toBe("frob: it takes two operands");
});
