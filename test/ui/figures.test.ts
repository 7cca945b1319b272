import { expect, test } from "vitest";
import { markdownSummary } from "../../src/report/markdown.ts";
import { summarize } from "../../src/report/summary/summary.ts";
import { textOf } from "../../src/text/styled.ts";
import { failsWith, observe, snapshotOf } from "../support/chroots.ts";
import { backend, builder, makeTask } from "../support/logs.ts";
import { projectOf, row } from "./projects.ts";
import { show } from "./show.tsx";

function running(chroot, predictedMinutes) {
  const task = makeTask({ chroot, predictedMinutes });
  const log = builder.untilBuild(task) + builder.ninja(1, 4, 10);
  return observe(backend.untilBuilding(task, { building: 700 }), log);
}

const failedWith = (text) => snapshotOf([observe(backend.failed(makeTask()), failsWith(text))], 60);
const sizes = [
  [40, 6],
  [80, 24],
  [200, 50],
];

test.each(sizes)("at %ix%i each running row has its time against rpmeta, marked when it is over", (columns, rows) => {
  const snapshot = snapshotOf([running("fedora-43-x86_64", 20), running("fedora-43-aarch64", 10)], 750);
  const frame = show(snapshot, columns, rows).frame();
  expect(frame).toMatch(/43-x86_64 +%build +12m\/20m(?!!)/);
  expect(frame).toMatch(/43-aarch64 +%build +12m\/10m!/);
});

test.each(sizes)("at %ix%i so has the selected row of a grid", (columns, rows) => {
  expect(show(projectOf([row("mesa", "sr"), row("ant", "s")]), columns, rows).frame()).toContain("12m/15m");
});

test("at 200x50 each running chroot of a build has a tail", () => {
  const chroots = ["x86_64", "aarch64", "s390x"].map((arch) => running(`fedora-43-${arch}`, 20));
  const frame = show(snapshotOf(chroots, 750), 200, 50).frame();
  expect(frame.match(/─ %build.*\n.*an earlier line.*\n.*the latest line/g)).toHaveLength(3);
});

test("u leaves the unfinished packages, and again all of them", async () => {
  const { frame, press } = show(projectOf([row("jsoup", "A"), row("mesa", "Ar"), row("ant", "s")]));
  press("u");
  await expect.poll(frame).not.toMatch(/jsoup|ant /);
  expect(frame()).toMatch(/mesa .*%build/);
  press("u");
  await expect.poll(frame).toMatch(/jsoup[\s\S]*ant /);
});

test("the package's own fault is not called that", () => {
  expect(show(failedWith("a.c:1:2: error: ‘size’ undeclared")).frame()).toMatch(/Compile error in %build\n/);
});

test("the last rows of a summary in a pane of 40x6 name the package, the verdict and the cause", () => {
  const lines = summarize(failedWith("a.c:1:2: error: ‘size’ undeclared"), 4, { columns: 40, rows: 6 }).map(textOf);
  const rows = lines.flatMap((line) => line.match(/.{1,40}/g) ?? [""]);
  for (const part of ["hello", "failed", "‘size’ undeclared"]) expect(rows.slice(-5).join("")).toContain(part);
});

test("a summary in a pipe has every finding", () => {
  const errors = Array.from({ length: 40 }, (_, index) => `part${index}.c:1:2: error: ‘name${index}’ undeclared`);
  const text = summarize(failedWith(errors.join("\n")), 4, { columns: 160, rows: null })
    .map(textOf)
    .join("\n");
  for (const error of errors) expect(text).toContain(error);
});

test("a table in Markdown has no column without content", () => {
  const snapshot = snapshotOf([running("fedora-43-x86_64", 20), running("fedora-43-aarch64", 10)], 750);
  const [, , ...rows] = markdownSummary(snapshot, 8)
    .match(/^\|.*\|$/gm)
    .map((line) => line.slice(1, -1).split("|"));
  expect(rows).toHaveLength(2);
  for (const column of rows[0].keys()) expect(rows.some((cells) => cells[column].trim())).toBe(true);
});
