import { spawn } from "node:child_process";
import { expect, test } from "vitest";
import { Command, expectRefusal, start, startJson } from "../support/command.ts";
import { startCopr } from "../support/copr.ts";
import { cleanEnvironment, commandPath } from "../support/environment.ts";
import { backend, builder, makeTask } from "../support/logs.ts";
import { Results } from "../support/results.ts";

test.each([
  ["SIGHUP", 129],
  ["SIGINT", 130],
  ["SIGTERM", 143],
] as const)("%s exits %i without a complaint, even while a request hangs", async (signal, code) => {
  const copr = await startCopr();
  const watch = await startJson([copr.addResults().start().url]);
  await watch.reaches({ stage: "%build" });
  copr.intercept = () => ({ kind: "hang" });
  await copr.polled("", 1);

  watch.process.kill(signal);
  expect(await watch.exited).toBe(code);
  expect(watch.stderr).toBe("");
});

test.each(["json", "plain"])("a closed stdout exits 141 without a complaint in the %s format", async (format) => {
  const results = new Results().start();
  const watch = await start(["--format", format, results.path]);
  await watch.prints("%build");
  watch.process.stdout.destroy();
  results.builderLog.append(builder.section("%check"));
  expect(await watch.exited).toBe(141);
  expect(watch.stderr).toBe("");
});

test("while stdout is blocked the watch goes on, and only the newest snapshot waits", async () => {
  const copr = await startCopr();
  // So many signed packages make one snapshot larger than any pipe's buffer.
  const subpackages = Array.from({ length: 5000 }, (_, index) => `language-pack-${index}`);
  const ballast = new Results(makeTask({ id: 1, subpackages })).start().succeed();
  const results = copr.addResults().start();
  const watch = await startJson([ballast.path, results.url]);
  await watch.prints(/language-pack-4999.*\n/);

  watch.process.stdout.pause();
  for (let retry = 1; retry <= 6; retry++) {
    results.record(backend.hostRetry(results.task, retry));
    await copr.polled("backend.log", 2);
  }
  results.succeed();
  await copr.polled("backend.log", 1);

  watch.process.stdout.resume();
  expect(await watch.exited).toBe(0);
  expect(watch.snapshot?.state).toBe("succeeded");
  expect(watch.stdout.match(/"attempt":[456]/g)).toBeNull();
});

test("a stdout that is full is one line and exit 1, also for a good build", async () => {
  const words = [process.execPath, commandPath, new Results().start().succeed().path];
  const watch = new Command(
    spawn("sh", ["-c", '"$@" >/dev/full', "sh", ...words], { env: await cleanEnvironment({}) }),
  );
  await watch.exited;
  expectRefusal(watch, "standard output: no space left on device");
});
