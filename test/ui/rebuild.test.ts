import { expect, test } from "vitest";
import { projectOf, row } from "./projects.ts";
import { expectFullScreen, show } from "./show.tsx";

const { failure } = row("any", "B").cells[0].chroot;
const waiting = (name, other) => row(name, "B ", { failure: { ...failure, blockedBy: [other] } });
const marked = (name, change) => row(name, "A ", { history: { change, changedPackages: null, lastGoodBuild: null } });

test.each([
  [40, 6],
  [80, 24],
  [200, 50],
])("at %ix%i, b ranks the blockers, and enter lists what one holds up", async (columns, rows) => {
  const packages = [
    row("cog", "A "),
    waiting("mid", "cog"),
    waiting("top", "mid"),
    row("pin", "A "),
    waiting("tip", "pin"),
  ];
  const { frame, press } = show(projectOf(packages), columns, rows);
  press("b");
  await expect.poll(frame).toMatch(/›cog +holds up 2: mid, top.*\n.*pin +holds up 1: tip/);
  expectFullScreen(frame(), columns, rows);
  press("enter");
  await expect.poll(frame).toMatch(/Held up by cog[\s\S]*mid[\s\S]*top/);
});

test("against a saved snapshot, the rows have their marks, and n or the filter keeps the news", async () => {
  const packages = [
    marked("ant", "same-cause"),
    marked("bee", "new-cause"),
    marked("cat", "regression"),
    row("doe", "s ", { isFixed: true }),
  ];
  const { frame, press } = show(projectOf(packages, { against: { name: "monday.json", isSaved: true } }), 100);
  await expect.poll(frame).toMatch(/bee .*changed: .*\n.*cat .*new: .*\n.*ant .*same: .*\n.*doe .*fixed/);
  press("n");
  await expect.poll(frame).not.toMatch(/ ant /);
  expect(frame()).toContain("news · 3 of 4");
  press("esc", "/", ..."changed", "enter");
  await expect.poll(frame).toContain("1 of 4");
});
