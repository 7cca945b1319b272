import { describe, expect, test } from "vitest";
import { decode } from "../../support/decode.ts";
import { sourceTask } from "../../support/logs/task.ts";
import { builder, causeOf, lineOf, lines, readLive, readWhole, task } from "./helpers.ts";

const building = builder.untilBuild(task);

describe("identity", () => {
  test("comes from the task's URL and dictionary", () => {
    const { identity, timeoutSeconds } = readLive(builder.header(task));
    expect(identity).toEqual({
      id: 9000123,
      owner: "@demo",
      project: "tools",
      directory: "tools",
      package: "hello",
      version: "2.4.1-1",
      chroot: "fedora-43-x86_64",
      instanceUrl: expect.stringMatching(/^https:\/\/[^/]+$/),
    });
    expect(timeoutSeconds).toBe(18000);
  });

  test("of a source task has the chroot srpm-builds, even where the dictionary names another", () => {
    const header = builder.header(sourceTask(task));
    expect(readLive(header).identity.chroot).toBe("srpm-builds");
    expect(readLive(header.replace("'chroot': None", "'chroot': 'epel-9-s390x'")).identity.chroot).toBe("srpm-builds");
  });

  test("is not taken from what the package prints", () => {
    const { identity } = readLive(building + lines("{'build_id': 7,", " 'package_name': 'other'}"));
    expect(identity).toMatchObject({ id: 9000123, package: "hello" });
  });
});

describe("stages", () => {
  const stagesOf = (log: string) => readLive(log).stages.map(({ stage }) => stage);

  test("of an RPM task come in order, each with its line", () => {
    const log = builder.succeeded(task);
    expect(stagesOf(log).join(" ")).toBe("source buildroot srpm buildroot builddep %prep %build %install %check files");
    expect(readLive(log).stages).toContainEqual({ stage: "%check", line: lineOf(log, "Executing(%check)") });
  });

  test("of a source task ignore the markers that a command's output quotes", () => {
    const block = lines(
      "Running: mock --buildsrpm",
      "",
      "cmd: ['mock']",
      "cwd: .",
      "rc: 0",
      "stdout: ",
      "Start: chroot init",
    );
    expect(stagesOf(builder.header(sourceTask(task)) + builder.source(task) + block)).toEqual(["source", "srpm"]);
  });

  test.each(["Running:", "garbled"])("follow mock where the line that starts it opens with %s", (opening) => {
    const log = builder.succeeded(task).replace("Running (timeout=18000):", opening);
    expect(stagesOf(log)).toEqual(stagesOf(builder.succeeded(task)));
  });

  test("alternate while dynamic BuildRequires are installed, and exit 11 is no failure", () => {
    const round =
      builder.section("%generate_buildrequires") +
      lines("error: Failed build dependencies:", "Wrote: /builddir/build/SRPMS/hello-1-1.buildreqs.nosrc.rpm") +
      lines("RPM build errors:", "    Failed build dependencies:");
    const start = building.replace(/Executing\(%build\).*/s, "");
    expect(readWhole(start + round).verdict).toBeNull();
    const log = start + round + lines("INFO: Going to install missing dynamic buildrequires") + round;
    expect(stagesOf(log).slice(-3)).toEqual(["%generate_buildrequires", "builddep", "%generate_buildrequires"]);
  });

  test("are unknown in a log joined at its tail, until the next marker", () => {
    const decoder = decode(`ecuting(%build): /bin/sh\n${builder.ninja(3, 4, 10)}`, "builder");
    expect(decoder.digests(false)).toMatchObject([{ builder: { stage: null, progress: { done: 4, total: 10 } } }]);
    decoder.push(Buffer.from(builder.section("%install")));
    expect(decoder.digests(false)).toMatchObject([{ builder: { stage: "%install", progress: null } }]);
  });

  test.each(["mkbuilddir", "%mkbuilddir"])("count the script %s to %%prep, also where it fails", (name) => {
    const start = building.replace(
      /Executing\(%mkbuilddir.*/s,
      lines(`Executing(${name}): /bin/sh -e /var/tmp/rpm-tmp.a`),
    );
    expect(readLive(start).stage).toBe("%prep");
    const failure = lines("mkdir: No space left on device", `error: Bad exit status from /var/tmp/rpm-tmp.a (${name})`);
    expect(readLive(start + failure).cause).toMatchObject({ stage: "%prep", kind: "disk-full" });
  });

  test("do not pile up without bound", () => {
    expect(stagesOf(lines("Start: chroot init", "Start: buildsrpm").repeat(500))).toHaveLength(64);
  });
});

test("the tail has the latest lines that are not blank, safe to print", () => {
  const parser = decode("Start: buildsrpm\none\n\x1b[31mtwo\x1b[0m\x07\n\n50%\r100%\r\nunfinished");
  expect(parser.tail(3)).toEqual(["two", "100%", "unfinished"]);
  expect(parser.tail(0)).toEqual([]);
});

test.each([
  ["prose", "The build said Bad exit status from somewhere.\nStart: here\nRunning: late\nComplete!\n"],
  ["a spec file", "Name: hello\n%build\n%make_build\n%files\n"],
  ["source code", 'print("Executing(%build): /bin/sh")\nlog = "RPM build errors:"\n'],
  ["another program's errors", "error: line 3: unexpected token\nerror: File not found: /etc/frob\nerror: oops\n"],
])("%s is not recognized", (_, text) => {
  expect(decode(text).digests(true)).toEqual([]);
});

describe("explain", () => {
  test("is the cause where the log has one", () => {
    expect(decode(builder.failed(task)).explain()).toEqual(causeOf(builder.failed(task)));
  });

  test("finds an error in a log that was cut after it", () => {
    const log = building + builder.compileError();
    expect(readWhole(log).cause).toBeNull();
    expect(decode(log).explain()).toMatchObject({ kind: "compile", stage: "%build" });
  });

  test("blames no line in a log that merely stops", () => {
    const cause = decode(building + lines("sh: git: command not found") + builder.ninja(1, 2, 10)).explain();
    expect(cause).toMatchObject({ kind: "unknown", line: null, summary: "The log stops in %build without a verdict" });
    expect(cause?.excerpt.at(-1)).toContain("[2/10]");
  });
});
