import { expect, test } from "vitest";
import { groupFailures } from "../../src/model/groups.ts";
import { allChroots } from "../../src/model/snapshot.ts";
import { notification } from "../../src/report/escapes.ts";
import { installCommands } from "../../src/report/install.ts";
import { Milestones, messagesOf } from "../../src/report/milestones.ts";
import { formatStatusLine } from "../../src/report/status-line.ts";
import { failsWith, observe, snapshotOf } from "../support/chroots.ts";
import { backend, makeTask } from "../support/logs.ts";

const failed = (chroot: string, line: string) => observe(backend.failed(makeTask({ chroot })), failsWith(line));
const running = (chroot: string) => observe(backend.untilBuilding(makeTask({ chroot })));

test("one cause is one group on every architecture, and another cause is another", () => {
  const snapshot = snapshotOf(
    [
      failed("fedora-43-x86_64", "out/x86_64/a.c:1:2: error: no"),
      failed("fedora-43-i386", "b.c:1:2: error: no"),
      failed("fedora-43-s390x", "out/s390x/a.c:1:2: error: no"),
    ],
    60,
  );
  expect(groupFailures(allChroots(snapshot)).map(({ members }) => members.map(({ chroot }) => chroot.name))).toEqual([
    ["fedora-43-x86_64", "fedora-43-s390x"],
    ["fedora-43-i386"],
  ]);
});

test("the install commands leave out debug and source packages, and any name that is not plainly one", () => {
  const task = makeTask();
  const files = [
    "hello-1-1.x86_64",
    "hello-debuginfo-1-1.x86_64",
    "only-1-1.src",
    "a;reboot-1-1.noarch",
    "--all-1-1.noarch",
  ];
  const entries = [
    ...backend.untilBuilding(task),
    ...files.flatMap((file) => backend.signed(task, `${file}.rpm`)),
    ...backend.verdict(task, "succeeded"),
  ];
  const [build] = snapshotOf([observe(entries)], 60).builds;
  const identity = { owner: "@crew", directory: "demo:pr:7", instanceUrl: "https://copr.fedorainfracloud.org" };
  expect(installCommands({ ...build, identity })).toEqual([
    "sudo dnf copr enable @crew/demo:pr:7",
    "sudo dnf install hello",
  ]);
  expect(installCommands({ ...build, identity: { ...identity, owner: "$(reboot)" } })).toEqual([]);
});

test("a build has one first failure and one verdict, however often it is looked at", () => {
  const milestones = new Milestones();
  const first = failed("epel-9-s390x", "a.c:1:2: error: no");
  const others = [
    running("epel-9-aarch64"),
    running("epel-9-aarch64"),
    failed("epel-9-aarch64", "x"),
    failed("epel-9-aarch64", "x"),
  ];
  const kinds = others.map((other) => milestones.take(snapshotOf([first, other], 60)).map(({ kind }) => kind));
  expect(kinds).toEqual([["first-failure"], [], ["finished"], []]);
});

test("many milestones at once are one notification", () => {
  const [build] = snapshotOf([failed("epel-9-s390x", "a.c:1:2: error: no")], 60).builds;
  const builds = [..."abcde"].map((key) => ({ ...build, key, identity: { package: key } }));
  const messagesFor = (some) => messagesOf(new Milestones().take({ builds: some, projects: [] }));
  expect(messagesFor(builds.slice(0, 2))).toHaveLength(2);
  expect(messagesFor(builds)).toEqual(["5 builds: 5 failed (a, b, c and 2 more)"]);
});

test("a message cannot break out of its notification", () => {
  expect(notification("a\x07\x1b[2J;b", { TERM: "foot" })).toBe("\x07\x1b]9;copr-watch: a,b\x07");
});

test("the status line has the shape of the manual's example", () => {
  const task = makeTask({ predictedMinutes: 57 });
  const builder = "Executing(%build): /bin/sh -e /var/tmp/rpm-tmp.abc123\n[412/655] g++ -c a.cpp\n";
  expect(formatStatusLine(snapshotOf([observe(backend.untilBuilding(task), builder)], 750), "")).toBe(
    "hello ▶ %build 62% 12m/57m",
  );
});
