// Random lives of a project. However a chroot is reached, it has the same verdict.
import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import type { Build } from "../support/copr/build.ts";
import { type Fault, faults } from "../support/copr/faults.ts";
import { type Copr, startCopr } from "../support/copr.ts";
import { type FastRun, runJson, startJson } from "../support/fast.ts";
import { backend } from "../support/logs.ts";
import { project } from "../support/projects.ts";
import { scratchDirectory, scratchFile } from "../support/scratch.ts";

const chroots = ["fedora-43-x86_64", "fedora-43-s390x"];

/** Takes a build from its queued source stage to its end, in steps between which the watch goes on. */
type Fate = (build: Build) => (() => unknown)[];

const inChroot =
  (end: (build: Build) => unknown): Fate =>
  (build) => [() => build.start(), () => end(build), () => build.succeed()];

const fates = {
  succeeds: inChroot(() => {}),
  fails: inChroot((build) => build.chroot().fail()),
  "times out": inChroot((build) => build.chroot().failBecause(backend.timeoutEnding)),
  "loses its builders": inChroot((build) => build.chroot().failBecause(backend.hostsExhaustedEnding)),
  "is not signed": inChroot((build) => build.chroot().failBecause(backend.signingFailureEnding)),
  "fails and is pruned": inChroot((build) => build.chroot().fail().results.prune()),
  "fails at its source": (build) => [() => build.source.start(), () => build.failSource()],
  "is not imported": (build) => [() => build.source.start(), () => build.failImport()],
  "is canceled": (build) => [() => build.start(), () => build.cancel()],
  "is canceled and reads failed": (build) => [
    () => build.start(),
    () => Object.assign(build, { isCanceled: true }).chroots.map((job) => job.cancel()),
  ],
  "is canceled at its source": (build) => [() => build.source.start(), () => build.cancelDuringSource()],
  "is canceled as it starts": (build) => [() => build.cancelBeforeStart()],
  "is deleted": (build) => [() => build.start(), () => Object.assign(build, { isDeleted: true })],
} satisfies Record<string, Fate>;

const plan = fc.record({
  package: fc.constantFrom("ant", "bee"),
  chroots: fc.subarray(chroots, { minLength: 1 }),
  isPackageKnown: fc.boolean(),
  isResubmitted: fc.boolean(),
  fate: fc.oneof(fc.constant("succeeds"), fc.constantFrom(...Object.keys(fates))),
});
const life = fc.record({
  plans: fc.array(plan, { minLength: 2, maxLength: 5 }),
  turns: fc.array(fc.nat(), { minLength: 20, maxLength: 20 }),
  troubles: fc.array(
    fc.option(fc.constantFrom<Fault>(faults["a 503"], faults["a reset"], faults["a cut body"]), { freq: 2 }),
    {
      minLength: 40,
      maxLength: 40,
    },
  ),
});

/** Each chroot's state, kind and blame. A source stage stands in the table only for a build without chroots. */
function verdictsIn({ snapshot }: FastRun): Record<string, string> {
  const entries = snapshot?.builds.flatMap(({ id, chroots }) =>
    chroots.map(({ name, state, failure }) => [`${id} ${name}`, [state, failure?.kind, failure?.blame].join(" ")]),
  );
  return Object.fromEntries(entries ?? []);
}

function submit(
  copr: Copr,
  { fate, isResubmitted, ...options }: ReturnType<typeof plan.generate>["value"],
  builds: Build[],
) {
  const origin = builds.find((build) => build.task.package === options.package && build.hasSources);
  const build = copr.addBuild(options);
  builds.push(isResubmitted && origin ? build.resubmitWithSource(origin) : build);
  return fates[fate](build);
}

test.each(fc.sample(life, { seed: 20_261_230, numRuns: 12 }).map((each, index) => [index, each] as const))(
  "life %i has one verdict for each chroot, no false success, and one hook for each build",
  async (_, { plans, turns, troubles }) => {
    const [copr, cacheDirectory, hooks] = [await startCopr(), scratchDirectory(), scratchFile("hooks", "")];
    // This build keeps the watch open until all the others have ended.
    const anchor = copr.addBuild({ package: "anchor" }).start();
    const hook = `echo $COPR_WATCH_BUILD_ID $COPR_WATCH_EXIT_CODE >> ${hooks}`;
    const live = await startJson(["--all", "--on-done", hook, project], { copr, cacheDirectory });
    await live.reaches({ state: "running" });
    copr.intercept = ({ path }) =>
      copr.requestsFor(path).length % 3 === 1 ? (troubles.shift() ?? undefined) : undefined;

    const builds: Build[] = [];
    const pending = plans.map((each) => {
      const steps: (() => unknown)[] = [() => steps.push(...submit(copr, each, builds))];
      return steps;
    });
    for (const turn of turns) {
      const open = pending.filter((steps) => steps.length > 0);
      if (open.length === 0) break;
      open[turn % open.length]?.shift()?.();
      await live.waits(turn % 2 === 0 ? 0 : 20);
    }
    anchor.succeed();
    await live.exited;

    const kept = builds.filter(({ isDeleted }) => !isDeleted);
    const byId = await runJson([anchor.id, ...kept.map(({ id }) => id)], { copr });
    const [cold, warm] = [
      await runJson(["--all", project], { copr }),
      await runJson(["--all", project], { copr, cacheDirectory }),
    ];
    expect(verdictsIn(byId)).toMatchObject(verdictsIn(cold));
    expect(verdictsIn(byId)).toMatchObject(verdictsIn(live));
    expect(verdictsIn(warm)).toEqual(verdictsIn(cold));

    // A canceled build without a package name counts only until a later build comes.
    const isMoot = (build: Build) => build.packageName === null && build.isCanceled && build !== kept.at(-1);
    const latest = kept.flatMap((build, index) => {
      const isReplaced = (name: string) =>
        kept
          .slice(index + 1)
          .some(
            (later) =>
              later.packageName === build.packageName && later.chroots.some((job) => job.results.task.chroot === name),
          );
      return isMoot(build)
        ? []
        : build.chroots.filter(({ results }) => build.packageName === null || !isReplaced(results.task.chroot));
    });
    const isAllGood = latest.every(({ state }) => state === "succeeded");
    expect([cold.code, warm.code]).toEqual(isAllGood ? [0, 0] : [4, 4]);
    // The watch that was open also counts the builds that it saw being deleted or canceled.
    if (!isAllGood || !builds.some((build) => build.isDeleted || isMoot(build))) expect(live.code).toBe(cold.code);
    expect(cold.code === 0).toBe(Object.values(verdictsIn(cold)).every((verdict) => verdict.startsWith("succeeded")));
    expect(byId.code).toBe(kept.every(({ state }) => state === "succeeded") ? 0 : 4);

    const calls = [anchor, ...kept].map(({ id, state }) => `${id} ${state === "succeeded" ? 0 : 4}`);
    expect(readFileSync(hooks, "utf8").split("\n").slice(0, -1).sort()).toEqual(calls.sort());
  },
);
