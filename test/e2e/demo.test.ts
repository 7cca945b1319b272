import { expect, test } from "vitest";
import { runJson, start } from "../support/command.ts";

test("--demo plays one chroot that succeeds, and --demo=matrix several of which one fails", async () => {
  const [single, matrix, plain] = await Promise.all([
    runJson(["--demo", "--speed", "150"]),
    runJson(["--demo=matrix", "--speed", "400"]),
    start(["--demo"]),
  ]);

  expect(single.seen("phase")).toEqual(expect.arrayContaining(["building", "signing", "publishing"]));
  expect(single.seen("stage")).toEqual(expect.arrayContaining(["%build", "%check"]));
  expect(single.chroot()).toMatchObject({ state: "succeeded", signed: { length: 6 }, warnings: [] });
  expect(single.code).toBe(0);

  expect(Object.values(matrix.states).sort()).toEqual(["failed", ...Array(5).fill("succeeded")]);
  expect(matrix.chroot("fedora-43-i386")?.failure).toMatchObject({
    kind: "compile",
    stage: "%build",
    history: { change: "regression", changedPackages: { length: 3 } },
  });
  expect(matrix.code).toBe(4);

  // The demo's owner is @demo, which is no label.
  await plain.prints(/(?<![@/])\bdemo\b/i);
});

test("--demo=project plays a rebuild to its end, with causes that packages share", async () => {
  const rebuild = await runJson(["--demo=project", "--speed", "600"]);
  expect(rebuild.snapshot?.builds).toHaveLength(150);
  expect(rebuild.snapshot?.causes.map(({ count }) => count)).toEqual([15, 9, 6, 3, 1, 1, 1, 1]);
  expect(rebuild.snapshot?.causes.map(({ kind }) => kind)).not.toContain("unknown");
  expect(rebuild.code).toBe(4);
});
