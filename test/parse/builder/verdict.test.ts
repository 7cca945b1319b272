import { describe, expect, test } from "vitest";
import { sourceTask } from "../../support/logs/task.ts";
import { builder, causeOf, lineOf, lines, readLive, readWhole, task } from "./helpers.ts";

const building = builder.untilBuild(task);
const checking = building + builder.section("%check", "+ make check");
const verdictOf = (log: string) => readLive(log).state.verdict;
const prefixesOf = (log: string) => [...log.matchAll(/\n/g)].map(({ index }) => log.slice(0, index + 1)).slice(0, -1);

describe.each([task, sourceTask(task)])("in $chroot", (each) => {
  test("success and failure are told apart, with or without the last newline", () => {
    expect(verdictOf(builder.succeeded(each))).toBe("succeeded");
    expect(verdictOf(builder.succeeded(each).trimEnd())).toBe("succeeded");
    expect(verdictOf(builder.failed(each).trimEnd())).toBe("failed");
  });

  test("a successful log that is cut before its last line has no verdict", () => {
    for (const log of prefixesOf(builder.succeeded(each))) expect(readWhole(log).state.verdict).toBeNull();
  });

  test("the last attempt counts", () => {
    expect(readLive(builder.failed(each) + builder.succeeded(each)).state).toMatchObject({
      verdict: "succeeded",
      cause: null,
    });
    expect(readLive(builder.succeeded(each) + builder.header(each)).state).toMatchObject({ verdict: null, stages: [] });
  });
});

describe("a package's own tests", () => {
  const innerFailure = lines(
    "Executing(%prep): /bin/sh -e /var/tmp/rpm-tmp.inner1",
    "+ umask 022",
    "+ false",
    "error: Bad exit status from /var/tmp/rpm-tmp.inner1 (%prep)",
    "RPM build errors:",
  );
  const innerSuccess = lines(
    "Executing(%install): /bin/sh -e /var/tmp/rpm-tmp.inner2",
    "+ umask 022",
    "+ exit 0",
    "Processing files: inner-1-1.noarch",
    "Wrote: /tmp/RPMS/inner-1-1.noarch.rpm",
  );
  const lookalikes = lines(
    "Start: chroot init",
    "Running: git clone x",
    "Finish: rpmbuild other-1-1.src.rpm",
    "ERROR: Exception(other.spec) Config(test) 0 minutes 1 seconds",
    "Child return code was: 1",
    "RPMResults finished",
  );

  test.each([innerFailure, innerSuccess, lookalikes])("change neither stage nor verdict by printing %j", (output) => {
    for (const part of [...prefixesOf(output), output]) {
      expect(readLive(checking + part).state).toMatchObject({ stage: "%check", verdict: null });
    }
    const ending = lines("+ exit 0") + builder.files(task) + builder.success(task);
    expect(readLive(checking + output + ending).state).toMatchObject({ stage: "files", verdict: "succeeded" });
  });

  test("cannot end the build with the driver's last line", () => {
    expect(verdictOf(checking + lines("Copr build error: Build failed", "ok 2"))).toBeNull();
    expect(verdictOf(checking + lines("Copr build error: Build failed"))).toBe("failed");
  });

  test("leave a log that was joined at its tail undecided until mock speaks", () => {
    const parser = readLive(`\n${lines("error: Bad exit status from /var/tmp/rpm-tmp.Ab12Cd (%check)")}`, {
      midLine: true,
    });
    expect(parser.state.verdict).toBeNull();
    parser.push(Buffer.from(builder.rpmbuildFailure(task)));
    expect(parser.state).toMatchObject({ verdict: "failed", stage: "%check" });
  });
});

describe("mock's own files", () => {
  const run = (command: string, output: string, code: number) =>
    lines(`Executing command: ${command} with env {}`) + output + lines(`Child return code was: ${code}`);
  const rpmbuild = (mode: string, output: string, code: number) =>
    run(`['bash', '-c', '/usr/bin/rpmbuild -b${mode} hello.spec']`, output, code);
  const sourcePass =
    lines("Mock Version: 6.5") + rpmbuild("s", lines("Wrote: /builddir/build/SRPMS/hello-1-1.src.rpm"), 0);
  const inRootLog = (log: string) => log.replace(/^(?=.)/gm, "DEBUG util.py:459:  ");
  const builddep = (output: string, code: number) =>
    run("['/usr/bin/dnf5', 'builddep', 'hello.src.rpm']", output, code);

  test("build.log succeeds only when the binary packages are written", () => {
    expect(verdictOf(sourcePass)).toBeNull();
    expect(verdictOf(sourcePass + rpmbuild("b", builder.section("%build") + builder.files(task), 0))).toBe("succeeded");
  });

  test("build.log keeps its verdict until rpmbuild runs again", () => {
    const failed = sourcePass + rpmbuild("b", builder.section("%prep"), 1);
    expect(verdictOf(failed + lines("Mock Version: 6.5"))).toBe("failed");
    expect(readLive(failed + sourcePass).state).toMatchObject({ verdict: null, stages: [{ stage: "srpm" }] });
  });

  test("exit 11 asks for dependencies, even while only its first digit has arrived", () => {
    const log = sourcePass + rpmbuild("r", builder.section("%generate_buildrequires"), 11);
    expect(readLive(log).state).toMatchObject({ stage: "builddep", verdict: null });
    expect(verdictOf(log.slice(0, -2))).toBeNull();
  });

  test("root.log fails with dnf, not with a probe", () => {
    const probe = run("['/usr/sbin/userdel', 'mockbuild']", "", 6);
    expect(verdictOf(inRootLog(builddep("", 0) + probe))).toBeNull();
    const log = inRootLog(builddep(lines("No match for argument: frob"), 1) + probe);
    expect(causeOf(log)).toMatchObject({ stage: "builddep", line: 2 });
  });

  test("root.log has no verdict once dnf is tried again", () => {
    const retry = lines("WARNING package_manager.py:9:  DNF5 command failed, retrying, attempt #2, sleeping 10s");
    expect(verdictOf(inRootLog(builddep(lines("Curl error (28): Timeout"), 1)) + retry)).toBeNull();
  });
});

describe("rpmbuild alone", () => {
  const failure = lines(
    "cp: cannot stat 'x': No such file",
    "error: Bad exit status from /var/tmp/rpm-tmp.Ab12Cd (%install)",
  );

  test("fails at its own last lines, which name the stage", () => {
    expect(readLive(failure).state).toMatchObject({ verdict: "failed", stage: "%install", cause: { line: 1 } });
  });

  test("starts afresh when it is run again", () => {
    expect(readLive(failure + builder.section("%prep")).state).toMatchObject({ verdict: null, stage: "%prep" });
  });
});

describe("the driver's traceback", () => {
  const traceback = (exception: string) =>
    lines(
      "Traceback (most recent call last):",
      '  File "/usr/bin/copr-rpmbuild", line 9, in <module>',
      "    main()",
      exception,
    );

  test("is a failure, whose cause is in the command before it", () => {
    const block = lines(
      "Running: git clone x",
      "",
      "cmd: ['git']",
      "cwd: .",
      "rc: 128",
      "stdout: ",
      `stderr: ${builder.sourceCause}`,
    );
    const log = builder.header(task) + block + traceback("UnboundLocalError: cannot access local variable 'x'");
    expect(causeOf(log)).toMatchObject({ kind: "source", stage: "source", line: lineOf(log, "fatal: ") });
  });

  test("is no verdict when the build was canceled", () => {
    expect(
      readWhole(builder.header(task) + builder.source(task) + traceback("KeyboardInterrupt")).state.verdict,
    ).toBeNull();
  });
});
