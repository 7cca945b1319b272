import fc from "fast-check";
import { expect, test } from "vitest";
import { type Command, quickly, start, startJson } from "../support/command.ts";
import { type Fault, faults } from "../support/copr/faults.ts";
import { startCopr } from "../support/copr.ts";
import { builder } from "../support/logs.ts";

const [good, bad] = ["fedora-43-x86_64", "fedora-43-s390x"] as const;
const patiently = { timeout: 50_000 };

/** What a watch found out, without what depends on when and where it ran. */
const outcome = ({ code, snapshot, build }: Command) => ({
  code,
  errors: snapshot?.errors,
  chroots: build?.chroots.map(({ name, state, attempt, phases, signed, failure }) => ({
    name,
    state,
    attempt,
    phases: phases.map((phase) => phase.name),
    signed,
    failure: failure && { ...failure, log: null },
  })),
});

/** Watches a build to its end. After first contact, requests meet these faults in turn. */
async function watchThrough(troubles: readonly (Fault | undefined)[]) {
  const copr = await startCopr();
  const build = copr.addBuild({ chroots: [good, bad] }).start();
  const watch = await startJson([build.pageUrl]);
  for (const name of [good, bad]) await watch.reaches({ name, stage: "%build" });

  const remaining = [...troubles];
  copr.intercept = () => remaining.shift();
  for (const { results } of build.chroots) results.builderLog.append("a line of output\n".repeat(500));
  await expect.poll(() => remaining.length, patiently).toBeLessThanOrEqual(troubles.length / 2);
  build.chroot(bad).fail();
  build.succeed();
  await watch.exited;
  return outcome(watch);
}

test("any mix of faults ends in the state of a clean run", async () => {
  const fault = fc.option(fc.constantFrom<Fault>(...Object.values(faults)), { nil: undefined, freq: 2 });
  const mixes = fc.sample(fc.array(fault, { minLength: 30, maxLength: 30 }), { seed: 20_260_615, numRuns: 4 });
  const [clean, ...troubled] = await Promise.all([[], ...mixes].map(watchThrough));
  expect(clean?.code).toBe(4);
  expect(troubled).toEqual(mixes.map(() => clean));
});

test.each(Object.entries(faults))("%s neither loses nor repeats a line", async (_, fault) => {
  const copr = await startCopr();
  const results = copr.addResults().start();
  const watch = await start(["--log", ...quickly, results.url]);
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
