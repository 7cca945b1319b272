import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { expectRefusal, run, runJson } from "../support/command.ts";
import { answer } from "../support/copr/faults.ts";
import { json, reply } from "../support/copr/reply.ts";
import { startCopr } from "../support/copr.ts";
import { backend, builder, makeTask } from "../support/logs.ts";
import { testWith } from "../support/programs.ts";
import { Results } from "../support/results.ts";
import { scratchFile } from "../support/scratch.ts";
import { runInTerminal } from "../support/terminal.ts";

const task = makeTask();
const smallHeap = { env: { NODE_OPTIONS: "--max-old-space-size=64" } };

// Sets the title, fills the clipboard, erases the scrollback, rings, and reverses the text.
const controls = "\x1b]2;renamed\x07\x1b]52;c;cGFzdGVk\x07\x1b[3J\x9b3J\x90q\x9c\x08\0\u202e\u2066";
const anyControl = /[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/;

function unrulyResults(): Results {
  const results = new Results().start();
  results.builderLog.append(Buffer.from([0xff, 0xfe, 0xc3, 0x28, 0x0a]));
  return results.fail(`io.c:3:9: error: before ${controls} after`);
}

test.each([["--format=plain"], ["--log"], ["--json"]])("control codes in a log do not get through %s", async (flag) => {
  const { stdout, code } = await run([flag, unrulyResults().path]);
  expect(stdout).toMatch(/error: before.*after/);
  expect(stdout).not.toMatch(anyControl);
  expect(code).toBe(4);
});

test.each(["plain", "line", "json"])(
  "control codes in an API reply do not get through the %s format",
  async (format) => {
    const build = (await startCopr()).addBuild({ package: "a\x1b[3J\x9b\u202eb", version: `1.0${controls}` }).import();
    const { stdout, stderr } = await run(["--once", "--format", format, build.pageUrl]);
    expect(stdout).not.toBe("");
    expect(stdout + stderr).not.toMatch(anyControl);
  },
);

test("control codes in an API's error message do not reach stderr", async () => {
  const copr = await startCopr();
  copr.intercept = () => answer(json({ error: `Build\n1 ${controls} does not exist.` }, 404));
  const watch = await run(["9000123"], { copr });
  expectRefusal(watch, "9000123");
  expect(watch.stderr).not.toMatch(anyControl);
});

testWith("tmux")("control codes in a log act on neither the screen, the viewer nor the summary", async () => {
  const terminal = await runInTerminal(["--stay", unrulyResults().path]);
  await terminal.shows(/error: before.*after/);
  await terminal.press("e");
  await terminal.shows(/error: before.*after/, "unit4.cpp");
  await terminal.press("q");
  expect(await terminal.exitCode()).toBe(4);
  expect(terminal.output()).not.toMatch(/\x1b\]2;renamed|\x1b\]52|\x1b\[3J|[\0\x80-\x9f\u202e\u2066]/);
});

test("a line of 30 MB passes under a heap of 64 MB, and the lines after it keep their numbers", async () => {
  const log = `${builder.untilBuild(task)}${"x".repeat(30e6)}\n${builder.failureEnding(task)}`;
  const watch = await runJson([scratchFile("builder-live.log", log)], smallHeap);
  expect(watch.chroot()?.failure).toMatchObject({ kind: "compile", line: builder.lineOf(log, builder.compileCause) });
  expect(watch.stdout.length).toBeLessThan(1e6);
});

test("a payload of 30 MB that never closes is dropped, and the log is read on", async () => {
  const payload = backend.info(`Sending build state back to frontend: {\n${'    "key": "value",\n'.repeat(1.5e6)}`);
  const { path } = new Results().start().record([payload]).succeed();
  expect((await runJson([path], smallHeap)).code).toBe(0);
});

test("an API reply of 100 MB is refused", async () => {
  const copr = await startCopr();
  const huge = answer(reply(200, { "content-type": "application/json" }, Buffer.alloc(100e6, " ")));
  copr.intercept = () => huge;
  expectRefusal(await run(["--once", "9000123"], { copr, ...smallHeap }), /large|limit|MB|MiB/);
});

test("a loop of redirects is refused", async () => {
  const copr = await startCopr();
  copr.intercept = ({ path }) => answer(reply(302, { location: path }));
  expectRefusal(await run(["--once", copr.addResults().url]), /redirect/i);
});

test("gzip nested twenty deep is refused", async () => {
  let nested = Buffer.from(builder.succeeded(task));
  for (let depth = 0; depth < 20; depth++) nested = gzipSync(nested);
  expectRefusal(await run([scratchFile("nested.gz", nested)]), "nested.gz", /gzip/);
});
