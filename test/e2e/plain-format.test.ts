import { expect, test } from "vitest";
import { quickly, run, start } from "../support/command.ts";
import { isApi, startCopr } from "../support/copr.ts";
import { backend, builder, makeTask } from "../support/logs.ts";
import { Results } from "../support/results.ts";

const task = makeTask();

test("a pipe gets a line per change of phase or stage, none for progress, and no escape codes", async () => {
  const results = new Results().start();
  const watch = await start([results.path], { env: { TERM: "xterm-256color" } });
  await watch.prints("%build");
  const printed = watch.lines.length;

  results.builderLog.append(builder.ninja(5, 10, 10) + builder.section("%check"));
  await watch.prints("%check");
  results.record(backend.collecting(task));
  await watch.prints("collecting");
  expect(watch.lines.slice(printed)).toEqual([expect.stringMatching("%check"), expect.stringMatching("collecting")]);

  results.record(backend.verdict(task, "succeeded"));
  expect(await watch.exited).toBe(0);
  expect(watch.stdout).not.toMatch(/[\x1b\r]/);
});

test("the summary of a success has the times, the packages, the results and how to install them", async () => {
  const results = (await startCopr()).addResults().start({ building: 600 }).succeed().compress();
  const { stdout } = await run([results.url]);
  for (const fact of ["succeeded", /building.*10m/, "hello-libs", "2.4.1-1.fc43", results.url]) {
    expect(stdout).toMatch(fact);
  }
  expect(stdout).toMatch(
    /dnf copr enable \S*@demo\/tools.*\n.*dnf install .*hello.*\n\n✓ Verdict: succeeded · 1 chroot: 1 succeeded\n$/,
  );
});

test("with many chroots each line says which one it is about", async () => {
  const chroots = ["fedora-43-x86_64", "epel-10-aarch64"];
  const build = (await startCopr()).addBuild({ chroots }).start();
  const watch = await start([...quickly, build.pageUrl]);
  await watch.prints(/fedora-43-x86_64.*%build/);
  await watch.prints(/epel-10-aarch64.*%build/);
  build.chroot("epel-10-aarch64").fail();
  await watch.prints(/epel-10-aarch64.*failed/);
  expect(watch.code).toBeNull();
});

test("each phase is told once and in order, even when the API is ahead of the log", async () => {
  const copr = await startCopr();
  const build = copr.addBuild({ chroots: ["a-1-x86_64", "b-1-x86_64"] }).import();
  const watch = await start([...quickly, build.pageUrl]);
  await watch.prints(/b-1-x86_64.*queued/);

  copr.intercept = (request) => (isApi(request) ? undefined : { kind: "delay", ms: 300 });
  build.chroot("a-1-x86_64").start();
  build.chroot("b-1-x86_64").succeed();
  await watch.prints(/a-1-x86_64.*%build/);
  await watch.prints(/b-1-x86_64.*(finalizing|signed)/);

  expect(watch.stdout.match(/a-1-x86_64 +building\n/g)).toHaveLength(1);
  expect(watch.stdout).not.toMatch(/b-1-x86_64 +succeeded.*b-1-x86_64 +starting/s);
});

test("--log streams each line of the builder log once, to its end", async () => {
  const results = new Results().start();
  const watch = await start(["--log", results.path]);
  await watch.prints("[4/10]");
  results.succeed().compress();
  expect(await watch.exited).toBe(0);
  expect(watch.stdout.match(/\[\d+\/10\] Building.*\n/g)?.join("")).toBe(builder.ninja(1, 10, 10));
  expect(watch.stdout).toContain("RPMResults finished");
});

test("a locale that is not UTF-8 gets ASCII", async () => {
  const { stdout } = await run([new Results().start().succeed().path], { env: { LANG: "C" } });
  expect(stdout).toMatch(/^[\n -~]*succeeded[\n -~]*$/);
});
