import fc from "fast-check";
import { expect, test } from "vitest";
import { answer, type Fault, faults } from "../support/copr/faults.ts";
import { reply } from "../support/copr/reply.ts";
import { type Copr, isApi, startCopr } from "../support/copr.ts";
import { type FastRun, runJson, startJson } from "../support/fast.ts";
import { addFailed, addFinished, addQueued, countsOf, project } from "../support/projects.ts";

const noZlib = "a.c:1:10: fatal error: zlib.h: No such file or directory";

/** A 404 is left out: for the log of a finished build, that is how Copr says that it has been pruned. */
function mixes(count: number, length: number): (Fault | undefined)[][] {
  const { "a 404": _, "a bot check": __, ...passing } = faults;
  const fault = fc.option(fc.constantFrom<Fault>(...Object.values(passing)), { nil: undefined, freq: 2 });
  return fc.sample(fc.array(fault, { minLength: length, maxLength: length }), { seed: 20_261_225, numRuns: count });
}

/** Each address meets at most two faults, so that none outlasts the patience for it. */
function disturb(copr: Copr, mix: readonly (Fault | undefined)[]): void {
  const remaining = [...mix];
  copr.intercept = ({ path }) => (copr.requestsFor(path).length <= 2 ? remaining.shift() : undefined);
}

const outcome = (watch: FastRun) => ({
  code: watch.code,
  errors: watch.snapshot?.errors,
  counts: countsOf(watch),
  causes: watch.snapshot?.causes,
});

test.each([[["--all"]], [[]]])("a project with %j ends as in a clean run, under any mix of faults", async (flags) => {
  async function watchThrough(mix: readonly (Fault | undefined)[]) {
    const copr = await startCopr();
    addFinished(copr, 5, "good");
    const queued = addQueued(copr, 25, "queued");
    const watch = await startJson([...flags, project], { copr });
    await expect.poll(() => countsOf(watch).pending).toBe(25);
    copr.requests.length = 0;
    disturb(copr, mix);
    for (const [index, build] of queued.entries()) index % 5 === 0 ? build.chroot().fail(noZlib) : build.endPruned();
    await watch.exited;
    return outcome(watch);
  }
  const clean = await watchThrough([]);
  expect(clean).toMatchObject({ code: 4, causes: [{ count: 5 }] });
  for (const mix of mixes(4, 20)) expect(await watchThrough(mix)).toEqual(clean);
});

test("under any mix of faults, a history is the true one or is not given, and the verdict stands", async () => {
  const found: unknown[] = [];
  for (const mix of [[], ...mixes(6, 12)]) {
    const copr = await startCopr();
    const good = copr.addBuild().succeed();
    const previous = addFailed(copr, "hello", noZlib);
    const { id } = addFailed(copr, "hello", noZlib);
    const remaining = [...mix];
    copr.intercept = ({ path }) => (path.includes(id) ? undefined : remaining.shift());
    const watch = await runJson([id], { copr });
    const history = watch.chroot()?.failure?.history;
    expect(watch.code).toBe(4);
    found.push(history?.change);
    if (!history) continue;
    expect(history).toMatchObject({ lastGoodBuild: good.task.id, previousBuild: previous.task.id });
    expect(["same-cause", "failed-before"]).toContain(history.change);
    expect([null, []]).toContainEqual(history.changedPackages);
  }
  expect(found[0]).toBe("same-cause");
});

test("a table or a list that is damaged anywhere gives the true counts or an error, and never a success", async () => {
  const copr = await startCopr();
  addFinished(copr, 2, "good");
  copr.addBuild({ package: "broken" }).endPruned("failed");
  await runJson(["--all", "--once", project], { copr });
  const paths = copr.requests.filter(isApi).map(({ path }) => path);
  const damage = fc.tuple(fc.constantFrom(...paths), fc.nat(), fc.constantFrom("", "}", "]", '"', "{", "\\", "\0"));
  for (const [target, place, insert] of fc.sample(damage, { seed: 7, numRuns: 16 })) {
    copr.intercept = () => undefined;
    const text = await (await fetch(copr.url + target)).text();
    const at = place % text.length;
    const body = text.slice(0, at) + (insert && insert + text.slice(at));
    copr.intercept = ({ path }) =>
      path === target ? answer(reply(200, { "content-type": "application/json" }, body)) : undefined;
    const watch = await runJson(["--all", "--once", project], { copr });
    expect(watch.stderr).not.toMatch(/internal error/);
    expect([1, 4]).toContain(watch.code);
    if (watch.code === 4) expect(countsOf(watch).failed).toBe(1);
  }
});
