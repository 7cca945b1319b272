import { expect, test } from "vitest";
import { run, runJson, startJson } from "../support/command.ts";
import { startCopr } from "../support/copr.ts";
import { backend, builder, makeTask } from "../support/logs.ts";
import { Results } from "../support/results.ts";
import { scratchFile } from "../support/scratch.ts";

const task = makeTask();

test("--once prints exactly one snapshot, in which unknown values are null", async () => {
  const log = backend.render([backend.info("Marking build as starting")]);
  const watch = await run(["--format", "json", "--once", scratchFile("first-record.log", log)]);
  const time = expect.stringMatching(/^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z$/);

  expect(watch.snapshots).toMatchObject([{ schema: 1, state: "running", errors: [] }]);
  expect(watch.build).toMatchObject({ id: null, owner: null, project: null, package: null, version: null, url: null });
  expect(watch.chroot()).toMatchObject({
    state: "running",
    phase: "starting",
    stage: null,
    progress: null,
    resultsUrl: null,
    lastOutputAt: time,
    updatedAt: time,
    attempt: 1,
    startedAt: time,
    endedAt: null,
    elapsedSeconds: expect.any(Number),
    predictedSeconds: null,
    previousSeconds: null,
    timeoutSeconds: null,
    phases: [{ name: "starting", startedAt: time, seconds: expect.any(Number) }],
    signed: [],
    failure: null,
    warnings: [],
  });
});

test("neither the clock nor a poll that finds nothing is a change", async () => {
  const copr = await startCopr();
  const watch = await startJson([copr.addResults().start().url]);
  await watch.reaches({ phase: "building", progress: { done: 4, total: 10 } });
  await copr.polled("", 12);
  const printed = watch.lines.length;
  await copr.polled("", 22);
  expect(watch.lines).toHaveLength(printed);
});

test("progress alone prints at most once a second, and the newest progress is not lost", async () => {
  const results = new Results().start();
  const startMs = Date.now();
  const watch = await startJson([results.path]);
  await watch.reaches({ stage: "%build" });

  let done = 0;
  const step = () => {
    done++;
    results.builderLog.append(builder.ninja(done, done, 100));
    return done;
  };
  await expect.poll(step).toBe(80);
  await watch.reaches({ progress: { done: 80, total: 100 } });

  const printed = watch.lines.filter((line) => line.includes('"total":100'));
  expect(printed.length).toBeLessThanOrEqual(Math.ceil((Date.now() - startMs) / 1000) + 1);
});

test("a bad target still gives a snapshot, which says what is wrong", async () => {
  const watch = await runJson(["--once", "./absent.log"]);
  expect(watch.snapshots).toMatchObject([{ errors: [expect.stringContaining("absent.log")], builds: [] }]);
  expect(watch.snapshot?.state).not.toBe("succeeded");
});

test("two chroots of one build that are named apart are one build", async () => {
  const targets = ["fedora-43-x86_64", "epel-10-x86_64"].map((chroot) => new Results({ ...task, chroot }).start().path);
  const watch = await runJson(["--once", ...targets]);
  expect(watch.states).toEqual({ "fedora-43-x86_64": "running", "epel-10-x86_64": "running" });
});
