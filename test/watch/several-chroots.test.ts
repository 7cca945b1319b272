import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { startCopr } from "../support/copr.ts";
import { run, startJson } from "../support/fast.ts";
import { makeTask } from "../support/logs.ts";
import { Results } from "../support/results.ts";
import { scratchDirectory, scratchFile } from "../support/scratch.ts";

const chroots = ["fedora-43-x86_64", "epel-10-s390x"] as const;

test.each([false, true])(
  "--on-done runs once, as failed, where the failing chroot appears later (named first: %s)",
  async (isFirst) => {
    const good = new Results().start().succeed();
    const late = new Results(makeTask({ chroot: chroots[1] }), { root: scratchDirectory(), url: "" }, false);
    const calls = scratchFile("calls", "");
    const targets = isFirst ? [late.backendLog.path, good.path] : [good.path, late.backendLog.path];
    const watch = await startJson(["--wait", "--on-done", `echo $COPR_WATCH_STATE >>${calls}`, ...targets]);
    await watch.reaches({ state: "succeeded" });
    await watch.waits(10);
    late.start().fail();
    expect(await watch.exited).toBe(4);
    expect(readFileSync(calls, "utf8")).toBe("failed\n");
  },
);

test.each([
  ["directories", async () => chroots.map((chroot) => new Results(makeTask({ chroot })).start().succeed().path)],
  ["a build", async () => [(await startCopr()).addBuild({ chroots }).succeed().pageUrl]],
])("--log keeps the chroot before every line of %s, from the first on", async (_, makeTargets) => {
  const { lines } = await run(["--log", ...(await makeTargets())]);
  const prefixesOf = (part: string) => lines.filter((line) => line.includes(part)).map((line) => line.split(" | ")[0]);
  expect(prefixesOf("Permanently added")).toEqual(expect.arrayContaining([...chroots]));
  expect(prefixesOf("[10/10]").sort()).toEqual(chroots.toSorted());
});
