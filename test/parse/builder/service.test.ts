import { describe, expect, test } from "vitest";
import { serviceMarkers } from "../../../src/parse/builder/service/markers.ts";
import { builder, causeOf, lineOf, lines, readLive, readWhole, task, verdictsOf } from "./helpers.ts";

describe("the Open Build Service", () => {
  const timed = (log: string) => log.replace(/^(?=.*\n)/gm, "[   12s] ");
  const says = (verb: string, name = "hello") =>
    lines(`lamb07 ${verb} "build _service:tar_scm:${name}.spec" at Mon Jun  8 10:48:47 UTC 2026.`, "");
  const shutdown = lines("### VM INTERACTION START ###", "Failed to write utmp record: Read-only file system");
  const installing =
    says("started") + shutdown + lines("2nd stage started in virtual machine", "[1/2] installing gcc-15-2.1");
  const starting = installing + lines("----- building hello.spec (user abuild)");
  const building = starting + builder.section("%prep", "+ exit 0") + builder.section("%install", "+ make");
  const packed = building + builder.files(task) + lines("Executing(rmbuild): /bin/sh -e /tmp/x", "+ cd /", "+ exit 0");
  const failure = lines("error: Bad exit status from /var/tmp/rpm-tmp.Xq3f7L (%install)");

  test("succeeds only by its own last line", () => {
    expect(readWhole(timed(packed)).verdict).toBeNull();
    expect(readLive(timed(packed + says("finished") + shutdown))).toMatchObject({
      verdict: "succeeded",
      isLocal: false,
      identity: { package: "hello" },
      buildroot: { gcc: "15-2.1" },
    });
  });

  test.each([
    ["installing", installing, "\tfile /a from install of a-1-1 conflicts with file from package b-1-1", "buildroot"],
    ["starting rpmbuild", starting, "error: line 3: Unknown tag: Frob", "srpm"],
    ["a script", building, "/usr/lib/build/build: line 9: 77 Killed  chroot", "%install"],
    ["its own checks", packed, "hello.noarch: E: no-binary (Badness: 1000)", null],
  ])("fails in %s", (_, before, line, stage) => {
    const log = timed(before + lines(line) + shutdown + says("failed"));
    expect(readLive(log).cause).toMatchObject({ stage, line: lineOf(log, line) });
  });

  test("keeps the cause of rpmbuild's own failure", () => {
    const log = timed(building + lines("oops") + failure + shutdown + says("failed"));
    expect(causeOf(log).line).toBe(lineOf(log, "oops"));
  });

  test("can fail after its machine has finished", () => {
    expect(verdictsOf(timed(packed + says("finished") + says("failed")), false)).toEqual(["failed"]);
  });

  const stuck = lines("Job seems to be stuck here, killed. (after 5400 seconds of inactivity)");
  const died = lines("No buildstatus set, either the base system is broken (kernel/initrd/udev/glibc/bash/perl)");
  test.each([
    ["is stuck", timed(says("failed")) + stuck, "timeout"],
    ["is stuck in a machine", timed(died) + stuck, "timeout"],
    ["loses its machine", timed(died), "infrastructure"],
    ["prints too much", lines("Logfile got too big, killed job."), "disk-full"],
  ])("ends a job that %s", (_, ending, kind) => {
    expect(readLive(timed(building) + ending).cause).toMatchObject({ kind, stage: "%install" });
  });

  test("is not ended by what a script prints", () => {
    for (const printed of [says("finished"), says("failed", "frob"), stuck]) {
      expect(verdictsOf(timed(building + printed), false), printed).toEqual(["none"]);
    }
  });

  test("has one task for each package", () => {
    const other = says("started", "frob") + says("failed", "frob");
    expect(verdictsOf(timed(other + packed + says("finished")), false)).toEqual(["failed", "succeeded"]);
  });

  test("ends no build of Copr's that prints its log", () => {
    const log = builder.untilBuild(task) + timed(building + says("failed")) + stuck + lines("+ exit 0");
    expect(verdictsOf(log + builder.successEnding(task), false)).toEqual(["succeeded"]);
  });
});

describe.each(serviceMarkers.filter(({ kind }) => kind === "job-failed"))("a job's ending $sample", ({ sample }) => {
  const building = builder.section("%prep", "+ exit 0") + builder.section("%install", "+ make");
  const packed = building + builder.files(task) + lines("Executing(rmbuild): /bin/sh -e /tmp/x", "+ cd /", "+ exit 0");

  test("fails a build that it cuts short, once the log is over", () => {
    const log = building + lines(sample, "Cleaning up");
    expect([verdictsOf(log, false), verdictsOf(log, true)]).toEqual([["none"], ["failed"]]);
  });

  test("is nothing to a build that goes on, or is done", () => {
    expect(verdictsOf(building + lines(sample, "+ make more"), true)).toEqual(["none"]);
    expect(verdictsOf(packed + lines(sample), true)).toEqual(["succeeded"]);
  });
});
