import { expect, test } from "vitest";
import { faults } from "../support/copr/faults.ts";
import { startCopr } from "../support/copr.ts";
import { startJson } from "../support/fast.ts";

async function watchBuilding() {
  const copr = await startCopr();
  const build = copr.addBuild().start();
  const watch = await startJson([build.pageUrl]);
  await watch.reaches({ stage: "%build" });
  return { copr, build, watch };
}

test("a reply that never comes is asked for again", async () => {
  const { copr, build, watch } = await watchBuilding();
  const hung = new Set<string>();
  copr.intercept = ({ path }) => {
    const kind = path.includes("/api_3/") ? "api" : "log";
    if (hung.has(kind)) return undefined;
    hung.add(kind);
    return { kind: "hang" };
  };
  await expect.poll(() => hung.size).toBe(2);
  build.succeed();
  expect(await watch.exited).toBe(0);
});

test("a long outage does not end the watch", async () => {
  const { copr, build, watch } = await watchBuilding();
  copr.intercept = () => faults["a 503"];
  await watch.waits(6 * 60);

  build.succeed();
  copr.intercept = () => undefined;
  expect(await watch.exited).toBe(0);
  expect(watch.chroot()).toMatchObject({ signed: { length: 3 }, warnings: [] });
});

test("after first contact, a refused connection costs a warning for as long as it lasts", async () => {
  const { copr, watch } = await watchBuilding();
  copr.close();
  await watch.reaches({ state: "running", warnings: [expect.stringContaining("refused")] });
  await copr.open();
  await watch.reaches({ state: "running", warnings: [] });
});

test("a process that sleeps through the end of the build and a restart of the server wakes to the verdict", async () => {
  const { copr, build, watch } = await watchBuilding();
  copr.close();
  build.chroot().fail();
  watch.clock.jump(6 * 60_000);
  await copr.open();

  expect(await watch.exited).toBe(4);
  expect(watch.chroot()?.failure?.kind).toBe("compile");
});
