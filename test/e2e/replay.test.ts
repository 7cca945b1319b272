import { expect, test } from "vitest";
import { type Command, runJson, start } from "../support/command.ts";
import { Results } from "../support/results.ts";

/** The values that a field of the first chroot went through. */
const seen = ({ snapshots }: Command, field: "phase" | "stage") => [
  ...new Set(snapshots.map(({ builds }) => builds[0]?.chroots[0]?.[field])),
];

test("--replay plays a finished log through its phases and stages, to the state that reading it gives", async () => {
  const { path } = new Results().start({ allocating: 900, building: 2700 }).fail().compress();
  const [replay, read] = await Promise.all([runJson(["--replay", "--speed", "900", path]), runJson([path])]);

  expect(seen(replay, "phase")).toEqual(expect.arrayContaining(["building", "done"]));
  expect(seen(replay, "stage").filter(Boolean).length).toBeGreaterThan(1);
  const { state, elapsedSeconds, failure } = read.chroot() ?? {};
  expect(replay.chroot()).toMatchObject({ state, elapsedSeconds, failure });
  expect(replay.code).toBe(4);
});

test("--demo plays one chroot that succeeds, and --demo=matrix several of which one fails", async () => {
  const [single, matrix, plain] = await Promise.all([
    runJson(["--demo"]),
    runJson(["--demo=matrix"]),
    start(["--demo"]),
  ]);

  expect(seen(single, "phase")).toEqual(expect.arrayContaining(["building", "signing", "publishing"]));
  expect(seen(single, "stage")).toEqual(expect.arrayContaining(["%build", "%check"]));
  expect(single.chroot()).toMatchObject({ state: "succeeded", signed: { length: 6 }, warnings: [] });
  expect(single.code).toBe(0);

  expect(Object.values(matrix.states).sort()).toEqual(["failed", ...Array(5).fill("succeeded")]);
  expect(matrix.chroot("fedora-43-i386")?.failure).toMatchObject({ kind: "compile", stage: "%build" });
  expect(matrix.code).toBe(4);

  // The demo's owner is @demo, which is no label.
  await plain.prints(/(?<![@/])\bdemo\b/i);
});
