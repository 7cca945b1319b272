import { describe, expect, test } from "vitest";
import { observe, snapshotOf } from "../support/chroots.ts";
import { backend, makeTask, manyChroots } from "../support/logs.ts";
import { expectFullScreen, failing, show } from "./show.tsx";

const task = makeTask({ predictedMinutes: 57 });
const compiling = "Executing(%build): /bin/sh -e /var/tmp/rpm-tmp.abc123\n[412/655] g++ -c 構築.cpp\n";
const building = (chroot = task.chroot) =>
  observe(backend.untilBuilding({ ...task, chroot }, { allocating: 18, building: 700 }), compiling);
const failed = (chroot = task.chroot) => observe(backend.failed({ ...task, chroot }), failing);
const signing = observe([...backend.untilBuilding(task, { building: 700 }), ...backend.signing(task)]);

test("a building chroot shows its phases, stage, prediction and latest lines", () => {
  const frame = show(snapshotOf([building()], 750)).frame();
  expect(frame).toMatch(/✓ allocating 18s.*▶ building 12m12s/);
  expect(frame).toMatch(/%build +█+░+ +62% 412\/655/);
  expect(frame).toMatch(/12m30s of 57m predicted by rpmeta +█+░+ +21%/);
  expect(frame).toContain("│ the latest line");
});

test("a failed compile marks the building phase, not the last one", () => {
  const frame = show(snapshotOf([failed()], 60)).frame();
  expect(frame).toMatch(/✓ allocating 0s +✗ building 0s\n/);
  expect(frame).toMatch(/› 3 │ a\.c:1:2: error/);
});

describe.each([
  [40, 6],
  [47, 9],
  [60, 16],
  [100, 40],
])("at %ix%i", (columns, rows) => {
  const matrix = manyChroots(200).map((chroot, index) => (index === 150 ? failed(chroot) : building(chroot)));
  test.each([
    ["a building chroot", [building()], /building[\s\S]*%build[\s\S]*57m/],
    ["a chroot being signed", [signing], /signing[\s\S]*57m[\s\S]*Signed \d/],
    ["a failed chroot", [failed()], /a\.c:1:2: error/],
    ["a dashboard", matrix, /^.*\n(.*Chroots.*\n)?›✗ .*‘size’ undeclared[\s\S]*… \d+ more chroots: all running/],
  ])("%s fills the screen exactly, and keeps what matters", (_, chroots, essentials) => {
    const frame = show(snapshotOf(chroots, 750), columns, rows).frame();
    expect(frame).toMatch(essentials);
    expectFullScreen(frame, columns, rows);
  });
});

test("many failures with one cause do not crowd out what still runs", () => {
  const chroots = manyChroots(60).map((chroot, index) => (index < 58 ? failed(chroot) : building(chroot)));
  const frame = show(snapshotOf(chroots, 750), 100, 8).frame();
  expect(frame).toContain("58 chroots: a.c:1:2");
  expect(frame.match(/▶/g)).toHaveLength(2);
});

test("keys that arrive together act in order", async () => {
  const { type, frame } = show(snapshotOf([building("epel-9-s390x"), building("epel-9-aarch64")], 750));
  type("j\r");
  await expect.poll(frame).toMatch(/^ hello .* epel-9-aarch64\n/);
});

test("q is text while a search is typed, and quits otherwise", async () => {
  const { type, frame, actions } = show(snapshotOf([failed()], 60));
  type("e/q");
  await expect.poll(frame).toMatch(/✗3 a\.c:1:2[\s\S]*\/q/);
  expect(actions.quit).not.toHaveBeenCalled();
  type("\rq");
  await expect.poll(() => actions.quit).toHaveBeenCalledOnce();
});
