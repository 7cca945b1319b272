import { expect, test } from "vitest";
import { runJson } from "../support/fast.ts";
import { Results } from "../support/results.ts";

test("--replay plays a finished log through its phases and stages, to the state that reading it gives", async () => {
  const { path } = new Results().start({ allocating: 900, building: 2700 }).fail().compress();
  const [replay, read] = await Promise.all([runJson(["--replay", "--speed", "900", path]), runJson([path])]);

  expect(replay.seen("phase")).toEqual(expect.arrayContaining(["building", "done"]));
  expect(replay.seen("stage").filter(Boolean).length).toBeGreaterThan(1);
  const { state, elapsedSeconds, failure } = read.chroot() ?? {};
  expect(replay.chroot()).toMatchObject({ state, elapsedSeconds, failure });
  expect(replay.code).toBe(4);
});
