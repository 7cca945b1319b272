import { describe, expect, test } from "vitest";
import type { Snapshot } from "../../src/model/snapshot.ts";
import { observe, snapshotOf } from "../support/chroots.ts";
import { backend, makeTask } from "../support/logs.ts";
import { projectOf, row } from "./projects.ts";
import { failing, show } from "./show.tsx";

const task = makeTask();
const project = projectOf([row("ant", "AAs"), row("jsoup", "sAs"), row("mesa", "r"), row("zlib", "s")]);
const failure = snapshotOf([observe(backend.failed(task), failing)], 60);
const withUrl = (url: string): Snapshot => ({ ...failure, builds: failure.builds.map((build) => ({ ...build, url })) });
const pageUrl = "https://copr.example.org/coprs/build/9000123";

describe("y", () => {
  test("copies a report of the failure, and of a cause with all its packages", async () => {
    const { press, actions, frame } = show(project);
    press("right", "y");
    expect(actions.copy).toHaveBeenLastCalledWith(expect.stringMatching(/^## ✗ `ant [\s\S]*‘size’ undeclared/));
    press("c", "y");
    expect(actions.copy).toHaveBeenLastCalledWith(expect.stringMatching(/`ant[\s\S]*`jsoup/));
    await expect.poll(frame).toContain("Copied a Markdown report on 3 chroots.");
  });

  test("copies the install commands of a success, and nothing of what still runs", () => {
    const { press, actions } = show(project);
    press("j", "j", "y");
    expect(actions.copy).not.toHaveBeenCalled();
    press("j", "y");
    expect(actions.copy).toHaveBeenCalledWith("sudo dnf copr enable @team/rebuild\nsudo dnf install hello hello-libs");
  });
});

describe("o", () => {
  test("opens the build's page, and copies its link where there is no browser", async () => {
    const { press, actions, frame } = show(withUrl(pageUrl));
    press("o");
    await expect.poll(frame).toContain(`Opening ${pageUrl}`);
    expect([actions.browse.mock.calls, actions.copy.mock.calls]).toEqual([[[pageUrl]], []]);
    actions.browse.mockResolvedValue(false);
    press("o");
    await expect.poll(frame).toContain("No browser; copied");
    expect(actions.copy).toHaveBeenCalledWith(pageUrl);
  });

  test.each([
    ["a link that only a log names", failure],
    ["what is no web page", withUrl("file:///etc/passwd")],
    ["a demo's page", { ...withUrl(pageUrl), label: "demo" as const }],
  ])("does not open %s", (_, snapshot) => {
    const { press, actions } = show(snapshot);
    press("o");
    expect(actions.browse).not.toHaveBeenCalled();
    expect(actions.copy).toHaveBeenCalledWith(expect.stringMatching(/^https:/));
  });
});

test("r asks for news, and draws the screen again", () => {
  const { press, store, actions } = show(project);
  press("r");
  expect(store.pollNow).toHaveBeenCalledOnce();
  expect(actions.redraw).toHaveBeenCalledOnce();
});

describe.each([80, 200])("at %i columns, the mouse", (columns) => {
  test("selects a row with one click, and opens it with the next", async () => {
    const { click, frame } = show(project, columns);
    click("jsoup");
    await expect.poll(frame).toContain("›✗ jsoup");
    click("›✗ jsoup");
    await expect.poll(frame).toMatch(/^ jsoup 1\.0-1/);
  });

  test("selects a cell of the grid", async () => {
    const { click, frame } = show(project, columns);
    const line =
      frame()
        .split("\n")
        .find((each) => each.includes("zlib")) ?? "";
    click("zlib", line.lastIndexOf("✓") - line.indexOf("zlib"));
    await expect.poll(frame).toContain("zlib · epel-10-aarch64");
  });

  test("presses the hint that it clicks, and selects with its wheel", async () => {
    const { click, type, frame } = show(project, columns);
    type([65, 65, 65, 64].map((button) => `\x1b[<${button};5;5M`).join(""));
    await expect.poll(frame).toContain("›▶ mesa");
    type("/a");
    click("causes");
    await expect.poll(frame).toContain("1 cause");
    click("help");
    await expect.poll(frame).toContain("wrap long lines");
  });
});

test("a paste is text in a filter, and nothing elsewhere", async () => {
  const { type, frame, actions } = show(project);
  type("\x1b[200~jjq\r\x1b[201~/\x1b[200~jsoup\n\x1b[201~");
  await expect.poll(frame).toMatch(/›✗ jsoup[\s\S]*\n \/jsoup +1 of 4$/);
  expect(actions.quit).not.toHaveBeenCalled();
});

test.each([
  ["filter", "/", "Nothing matches"],
  ["search", "l/", "‘size’ undeclared"],
])("a %s of 40,000 characters, typed or pasted, is no crash", async (_, keys, expected) => {
  const { type, frame, actions } = show(project);
  type(`${keys}${"q(".repeat(20_000)}\x1b[200~${"q[".repeat(20_000)}\x1b[201~\r`);
  await expect.poll(frame).toContain(expected);
  type("q");
  expect(actions.quit).toHaveBeenCalledOnce();
});

test("the help page scrolls where it does not fit, and starts with the keys of a log in one", async () => {
  const { press, frame } = show(project, 40, 6);
  press("l", "?");
  await expect.poll(frame).toContain("the next log");
  press("G");
  await expect.poll(frame).toContain("○ skipped");
  press("k");
  await expect.poll(frame).toContain("↓ 1 more");
});

test("a notice gives the footer back after a few seconds", async () => {
  const { press, wait, frame } = show(project);
  press("r");
  wait(3000);
  await expect.poll(frame).not.toContain("q quit");
  wait(4000);
  await expect.poll(frame).toContain("q quit");
});

describe("the verdict", () => {
  const finished = { ...failure, isDone: true };

  test("waits for 30 s after the last key, and says so", async () => {
    const { navigation, press, wait, frame } = show(finished);
    expect(navigation.isReading).toBe(false);
    press("j");
    wait(29_000);
    expect(navigation.isReading).toBe(true);
    await expect.poll(frame).toContain("closes in 1s");
    wait(1000);
    expect(navigation.isReading).toBe(false);
  });

  test.each(["enter", "?", "d", "/"])("waits for as long as what %s has opened stays open", (key) => {
    const { navigation, press, wait } = show({ ...project, isDone: true });
    press(key);
    wait(3600_000);
    expect(navigation.isReading).toBe(true);
  });
});
