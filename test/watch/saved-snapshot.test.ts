import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { faults } from "../support/copr/faults.ts";
import { startCopr } from "../support/copr.ts";
import { expectRefusal, run, runJson } from "../support/fast.ts";
import { addFailed, addFinished, project } from "../support/projects.ts";
import { addLacking, fieldByPackage } from "../support/rebuilds.ts";
import { scratchFile } from "../support/scratch.ts";

const all = ["--all", "--once", project];
const undeclared = (name: string, line = 1) => `a.c:${line}:2: error: ‘${name}’ undeclared`;
const changesIn = (watch) => fieldByPackage(watch, ({ history }) => history?.change);

/** Yesterday's snapshot, and the project as it is a day later. */
async function twoDays() {
  const copr = await startCopr();
  for (const name of ["untouched", "again", "other", "mended"]) addFailed(copr, name, undeclared(name));
  addLacking(copr, "lacking", "cog-devel");
  addFinished(copr, 3, "fine");
  const { stdout } = await runJson(all, { copr });
  addFailed(copr, "again", undeclared("again", 40), { version: "9.9" });
  addFailed(copr, "other", undeclared("different"));
  addLacking(copr, "lacking", "gear-devel");
  for (const name of ["fine-0", "added"]) addFailed(copr, name, undeclared(name));
  copr.addBuild({ package: "mended" }).endPruned();
  return { copr, yesterday: stdout };
}

const expected = {
  untouched: "same-cause",
  again: "same-cause",
  other: "new-cause",
  lacking: "new-cause",
  "fine-0": "regression",
  added: "first-build",
};

const reworded = (key, value) =>
  ["summary", "group", "nextStep"].includes(key) ? `in other words ${value.length}` : value;

test.each([
  ["as it was saved", (text) => text],
  ["after other snapshots", (text) => `{"schema":1,"builds":[]}\n${text}`],
  ["gzipped", (text) => gzipSync(text)],
  [
    "indented, with a BOM and CRLF",
    (text) => `\ufeff${JSON.stringify(JSON.parse(text), null, 2)}\n\n`.replaceAll("\n", "\r\n"),
  ],
  ["with text around it", (text) => `$ copr-watch --json\n${text}copr-watch: --timeout ran out.\n`],
  ["in other words", (text) => JSON.stringify(JSON.parse(text), reworded)],
  ["that 1.1.0 saved", () => readFileSync(new URL("../../fixtures/released/snapshot-1.1.0.json", import.meta.url))],
])("a snapshot %s marks each failure, and lists what is fixed", async (_, save) => {
  const { copr, yesterday } = await twoDays();
  const watch = await runJson(["--against", scratchFile("yesterday.json", save(yesterday)), ...all], { copr });
  expect(changesIn(watch)).toEqual(expected);
  expect(watch.snapshot.fixed).toEqual([{ package: "mended", chroot: "fedora-43-x86_64" }]);
});

test.each(["tui", "markdown"])("the summary for %s leads with the news, and only counts the rest", async (format) => {
  const { copr, yesterday } = await twoDays();
  const { code, stdout } = await run(["--format", format, "--against", "-", ...all], { copr, input: yesterday });
  expect(stdout).toMatch(
    /2 newly failed, 2 with a changed cause, 2 failing as before, 1 fixed\.\s.*\n?.*Fixed.*mended[\s\S]*‘different’/,
  );
  expect([code, stdout]).toEqual([4, expect.not.stringMatching(/untouched|‘again’/)]);
});

test("a failure whose log has not come in time is not called new", async () => {
  const { copr, yesterday } = await twoDays();
  copr.intercept = ({ path }) => (path.includes("-again/") ? faults["a 503"] : undefined);
  const { stdout } = await run(["--timeout", "20", "--against", "-", "--all", project], { copr, input: yesterday });
  expect(stdout).toContain(
    "Packages since standard input: 2 newly failed, 2 with a changed cause, 1 failing as before, 1 unread, 1 fixed.",
  );
});

test("without --against, nothing is called fixed", async () => {
  expect((await runJson(all, { copr: (await twoDays()).copr })).snapshot.fixed).toBeNull();
});

test.each([
  [() => "", "it is empty"],
  [() => "Start: chroot init\n", "no snapshot"],
  [() => '{"name":"package.json"}', "no snapshot"],
  [(text) => text + text.slice(0, 900), "cut short"],
  [(text) => text.replaceAll('"tools"', '"others"'), "a snapshot of @demo/others, not of @demo/tools"],
])("a wrong file gets one line: %#", async (spoil, message) => {
  const { copr, yesterday } = await twoDays();
  expectRefusal(
    await run(["--against", scratchFile("old.json", spoil(yesterday)), ...all], { copr }),
    "old.json",
    message,
  );
});

test("so does a missing file, and a snapshot beside a build", async () => {
  const copr = await startCopr();
  expectRefusal(await run(["--against", "absent.json", ...all], { copr }), "no such file");
  expectRefusal(await run(["--against", scratchFile("a.json", "{}"), "9000123"], { copr }), "only with a project");
});
