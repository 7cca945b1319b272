import { describe, expect, test } from "vitest";
import { sourceTask } from "../../support/logs/task.ts";
import { builder, lineOf, lines, readLive, readWhole, task } from "./helpers.ts";

const building = builder.untilBuild(task);

describe("identity", () => {
  test("comes from the task's URL and dictionary", () => {
    const { identity, timeoutSeconds } = readLive(builder.header(task)).state;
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
    expect(readLive(header).state.identity.chroot).toBe("srpm-builds");
    expect(readLive(header.replace("'chroot': None", "'chroot': 'epel-9-s390x'")).state.identity.chroot).toBe(
      "srpm-builds",
    );
  });

  test("is not taken from what the package prints", () => {
    const { identity } = readLive(building + lines("{'build_id': 7,", " 'package_name': 'other'}")).state;
    expect(identity).toMatchObject({ id: 9000123, package: "hello" });
  });
});

describe("stages", () => {
  const stagesOf = (log: string) => readLive(log).state.stages.map(({ stage }) => stage);

  test("of an RPM task come in order, each with its line", () => {
    const log = builder.succeeded(task);
    expect(stagesOf(log).join(" ")).toBe("source buildroot srpm buildroot builddep %prep %build %install %check files");
    expect(readLive(log).state.stages).toContainEqual({ stage: "%check", line: lineOf(log, "Executing(%check)") });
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
    expect(readWhole(start + round).state.verdict).toBeNull();
    const log = start + round + lines("INFO: Going to install missing dynamic buildrequires") + round;
    expect(stagesOf(log).slice(-3)).toEqual(["%generate_buildrequires", "builddep", "%generate_buildrequires"]);
  });

  test("are unknown in a log joined at its tail, until the next marker", () => {
    const parser = readLive(`ecuting(%build): /bin/sh\n${builder.ninja(3, 4, 10)}`, { midLine: true });
    expect(parser.state).toMatchObject({ stage: null, progress: { done: 4, total: 10 } });
    parser.push(Buffer.from(builder.section("%install")));
    expect(parser.state).toMatchObject({ stage: "%install", progress: null });
  });

  test("do not pile up without bound", () => {
    expect(stagesOf(lines("Start: chroot init", "Start: buildsrpm").repeat(500))).toHaveLength(64);
  });
});

test("the state is the same object for as long as nothing changes", () => {
  for (const log of [building + builder.ninja(1, 1, 10), builder.failed(task)]) {
    const parser = readLive(log);
    const { state } = parser;
    parser.push(Buffer.from(builder.ninja(1, 1, 10) + lines("noise")));
    parser.pause();
    expect(parser.state).toBe(state);
  }
});

test("the tail has the latest lines that are not blank, safe to print", () => {
  const parser = readLive("one\n\x1b[31mtwo\x1b[0m\x07\n\n50%\r100%\r\nunfinished");
  expect(parser.tail(3)).toEqual(["two", "100%", "unfinished"]);
  expect(parser.tail(0)).toEqual([]);
});

test.each([
  ["prose", "The build said Bad exit status from somewhere.\nStart: here\nRunning: late\nComplete!\n"],
  ["a spec file", "Name: hello\n%build\n%make_build\n%files\n"],
  ["source code", 'print("Executing(%build): /bin/sh")\nlog = "RPM build errors:"\n'],
  ["a record of backend.log", "[2026-06-08 10:48:47,870][  INFO][PID:1] Start: chroot init\n"],
])("%s is not recognized", (_, text) => {
  expect(readWhole(text).recognizedAt).toBeNull();
});

describe("explain", () => {
  test("is the cause where the log has one", () => {
    const parser = readLive(builder.failed(task));
    expect(parser.explain()).toBe(parser.state.cause);
  });

  test("finds an error in a log that was cut after it", () => {
    const parser = readLive(building + builder.compileError());
    expect(parser.state.cause).toBeNull();
    expect(parser.explain()).toMatchObject({ kind: "compile", stage: "%build" });
  });

  test("blames no line in a log that merely stops", () => {
    const cause = readLive(building + lines("sh: git: command not found") + builder.ninja(1, 2, 10)).explain();
    expect(cause).toMatchObject({ kind: "unknown", line: null, summary: "The log stops in %build without a verdict" });
    expect(cause.excerpt.at(-1)).toContain("[2/10]");
  });
});
