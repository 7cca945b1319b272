import { expect, test } from "vitest";
import { answer, faults } from "../support/copr/faults.ts";
import { json } from "../support/copr/reply.ts";
import { type Copr, startCopr } from "../support/copr.ts";
import { expectRefusal, run, runJson, startJson } from "../support/fast.ts";

const targets = [
  ["a results URL", (copr: Copr) => copr.addResults().start().succeed().url],
  ["a build", (copr: Copr) => copr.addBuild().succeed().pageUrl],
] as const;

test.each(targets)("a refused connection to %s ends the watch", async (_, makeTarget) => {
  const copr = await startCopr();
  const target = makeTarget(copr);
  copr.close();
  expectRefusal(await run([target]), copr.url.replace("http://", ""), /refused/i);
});

test("a 404 ends the watch without a retry, and suggests --wait", async () => {
  const copr = await startCopr();
  const { backendLog } = copr.addResults();
  expectRefusal(await run([backendLog.url]), backendLog.url, /404|not found|not exist/i, "--wait");
  expect(copr.requests.filter(({ path }) => path.endsWith("/backend.log"))).toHaveLength(1);
});

test.each(targets)("a 503, a 429 and a reset before first contact with %s are retried", async (_, makeTarget) => {
  const copr = await startCopr();
  const troubles = [faults["a 503"], faults["a 429"], faults["a reset"]];
  copr.intercept = () => troubles.shift();
  expect((await runJson([makeTarget(copr)])).code).toBe(0);
  expect(troubles).toEqual([]);
});

test("a server that only ever answers 503 is given up", async () => {
  const copr = await startCopr();
  copr.intercept = () => faults["a 503"];
  const { pageUrl } = copr.addBuild();
  for (const watch of await Promise.all([run([pageUrl]), run(["--once", copr.addResults().url])])) {
    expectRefusal(watch, "503");
  }
});

test("--wait waits for a log that is not there yet", async () => {
  const copr = await startCopr();
  const results = copr.addResults();
  const watch = await startJson(["--wait", results.url]);
  await copr.polled("backend.log", 4);
  results.start().succeed();
  expect(await watch.exited).toBe(0);
});

test.each(targets)("--wait waits for %s whose server is not up yet", async (_, makeTarget) => {
  const copr = await startCopr();
  copr.close();
  const watch = await startJson(["--wait", makeTarget(copr)]);
  await expect.poll(() => watch.snapshot).toMatchObject({ state: "pending", errors: [] });
  await copr.open();
  expect(await watch.exited).toBe(0);
});

test.each(targets)("HTML in place of %s is reported as such", async (_, makeTarget) => {
  const copr = await startCopr();
  copr.intercept = () => faults["a bot check"];
  expectRefusal(await run(["--once", makeTarget(copr)]), /HTML|web page/);
});

test("JSON that is not Copr's is an error", async () => {
  const copr = await startCopr();
  copr.intercept = () => answer(json({ id: "nine", items: 7 }));
  expectRefusal(await run(["--once", "9000123"], { copr }), "9000123");
});
