import { expect, test } from "vitest";
import { summarize } from "../../src/report/summary/summary.ts";
import { lineWidth, textOf } from "../../src/text/styled.ts";
import { failsWith, observe, snapshotOf } from "../support/chroots.ts";
import { startCopr } from "../support/copr.ts";
import { run } from "../support/fast.ts";
import { backend, builder, makeTask } from "../support/logs.ts";
import { addFailed, addFinished, project } from "../support/projects.ts";
import { scratchFile } from "../support/scratch.ts";

const chroots = ["fedora-43-s390x", "fedora-43-x86_64"];

async function withOneFailure() {
  const copr = await startCopr();
  const build = copr.addBuild({ chroots }).start();
  build.chroot(chroots[0]).fail();
  return { copr, build };
}

test("under --fail-fast the heading and the last line say that it failed", async () => {
  const { copr, build } = await withOneFailure();
  const { code, lines, stdout } = await run(["--fail-fast", build.id], { copr });
  expect([code, lines.at(-1)]).toEqual([4, "✗ Verdict: failed · 2 chroots: 1 failed, 1 running"]);
  expect(stdout).toContain("✗ hello 2.4.1-1 failed");
  expect(stdout).not.toMatch(/no verdict/i);
});

test("under --allow-fail they say that it succeeded, and what was allowed", async () => {
  const { copr, build } = await withOneFailure();
  build.succeed();
  const { code, lines, stdout } = await run(["--allow-fail", "*-s390x", build.id], { copr });
  expect([code, lines.at(-1)]).toEqual([0, "✓ Verdict: succeeded · 2 chroots: 1 failed (allowed), 1 succeeded"]);
  expect(stdout).toContain("✓ hello 2.4.1-1 succeeded");
  expect(stdout).toContain("only on s390x");
  expect(stdout).toContain(`${copr.url}/coprs/g/demo/tools/repeat_build/${build.id}/?chroot=fedora-43-s390x\n`);
});

test.each([
  [8, ["--once"], /^▶ No verdict yet/],
  [124, ["--timeout", "1m"], /^▶ No verdict: --timeout ran out/],
  [1, ["--once", "./no/such.log"], /^! No verdict: 1 error/],
])("the last line agrees with exit code %i", async (code, flags, lastLine) => {
  const copr = await startCopr();
  const watch = await run([...flags, copr.addBuild().start().id], { copr });
  expect([watch.code, watch.lines.at(-1)]).toEqual([code, expect.stringMatching(lastLine)]);
});

test.each([60, 80, 200])("one failure with all that can be said of it fits 24 rows of %i columns", (columns) => {
  const errors = Array.from({ length: 40 }, (_, index) => `src/part${index}.c:1:2: error: ‘name${index}’ undeclared`);
  const snapshot = snapshotOf([observe(backend.failed(makeTask()), failsWith(errors.join("\n")))], 60);
  const changedPackages = errors.map((_, index) => ({ name: `lib${index}`, before: "1-1", after: "2-1" }));
  const lastGoodUrl = "https://copr.example.org/coprs/build/7";
  Object.assign(snapshot.builds[0].chroots[0], {
    history: { change: "regression", lastGoodBuild: 7, previousBuild: 7, lastGoodUrl, changedPackages },
  });
  const lines = summarize(snapshot, 4, { columns, rows: 24 });
  expect(lines.reduce((rows, line) => rows + Math.ceil(Math.max(1, lineWidth(line)) / columns), 0)).toBeLessThan(24);
  const text = lines.map(textOf).join("\n");
  for (const part of ["part0.c", "part1.c", "40 in all", "regression", lastGoodUrl, "lib0 1-1 → 2-1", "Next", "Log"]) {
    expect(text).toContain(part);
  }
});

test("builds that share a cause have it told once", async () => {
  const copr = await startCopr();
  const ids = ["ant", "bee"].map(
    (name) => addFailed(copr, name, "a.c:1:10: fatal error: zlib.h: No such file or directory").id,
  );
  const { stdout } = await run(ids, { copr });
  expect(stdout.match(/^ +Next /gm)).toHaveLength(1);
  expect(stdout).toMatch(/Packages +ant, bee\n/);
});

test("80 failures are told in a page or two: by cause, the largest first, and with totals", async () => {
  const copr = await startCopr();
  addFinished(copr, 100, "good");
  for (const [header, count] of Object.entries({ lua: 10, zlib: 40, png: 20 })) {
    for (let index = 0; index < count; index++) {
      addFailed(copr, `${header}-${index}`, `f${index}.c:1:10: fatal error: ${header}.h: No such file or directory`);
    }
  }
  for (const name of "abcde") addFailed(copr, `lone-${name}`, `a.c:1:1: error: ‘${name}_thing’ undeclared`);
  for (const name of "abcde") copr.addBuild({ package: `pruned-${name}` }).endPruned("failed");
  const { stdout, lines, code } = await run(["--all", "--once", project], { copr });
  expect([...stdout.matchAll(/^ +(\d+) packages ·.*\n +missing (\w+)/gm)].map(([, ...parts]) => parts)).toEqual([
    ["40", "zlib"],
    ["20", "png"],
    ["10", "lua"],
  ]);
  expect(stdout).toMatch(/lone-e .*e_thing/);
  expect(stdout).toMatch(/No log +5 packages: pruned-a/);
  expect(lines.length).toBeLessThan(50);
  expect([code, lines.at(-1)]).toEqual([4, "✗ Verdict: failed · 180 packages, 180 chroots: 80 failed, 100 succeeded"]);
});

test("--against sorts a project's failures into those only here and those in both", async () => {
  const copr = await startCopr();
  const cause = "a.c:1:10: fatal error: zlib.h: No such file or directory";
  for (const name of ["ant", "bee", "cow"]) addFailed(copr, name, cause);
  copr.addBuild({ package: "ant", project: "control" }).endPruned();
  addFailed(copr, "bee", cause, { project: "control" });
  const { stdout } = await run(["--all", "--against", "@demo/control", project], { copr });
  expect(stdout).toMatch(/Only here +ant\n +In both +bee\n +No result +cow\n/);
  expect(stdout).toContain("against @demo/control: 1 only here, 1 in both, 1 with no result there.");
});

test.each(["plain", "markdown"])("no line of the %s format is a command to a CI runner", async (format) => {
  const cause = "::error::a.c:1:2: error: ##[set-output name=a;]b ##vso[task.complete]";
  const log = builder.failed(makeTask(), `::stop-commands::x\n  ::add-mask::y\n${cause}`);
  const { stdout, stderr } = await run(["--format", format, "--log", scratchFile("x.log", log), "./##[error].log"]);
  expect(stdout).toContain("set-output name=a");
  expect(stdout + stderr).not.toMatch(/^\s*::|##\w*\[/m);
});
