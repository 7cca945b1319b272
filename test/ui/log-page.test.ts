import { appendFileSync } from "node:fs";
import { expect, test, vi } from "vitest";
import type { LogSource } from "../../src/follow/chunk.ts";
import { fileSource } from "../../src/follow/file/source.ts";
import { widthOf } from "../../src/text/width.ts";
import { systemClock } from "../../src/time/clock.ts";
import { heldBack, openPages } from "../pager/pages.ts";
import { failsWith, observe, snapshotOf } from "../support/chroots.ts";
import { backend, makeTask } from "../support/logs.ts";
import { scratchFile } from "../support/scratch.ts";
import { show } from "./show.tsx";

const task = makeTask();
const tree = "/builddir/build/BUILD/hello-2.4.1-build/hello-2.4.1";
const steps = (from: number, to: number) =>
  Array.from({ length: to - from + 1 }, (_, index) => `compiling unit${from + index}.c\n`).join("");

/** The viewer on a log. In one without a failure, line N is `compiling unitN.c`. */
async function view(text: string, { columns = 80, rows = 24, through = (source: LogSource) => source } = {}) {
  const isFailed = text.includes("Copr build error");
  const entries = [...backend.untilBuilding(task), ...(isFailed ? backend.failureEnding(task) : [])];
  const app = show(snapshotOf([observe(entries, isFailed ? text : undefined)], 600), columns, rows);
  const path = scratchFile("builder-live.log", text);
  const pages = openPages(through(fileSource([path], systemClock)));
  app.store.openLog.mockReturnValue(pages as ReturnType<typeof app.store.openLog>);
  app.press("l");
  const shows = (part: string | RegExp) => expect.poll(app.frame).toMatch(part);
  await shows(/\d\/[1-9]|the end/);
  return {
    ...app,
    path,
    pages,
    shows,
    enter: (key: string, text: string) => app.press(key, ...text, "enter"),
    /** The log's text, as if no row were broken. */
    prose: () => app.frame().replace(/\n[│ ] +/g, " "),
  };
}

test.each([
  [40, 6],
  [80, 24],
  [200, 50],
])("at %ix%i it opens with the cause's message in sight, under the package and the chroot", async (columns, rows) => {
  const message = "error: ‘flush_pending’ was not declared in this scope";
  const cause = `${tree}/${"deeply/nested/".repeat(12)}queue.cpp:88:5: ${message}`;
  const app = await view(failsWith(`${steps(1, 100)}${cause}\n${steps(101, 200)}`), { columns, rows });
  await expect.poll(app.prose).toContain(message);
  const lines = app.frame().split("\n");
  expect(lines[0]).toContain(`${task.package} · ${task.chroot}`);
  expect(lines).toHaveLength(rows);
  expect(Math.max(...lines.map(widthOf))).toBeLessThanOrEqual(columns);
  expect(app.frame()).not.toContain("/builddir");
});

test("a message that goes on below the cause's line is unfolded with it", async () => {
  const message = "The frobnicator of this machine is unsuitable for building";
  const cause = `CMake Error at CMakeLists.txt:4 (message):\n  ${message}\n\n`;
  const app = await view(failsWith(steps(1, 50) + cause + steps(51, 60)), { columns: 40, rows: 6 });
  await expect.poll(() => app.frame().replace(/\s*\n│[\d ]+/g, " ")).toContain(message);
});

test("scrolled away from the cause, its message stays below the log", async () => {
  const app = await view(failsWith(`${steps(1, 100)}a.c:1:2: error: ‘size’ undeclared\n${steps(101, 200)}`));
  await app.shows("line 103/");
  expect(app.frame().match(/undeclared/g)).toHaveLength(1);
  app.press("g");
  await app.shows(/unit18\.c\n.*──\n ✗ 103 a\.c:1:2: error: ‘size’ undeclared\n.*help/);
});

test("} and { go through the findings, and round", async () => {
  const errors = ["a", "b", "c"].map((name) => `${name}.c:1:2: error: ‘${name}’ undeclared\n${steps(1, 40)}`);
  const app = await view(failsWith(errors.join("")));
  await app.shows("finding 1 of 3");
  for (const [key, name, ordinal] of [
    ["}", "b", 2],
    ["}", "c", 3],
    ["}", "a", 1],
    ["{", "c", 3],
    ["e", "a", 1],
  ] as const) {
    app.press(key);
    await app.shows(new RegExp(`✗ *\\d+ ${name}\\.c[\\s\\S]*finding ${ordinal} of 3`));
  }
});

test("a search counts its matches, and says which this is", async () => {
  const app = await view(steps(1, 300));
  app.press("g");
  app.enter("/", "UNIT");
  await app.shows("no match");
  app.enter("/", "50.c");
  await app.shows(/› 50 [\s\S]*1 of 3/);
  app.press("N");
  await app.shows(/›250 [\s\S]*3 of 3/);
  appendFileSync(app.path, steps(301, 400));
  await app.shows("3 of 4");
  app.press("/", "esc");
  await expect.poll(app.frame).not.toContain("of 4");
});

test("a match far to the right is scrolled to", async () => {
  const app = await view(`${"-Wall ".repeat(200)}needle ${"-Wall ".repeat(50)}\n`);
  app.enter("/", "needle");
  await app.shows(/-Wall needle -Wall[\s\S]*column/);
});

test("ctrl-r searches by regular expression, and one that is none stays to be mended", async () => {
  const app = await view(steps(1, 300));
  app.enter("ctrl-r", "unit(7|29)\\S?\\.");
  await app.shows("of 22");
  app.press("/", "ctrl-r", ..."unit(9", "enter");
  await app.shows(/regex \/unit\(9 .*unterminated group/);
  app.press(..."9)", "enter");
  await app.shows(/› 99 [\s\S]*1 of 1/);
});

test("an expression that would never finish is given up, and the keys still work", async () => {
  const app = await view(`${steps(1, 99)}${"a".repeat(80)}!\n`);
  app.enter("ctrl-r", "^(a+)+$");
  await app.shows("Too slow on line 100");
  app.press("g");
  await app.shows("unit1.c");
});

test("a leading .* is no burden on a long line", async () => {
  const app = await view(`${"a".repeat(60_000)}\nan error\n`);
  app.enter("ctrl-r", ".*error");
  await app.shows("1 of 1");
});

test.each(["/", "ctrl-r"])("a search of 40,000 characters after %s is cut, and says so", async (key) => {
  const app = await view(steps(1, 30));
  app.press(key);
  app.navigation.view().viewer?.paste("ab".repeat(20_000));
  app.press("c");
  await app.shows("at most 1000 characters");
  app.press("enter");
  await app.shows("no match");
});

test("& shows the matching lines only, and then the chosen one among the rest", async () => {
  const app = await view(steps(1, 300));
  app.enter("&", "00.c");
  await app.shows(/›100 .*\n 200 .*\n 300 .*\n\n[\s\S]*only 00\.c 1 of 3/);
  app.press("n", "&");
  await app.shows(/unit199\.c\n›200 /);
  app.press("&");
  await app.shows(/ 100 .*\n›200 /);
  app.enter(":", "42");
  await app.shows(/unit41\.c\n› 42 /);
});

test(": goes to a line, or to the last, and ctrl-d and ctrl-u move by half a page", async () => {
  const app = await view(steps(1, 300));
  app.enter(":", "1,50");
  await app.shows("›150 compiling unit150.c");
  app.enter(":", "9999");
  await app.shows("›300 ");
  app.press("g", "ctrl-d", "ctrl-d");
  await app.shows("line 23/300");
  app.press("ctrl-u");
  await app.shows("line 12/300");
});

test("a large log shows its end while it is read, and stays there when the numbers come", async () => {
  let release = () => {};
  const through = (source: LogSource) => {
    const held = heldBack(source);
    release = held.release;
    return held.source;
  };
  const app = await view(steps(1, 100_000), { through });
  await app.shows(/the end[\s\S]*· compiling unit100000\.c\n.*reading/);
  app.press("k", "k");
  release();
  await app.shows(/ 99998 compiling unit99998\.c\n.*help$/);
});

test("lines that stay on screen are not read again", async () => {
  const app = await view(`${"\t".repeat(60_000)}end\n`.repeat(30));
  await app.shows("30/30");
  const line = vi.spyOn(app.pages, "line");
  app.navigation.follow();
  app.press("k");
  await app.shows("line 8/30");
  expect(line.mock.calls.filter(([number]) => number > 8)).toEqual([]);
});
