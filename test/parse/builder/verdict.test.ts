import { describe, expect, test } from "vitest";
import { decode } from "../../support/decode.ts";
import { sourceTask } from "../../support/logs/task.ts";
import { builder, causeOf, lineOf, lines, readLive, readWhole, task, verdictsOfCuts } from "./helpers.ts";

const building = builder.untilBuild(task);
const checking = building + builder.section("%check", "+ make check");
const verdictOf = (log: string) => readLive(log).verdict;

describe.each([task, sourceTask(task)])("in $chroot", (each) => {
  test("success and failure are told apart, with or without the last newline", () => {
    expect(verdictOf(builder.succeeded(each))).toBe("succeeded");
    expect(verdictOf(builder.succeeded(each).trimEnd())).toBe("succeeded");
    expect(verdictOf(builder.failed(each).trimEnd())).toBe("failed");
  });

  test("a successful log that is cut before its last line has no verdict", () => {
    expect(verdictsOfCuts(builder.succeeded(each).replace(/.*\n$/, ""))).toEqual(new Set(["none"]));
  });

  test("the last attempt counts", () => {
    expect(readLive(builder.failed(each) + builder.succeeded(each))).toMatchObject({
      verdict: "succeeded",
      cause: null,
    });
    expect(readLive(builder.succeeded(each) + builder.header(each))).toMatchObject({ verdict: null, stages: [] });
  });
});

test("a log that was joined at its tail is undecided until mock speaks", () => {
  const decoder = decode(lines("", "error: Bad exit status from /var/tmp/rpm-tmp.Ab12Cd (%check)"), "builder");
  expect(decoder.digests(false)).toMatchObject([{ builder: { verdict: null } }]);
  decoder.push(Buffer.from(builder.rpmbuildFailure(task)));
  expect(decoder.digests(false)).toMatchObject([{ builder: { verdict: "failed", stage: "%check" } }]);
});

describe.each([false, true])("whether or not the log is over (%s), a build has failed", (isOver) => {
  const read = isOver ? readWhole : readLive;

  test.each(["\n", ""])("at a missing file, whose line ends in %j", (end) => {
    const log = `${checking}Processing files: hello-2.4.1-1.fc43.x86_64\nerror: File not found: /b/hello`;
    expect(read(log + end).cause).toMatchObject({ stage: "files", kind: "packaging" });
  });

  test("at the Bad exit status of its own script", () => {
    const script = "/var/tmp/rpm-tmp.Zz9Yy8";
    const log = building + lines(`Executing(%check): /bin/sh -e ${script}`, "FAIL: sum");
    expect(read(`${log}error: Bad exit status from ${script} (%check)`).cause).toMatchObject({ kind: "test" });
  });

  const timeout = (signal: string) => lines(` !! Copr timeout => sending ${signal}`);
  const lastWord = lines("Copr build error: Build failed");
  test.each([
    ["mock sees rpmbuild out", builder.timeout(task)],
    [
      "rpmbuild has its say",
      timeout("INT") + lines("make: *** [all] Interrupt") + builder.sectionFailure(task, "%check"),
    ],
    ["mock is killed", timeout("INT") + lines("+ cleanup") + timeout("TERM") + timeout("KILL") + lastWord],
    ["a test has run rpmbuild", builder.section("%prep", "+ exit 0", "ok 1") + timeout("INT") + lastWord],
  ])("of a timeout, where %s", (_, ending) => {
    const log = checking + ending;
    expect(read(log).cause).toMatchObject({ kind: "timeout", stage: "%check", line: lineOf(log, "sending INT") });
  });
});

test("the driver's last line in the midst of a script counts only once the log is over", () => {
  const log = checking + lines("Copr build error: Build failed");
  expect([readLive(log).verdict, readWhole(log).verdict]).toEqual([null, "failed"]);
});

test("a command that fails keeps only a source task from succeeding", () => {
  const block = lines("Running: fedora-review", "", "cmd: ['fedora-review']", "cwd: .", "rc: 1", "stdout: ");
  const verdictWith = (log: string) => verdictOf(log.replace(/Running S?RPMResults/, `${block}$&`));
  expect([task, sourceTask(task)].map((each) => verdictWith(builder.succeeded(each)))).toEqual(["succeeded", null]);
});

test("a file that %exclude misses is no failure", () => {
  const warnings = lines("RPM build warnings:", "    File not found: /b/NEWS");
  expect(verdictOf(checking + builder.files(task) + warnings + builder.success(task))).toBe("succeeded");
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
    const failed =
      sourcePass + rpmbuild("b", builder.section("%prep"), -9) + lines("EXCEPTION: [Error('Command failed: ')]");
    expect(verdictOf(failed + lines("Mock Version: 6.5"))).toBe("failed");
    expect(readLive(failed + sourcePass)).toMatchObject({ verdict: null, stages: [{ stage: "srpm" }] });
  });

  test("exit 11 asks for dependencies, even while only its first digit has arrived", () => {
    const log = sourcePass + rpmbuild("r", builder.section("%generate_buildrequires"), 11);
    expect(readLive(log)).toMatchObject({ stage: "builddep", verdict: null });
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
    expect(readLive(failure)).toMatchObject({ verdict: "failed", stage: "%install", cause: { line: 1 } });
  });

  test("starts afresh when it is run again", () => {
    expect(readLive(failure + builder.section("%prep"))).toMatchObject({ verdict: null, stage: "%prep" });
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
    expect(readWhole(builder.header(task) + builder.source(task) + traceback("KeyboardInterrupt")).verdict).toBeNull();
  });
});
