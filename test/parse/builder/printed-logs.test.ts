import { describe, expect, test } from "vitest";
import { diagnose } from "../../../src/diagnose/diagnose.ts";
import { LogDecoder } from "../../../src/parse/decoder.ts";
import { decode } from "../../support/decode.ts";
import { makeTask, sourceTask } from "../../support/logs/task.ts";
import { backend } from "../../support/logs.ts";
import { builder, causeOf, lineOf, lines, readLive, task, verdictsOf } from "./helpers.ts";

const sections = ["%prep", "%generate_buildrequires", "%conf", "%build", "%install", "%check"] as const;
const other = makeTask({ id: 77, package: "frob", version: "9.0", chroot: "epel-9-s390x" });
/** As the generator writes it, it even has the outer build's script name. */
const twin = makeTask({ id: 78 });

const cutAt = (log: string, text: string) => log.slice(0, log.indexOf(text));
const withOwnScripts = (log: string) => log.replace(/rpm-tmp\.\w+( \(%(\w+)\))?$/gm, nameScript(log));
function nameScript(log: string) {
  return (_: string, suffix: string | undefined, failed: string | undefined, at: number) => {
    const section = failed ?? /Executing\(%?(\w+)/.exec(log.slice(log.lastIndexOf("\n", at)))?.[1];
    return `rpm-tmp.${section}${suffix ?? ""}`;
  };
}

const innerRpmbuild = builder.section("%prep", "+ exit 0") + builder.section("%install", "+ exit 0");
const wholeLogs = {
  "a good log": builder.succeeded(other),
  "a failed log": builder.failed(other),
  "a good log of the same package": builder.succeeded(twin),
  "a failed log of the same package": builder.failed(twin),
  "a log that timed out": builder.untilBuild(twin) + builder.timeout(twin),
  "a source task's logs": builder.succeeded(sourceTask(other)) + builder.failed(sourceTask(twin)),
  "a backend.log": backend.render(backend.succeeded(other)),
  "a good rpmbuild":
    innerRpmbuild + builder.files(other) + lines("Executing(rmbuild): /bin/sh -e /tmp/r", "+ cd /", "+ exit 0"),
  "a failed rpmbuild": lines(
    "Executing(%prep): /bin/sh -e /var/tmp/rpm-tmp.inner",
    "+ umask 022",
    builder.compileCause,
    "error: Bad exit status from /var/tmp/rpm-tmp.inner (%prep)",
    "RPM build errors:",
  ),
  "the end of a good log": builder.files(other) + builder.success(other),
  "mock's last lines of the same package": builder.success(twin),
  "the end of a failed log": builder.sectionFailure(other, "%prep").replaceAll("Xq3f7L", "inner"),
  "the driver's last lines": lines("RPMResults finished", "Copr build error: Build failed", "SRPMResults finished"),
  "the timeout line": lines(" !! Copr timeout => sending INT", "ok 2"),
  "rpmbuild's summary": lines("RPM build errors:", "error: line 3: Unknown tag: Frob", "+ :"),
  "mock's lines": lines(
    "Start: chroot init",
    "Running: git clone x",
    "Finish: rpmbuild other-1-1.src.rpm",
    "ERROR: Exception(other.spec) Config(test) 0 minutes 1 seconds",
    "Child return code was: 1",
  ),
};
const cutLogs = {
  "a header": builder.header(twin),
  "a log cut in its buildroot": cutAt(builder.succeeded(twin), "Start: buildsrpm"),
  "a log cut in %build": builder.untilBuild(other),
  "a log cut before its last line": cutAt(builder.succeeded(twin), "RPMResults finished"),
  "a backend.log cut short": backend.render(backend.untilBuilding(other)),
};

/** Without the first pass and the installs, which nothing that a script prints can bear on. */
const start =
  builder.header(task) +
  cutAt(builder.buildroot(task), "Start(bootstrap)") +
  builder.builddepStart(task) +
  cutAt(builder.prep(task), "Executing(%prep)");

/** The outer build's output up to a section's first command, and from its end on where all goes well. */
function around(section: builder.Section): [before: string, after: string] {
  const all = sections.map((name) => builder.section(name, "+ ./run"));
  const count = sections.indexOf(section) + 1;
  return [start + all.slice(0, count).join(""), lines("+ exit 0") + all.slice(count).join("") + builder.files(task)];
}

/** All that the digests say after each line, which should be one thing. */
function toldDuring(before: string, printed: string) {
  const decoder = decode(before);
  const told = new Set<string>();
  // Counters, tables, payloads and dictionaries are most of a log, so each run of them is one step.
  for (const line of printed.split(
    /(?<=\n)(?! {4}"| '| [a-z]|\[\d+\/|\n|cwd: |std|Installing|Package |Repos|Trans|Provides)/,
  )) {
    decoder.push(Buffer.from(line));
    const live = decoder.digests(false).map(({ builder: log }) => [log?.identity.id, log?.stage, log?.verdict]);
    told.add(JSON.stringify([live, decoder.digests(true)[0]?.builder?.verdict === "succeeded"]));
  }
  return [...told].map((text) => JSON.parse(text));
}

/** Each text is printed by `%check`, and by one of the other sections in turn. */
const cases = Object.entries({ ...wholeLogs, ...cutLogs }).map(([name, printed], index) => ({
  name,
  printed,
  printers: [sections[index % (sections.length - 1)] ?? "%prep", "%check"] as const,
}));

describe.each(cases)("a script that prints $name", ({ printed, printers }) => {
  test("has no verdict at any line of it, and keeps its stage", () => {
    const [earlier] = printers;
    expect(toldDuring(around("%check")[0], printed)).toEqual([[[[task.id, "%check", null]], false]]);
    expect(readLive(around(earlier)[0] + printed)).toMatchObject({ stage: earlier, verdict: null });
  });

  test("can succeed", () => {
    for (const section of printers) {
      const [before, after] = around(section);
      expect(decode(before + printed + after + builder.success(task)).digests(false), section).toMatchObject([
        { backend: null, builder: { identity: { id: task.id }, verdict: "succeeded", stage: "files" } },
      ]);
    }
  });

  test("can fail, of its own cause", () => {
    for (const section of printers) {
      const [before] = around(section);
      for (const change of [(log: string) => log, withOwnScripts]) {
        const log = change(before) + printed + change(lines("FAIL: sum") + builder.sectionFailure(task, section));
        const cause = { stage: section, line: lineOf(log, "FAIL: sum") };
        expect(decode(log).digests(false), section).toMatchObject([{ builder: { identity: { id: task.id }, cause } }]);
      }
    }
  });
});

test.each([task, other])("a log that `cat` prints is no success, though the input ends with it: build $id", (inner) => {
  const log = around("%check")[0] + lines("+ cat saved.log") + builder.succeeded(inner);
  expect([verdictsOf(log, false), verdictsOf(log, true)]).toEqual([["none"], ["none"]]);
});

test("a printed log's failure is its own, though its script has the name of an earlier one of the build", () => {
  const before = withOwnScripts(around("%check")[0]).replace("rpm-tmp.mkbuilddir", "rpm-tmp.Xq3f7L");
  expect(verdictsOf(before + builder.failed(other), false)).toEqual(["none"]);
});

test("a build whose sections are taken for those of a log that was cut short still succeeds", () => {
  const [before, after] = around("%prep");
  const log = before + cutAt(builder.succeeded(other), "Executing(%build)") + after + builder.success(task);
  expect(verdictsOf(log, false)).toEqual(["succeeded"]);
});

test("what a script printed before another log is still its evidence", () => {
  const printed = lines("FAIL: sum", "+ cat test-suite.log") + builder.failed(other) + lines("+ exit 1");
  const log = around("%check")[0] + printed + builder.sectionFailure(task, "%check");
  expect(decode(log).digests(false)).toMatchObject([{ builder: { cause: { line: lineOf(log, "FAIL: sum") } } }]);
});

test("the tail of a log of another package with the same version is no ending, wherever it is cut", () => {
  const [before, after] = around("%build");
  const rows = builder.succeeded(makeTask({ id: 79, package: "frob" })).split(/(?<=\n)/);
  for (let count = 1; count <= 18; count++) {
    const log = before + rows.slice(-count).join("");
    expect(verdictsOf(log, false), `${count} lines`).toEqual(["none"]);
    expect(verdictsOf(log + after + builder.success(task), false), `${count} lines`).toEqual(["succeeded"]);
    expect(verdictsOf(log + builder.sectionFailure(task, "%build"), false), `${count} lines`).toEqual(["failed"]);
  }
});

test("a script that prints its own build's very ending is overruled when the build goes on", () => {
  const [before, after] = around("%build");
  const [good, bad] = [builder.files(task) + builder.success(task), builder.rpmbuildFailure(task)];
  expect(verdictsOf(before + good + builder.sectionFailure(task, "%build"), false)).toEqual(["failed"]);
  expect(verdictsOf(before + bad + after + builder.success(task), false)).toEqual(["succeeded"]);
});

describe.each([
  [
    "the timeout and the driver's last line",
    lines(" !! Copr timeout => sending INT", "Copr build error: Build failed"),
  ],
  ["its own package's closing lines", builder.rpmbuildFailure(task)],
])("a script that prints %s", (_, printed) => {
  const [before] = around("%check");

  test("has no verdict if it is printing a file", () => {
    expect(toldDuring(before + lines("+ cat saved.log"), printed)).toEqual([[[[task.id, "%check", null]], false]]);
  });

  test("has none from its next command on", () => {
    const log = before + printed + lines("+ ./more", "FAIL: sum");
    expect(verdictsOf(log, false)).toEqual(["none"]);
    expect(causeOf(log + builder.sectionFailure(task, "%check")).line).toBe(lineOf(log, "FAIL: sum"));
  });
});

test("a log of the same package that is cut before its first script ends at the build's own exit", () => {
  const [before, after] = around("%build");
  const printed = cutAt(builder.succeeded(twin), "Executing(");
  expect(verdictsOf(before + printed + after + builder.success(task), false)).toEqual(["succeeded"]);
});

describe("a source task's custom script", () => {
  const source = sourceTask(task);
  const before =
    builder.header(source) +
    lines("Running (timeout=5400): unbuffer copr-sources-custom --script script", "Start: chroot ['/script']");
  const after = lines("doneFinish: chroot ['/script']", "Finish: run");

  test.each(Object.entries(wholeLogs))("that prints %s leaves the ending to the driver", (_, printed) => {
    expect(toldDuring(before, printed)).toEqual([[[[task.id, "srpm", null]], false]]);
    expect(verdictsOf(before + printed + after + lines("SRPMResults finished"), false)).toEqual(["succeeded"]);
    expect(verdictsOf(before + printed + after + lines("Copr build error: Build failed"), false)).toEqual(["failed"]);
  });

  test("is ended by a timeout that kills mock", () => {
    const ending = lines("+ sleep 1d", " !! Copr timeout => sending INT", "Copr build error: Build failed");
    expect(decode(before + ending).digests(false)).toMatchObject([{ builder: { cause: { kind: "timeout" } } }]);
  });
});

describe.each([
  [
    "mock's build.log",
    "Mock Version: 6.5\nExecuting command: ['bash', '-c', 'rpmbuild -bb hello.spec'] with env {}\n",
    "Child return code was: ",
  ],
  ["rpmbuild alone", "", null],
])("in %s", (_, opening, exit) => {
  const before = opening + withOwnScripts(builder.section("%prep", "+ exit 0") + builder.section("%check", "+ ./run"));
  const good =
    lines("+ exit 0") + builder.files(task) + lines("Executing(rmbuild): /bin/sh -e /tmp/x", "+ cd /", "+ exit 0");
  const bad = lines("FAIL: sum", "error: Bad exit status from /var/tmp/rpm-tmp.check (%check)");
  const printable = Object.entries(wholeLogs).filter(([name]) => name !== "the end of a good log");

  test.each(printable)("a script that prints %s keeps its own ending", (_name, printed) => {
    expect(toldDuring(before, printed)).toEqual([[[[null, "%check", null]], false]]);
    expect(verdictsOf(before + printed + good + (exit ? `${exit}0\n` : ""), false)).toEqual(["succeeded"]);
    const log = before + printed + bad + (exit ? `${exit}1\n` : "");
    expect(decode(log).digests(false)).toMatchObject([{ builder: { cause: { line: lineOf(log, "FAIL: sum") } } }]);
  });
});

test("tests that run rpmbuild again and again, and never to its end, lose nothing of the outer build", () => {
  const decoder = new LogDecoder(diagnose);
  const [before, after] = around("%check");
  decoder.push(Buffer.from(before + builder.section("%prep", "+ frob").repeat(50) + after + builder.success(task)));
  expect(decoder.digests(false)).toMatchObject([{ builder: { identity: { id: task.id }, verdict: "succeeded" } }]);
});
