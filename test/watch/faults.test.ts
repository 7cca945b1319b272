import fc from "fast-check";
import { expect, test } from "vitest";
import { type Fault, faults } from "../support/copr/faults.ts";
import { type Copr, startCopr } from "../support/copr.ts";
import { type FastRun, start, startJson } from "../support/fast.ts";
import { backend, builder, manyChroots } from "../support/logs.ts";
import type { Results } from "../support/results.ts";

const patiently = { timeout: 50_000 };

/** What a watch found out, without what depends on when and where it ran. */
const outcome = ({ code, snapshot, build }: FastRun) => ({
  code,
  errors: snapshot?.errors,
  chroots: build?.chroots.map(({ name, state, attempt, phases, signed, failure }) => ({
    name,
    state,
    attempt,
    phases: phases.map((phase) => phase.name),
    signed,
    failure: failure && { ...failure, log: null, excerpt: failure.excerpt.length },
  })),
});

/** Gets a target as far as %build, and gives the step that ends it. */
type Scenario = (copr: Copr) => { target: string; chroots: readonly Results[]; finish: () => void };

const oneChrootFails: Scenario = (copr) => {
  const build = copr.addBuild({ chroots: manyChroots(2) }).start();
  const finish = () => {
    build.chroot().fail();
    build.succeed();
  };
  return { target: build.pageUrl, chroots: build.chroots.map((job) => job.results), finish };
};

// The builder log succeeds, so a backend.log that is wrongly taken for absent changes the verdict.
const signingFails: Scenario = (copr) => {
  const results = copr.addResults().start();
  const finish = () => {
    results.builderLog.append(builder.successEnding(results.task));
    results.record(backend.signingFailureEnding(results.task)).compress();
  };
  return { target: results.url, chroots: [results], finish };
};

/** Watches a scenario to its end. After first contact, requests meet these faults in turn. */
async function watchThrough(scenario: Scenario, troubles: readonly (Fault | undefined)[]) {
  const copr = await startCopr();
  const { target, chroots, finish } = scenario(copr);
  const watch = await startJson([target]);
  for (const { task } of chroots) await watch.reaches({ name: task.chroot, stage: "%build", predictedSeconds: 900 });

  const remaining = [...troubles];
  copr.intercept = () => remaining.shift();
  for (const { builderLog } of chroots) builderLog.append("a line of output\n".repeat(500));
  await expect.poll(() => remaining.length, patiently).toBeLessThanOrEqual(troubles.length / 2);
  finish();
  await watch.exited;
  return outcome(watch);
}

test.each([
  ["with the API", oneChrootFails],
  ["without the API", signingFails],
])("%s, any mix of faults ends in the state of a clean run", async (_, scenario) => {
  const fault = fc.option(fc.constantFrom<Fault>(...Object.values(faults)), { nil: undefined, freq: 2 });
  const mixes = fc.sample(fc.array(fault, { minLength: 30, maxLength: 30 }), { seed: 20_260_615, numRuns: 4 });
  const [clean, ...troubled] = await Promise.all([[], ...mixes].map((mix) => watchThrough(scenario, mix)));
  expect(clean?.code).toBe(4);
  expect(troubled).toEqual(mixes.map(() => clean));
});

test.each(Object.entries(faults))("%s neither loses nor repeats a line", async (_, fault) => {
  const copr = await startCopr();
  const results = copr.addResults().start();
  const watch = await start(["--log", results.url]);
  await watch.prints("[4/10]");

  // A 404 has to hit the .gz as well, since that is where the follower looks next.
  const troubles = [fault, fault];
  copr.intercept = ({ path }) => (path.includes("builder-live.log") ? troubles.shift() : undefined);
  const steps = builder.ninja(1, 3000, 3000);
  results.builderLog.append(steps);
  await watch.prints("[3000/3000]");
  results.succeed().compress();

  expect(await watch.exited).toBe(0);
  expect(watch.stdout.match(/\[\d+\/3000\] Building.*\n/g)?.join("")).toBe(steps);
  expect(watch.stdout.match(/Logging PID/g)).toHaveLength(1);
});
