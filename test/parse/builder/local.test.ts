import { spawnSync } from "node:child_process";
import { describe, expect, test } from "vitest";
import { searchPath, testWith } from "../../support/programs.ts";
import { scratchDirectory, scratchFile } from "../../support/scratch.ts";
import { builder, causeOf, lineOf, lines, readLive, readWhole, task, verdictsOf, verdictsOfCuts } from "./helpers.ts";

const spec = `Name: hello
Version: 1.2
Release: 3
Summary: Hello
License: MIT
BuildArch: noarch
%global __os_install_post %{nil}
%description
Hello.
%package data
Summary: Data
%description data
Data.
%prep
%build
true
%install
mkdir -p %{buildroot}/hello
%check
true
%files
/hello
%files data
`;

/** What the commands print, in a directory that holds this spec as `hello.spec`. */
function run(commands: string, text = spec): string {
  const cwd = scratchDirectory();
  scratchFile("hello.spec", text, cwd);
  const script = `exec 2>&1; ${commands.replaceAll("rpmbuild", `rpmbuild -D '_topdir ${cwd}' -D 'dist %{nil}'`)}`;
  return spawnSync("sh", ["-c", script], { cwd, encoding: "utf8", env: { PATH: searchPath, HOME: cwd } }).stdout;
}

describe("the real rpmbuild", () => {
  const testRpmbuild = testWith("rpmbuild");
  const source = "hello-1.2-3.src.rpm";
  const binaries = ["hello-1.2-3.noarch.rpm", "hello-data-1.2-3.noarch.rpm"];

  testRpmbuild.each([
    ["-ba hello.spec", [source, ...binaries], "succeeded"],
    ["-bb --noclean hello.spec", binaries, null],
    ["-bs hello.spec", [source], null],
    [`-bs hello.spec >/dev/null; rpmbuild --rebuild SRPMS/${source}`, binaries, "succeeded"],
  ])("succeeds with %s, but at no line before its packages are written", (options, files, liveVerdict) => {
    const log = run(`rpmbuild ${options}`);
    const { written, ...rest } = readWhole(log);
    expect(rest).toMatchObject({
      verdict: "succeeded",
      isLocal: true,
      identity: { package: "hello", version: "1.2-3" },
    });
    expect(written.map(({ file }) => file).sort()).toEqual([...files].sort());
    expect(readLive(log.trimEnd()).verdict).toBe(liveVerdict);
    expect(verdictsOfCuts(log.slice(0, log.lastIndexOf("Wrote: ")))).not.toContain("succeeded");
  });

  testRpmbuild.each([
    ["Summary: Hello", "Sumary: Hello", "Unknown tag", "srpm", "packaging"],
    ["License: MIT", "", "License field", "srpm", "packaging"],
    ["License: MIT", "License: MIT\nSource0: gone.conf", "gone.conf", "srpm", "source"],
    ["License: MIT", "License: MIT\nBuildRequires: frob >= 2", "frob >= 2", "builddep", "dependency"],
    ["%files\n/hello", "%files\n/gone", "File not found", "files", "packaging"],
  ])("fails where %j becomes %j", (from, to, text, stage, kind) => {
    const log = run("rpmbuild -ba hello.spec", spec.replace(from, to));
    expect(verdictsOf(log, false)).toEqual(["failed"]);
    expect(readLive(log)).toMatchObject({ isLocal: true, cause: { stage, kind, line: lineOf(log, text) } });
  });

  testRpmbuild("has one task for each package, in which the last attempt counts", () => {
    const broken = spec.replace("%check\ntrue", "%check\nfalse");
    const [good, bad] = [run("rpmbuild -bb hello.spec"), run("rpmbuild -bb hello.spec", broken)];
    expect(verdictsOf(bad + good, false)).toEqual(["succeeded"]);
    expect(verdictsOf(good + bad, false)).toEqual(["failed"]);
    expect(verdictsOf(bad.replaceAll("hello", "frob") + good, false)).toEqual(["failed", "succeeded"]);
    expect(verdictsOf(lines("error: line 4: Unknown tag: Frob") + good, false)).toEqual(["failed", "succeeded"]);
    expect(verdictsOf(good + lines("error: line 4: Unknown tag: Frob"), false)).toEqual(["succeeded", "failed"]);
  });

  testRpmbuild("is told from one that its %check runs", () => {
    const inner = 'rpmbuild -D "_topdir $PWD/in" -bb $HOME/inner.spec';
    const outer = (check: string) => spec.replace("%check\ntrue", `%check\n${check}`);
    const write = (edit: string) =>
      `sed '/^rpmb/d; /^false/d; ${edit}' hello.spec >inner.spec; rpmbuild -bb hello.spec`;
    expect(verdictsOf(run(write("s/^true/false/"), outer(`${inner} || :`)), false)).toEqual(["succeeded"]);
    const log = run(write(""), outer(`${inner}\nfalse`));
    expect(log).toContain("Wrote: ");
    expect(readLive(log)).toMatchObject({ verdict: "failed", stage: "%check", written: [] });
  });
});

describe("mock on a console", () => {
  const local = (log: string) =>
    log
      .slice(log.indexOf("INFO: mock.py"))
      .replace(/^(?:Running RPMResults|Copr build error).*/ms, "")
      .replaceAll("/var/lib/copr-rpmbuild", "/home/me")
      .replaceAll("Config(child)", `Config(${task.chroot})`);
  const good = local(builder.succeeded(task));
  const identity = { package: "hello", version: "2.4.1-1.fc43", chroot: task.chroot };

  test("succeeds at its last line, and names what it built", () => {
    expect(readLive(good)).toMatchObject({ verdict: "succeeded", isLocal: true, identity });
    expect(readLive(good).written.map(({ arch }) => arch)).toContain("x86_64");
    expect(readWhole(good.replace("Finish: run\n", "")).verdict).toBeNull();
  });

  test("succeeds with a source package only once nothing follows", () => {
    const log = good.replace(/^INFO: Start\(\S+rpm\).*/ms, "Finish: run\n");
    expect([verdictsOf(log, false), verdictsOf(log, true)]).toEqual([["none"], ["succeeded"]]);
    expect(verdictsOf(log + local(builder.failed(task)), false)).toEqual(["failed"]);
  });

  test("has one task for each chroot", () => {
    const bad = local(builder.failed(task));
    expect(readLive(bad)).toMatchObject({ verdict: "failed", isLocal: true, identity });
    expect(verdictsOf(bad + good, false)).toEqual(["succeeded"]);
    expect(verdictsOf(bad.replaceAll("fedora-43", "epel-9") + good, false)).toEqual(["failed", "succeeded"]);
  });

  test("is not what a part of Copr's log is", () => {
    const whole = builder.succeeded(task);
    for (const start of ["Running (timeout", "INFO: mock.py", "Start: rpmbuild hello", "Executing(%build)"]) {
      const part = whole.slice(whole.indexOf(start), whole.indexOf("Running RPMResults"));
      expect(readWhole(part), start).toMatchObject({ verdict: null, isLocal: false });
    }
  });
});

describe("mock's build.log", () => {
  const until = (arch: string) =>
    lines(
      "Mock Version: 6.5",
      "Executing command: ['bash', '-c', '/usr/bin/rpmbuild -bs /builddir/build/SPECS/hello.spec'] with env {}",
      `Building target platforms: ${arch}`,
      "Wrote: /builddir/build/SRPMS/hello-2.4.1-1.fc43.src.rpm",
      "Child return code was: 0",
      "Executing command: ['bash', '-c', '/usr/bin/rpmbuild -bb /builddir/build/SPECS/hello.spec'] with env {}",
    ) + builder.section("%install");
  const packed = until("x86_64") + builder.files(task) + lines("Executing(rmbuild): /bin/sh -e /tmp/x", "+ exit 0");
  const good = packed + lines("Child return code was: 0");
  const failure = lines("error: Bad exit status from /var/tmp/rpm-tmp.Xq3f7L (%install)", "Child return code was: 1");

  test("names the package, and never succeeds before mock says so", () => {
    const identity = { package: "hello", version: "2.4.1-1.fc43" };
    expect(readWhole(packed)).toMatchObject({ verdict: null, isLocal: false, identity });
  });

  test("has one task for each architecture", () => {
    expect(verdictsOf(until("x86_64") + failure + good, false)).toEqual(["succeeded"]);
    expect(verdictsOf(until("s390x") + failure + good, false)).toEqual(["failed", "succeeded"]);
  });

  test("goes on with the next attempt after Ctrl-C", () => {
    expect(verdictsOf(until("x86_64") + lines("EXCEPTION: [KeyboardInterrupt()]") + good, false)).toEqual([
      "succeeded",
    ]);
  });

  test("is not held up by a healthy root.log after it", () => {
    const root = lines(
      "Executing command: ['/usr/bin/dnf5', 'install', 'gcc'] with env {}",
      "Child return code was: 0",
    );
    expect(verdictsOf(good + root.replace(/^(?=.)/gm, "DEBUG util.py:459:  "), false)).toEqual(["succeeded"]);
  });
});

test("mock's console without rpmbuild's output names no stage, and says where that output is", () => {
  const rpm = "plum-0.9-2.fc43.src.rpm";
  const log = lines(
    `INFO: Start(${rpm})  Config(fedora-43-x86_64)`,
    `Start: rpmbuild ${rpm}`,
    `Finish: rpmbuild ${rpm}`,
    `ERROR: Exception(${rpm}) Config(fedora-43-x86_64) 0 minutes 41 seconds`,
    "ERROR: Command failed: ",
    " # /usr/bin/systemd-nspawn -q bash --login -c /usr/bin/rpmbuild -bb plum.spec",
  );
  expect(causeOf(log)).toMatchObject({ stage: null, line: 6, nextStep: expect.stringContaining("result directory") });
});
