import { expect, test } from "vitest";
import { runJson } from "../support/command.ts";
import { Results } from "../support/results.ts";
import { projectPath, readDist } from "./dist.ts";
import { checkerFor } from "./schema.ts";

const problemsOf = checkerFor(JSON.parse(readDist("snapshot.schema.json")));
const failedChroot = projectPath("fixtures/demo/matrix/fedora-43-i386");

test.each([
  ["a running build", 8, () => ["--once", new Results().start().path]],
  ["a build that succeeded", 0, () => [projectPath("fixtures/demo/single")]],
  ["a build that failed", 4, () => [failedChroot]],
  ["a canceled build", 4, () => [new Results().start().cancel().path]],
  ["a missing target", 1, () => ["./absent.log"]],
  ["several chroots from start to end", 4, () => ["--demo=matrix", "--speed", "300"]],
])("every snapshot of %s is valid", async (_, code, args) => {
  const watch = await runJson(args());
  expect(watch.code).toBe(code);
  expect(watch.snapshots).not.toEqual([]);
  expect(watch.snapshots.flatMap(problemsOf)).toEqual([]);
});

test("a field may be added to any object", async () => {
  const { stdout } = await runJson(["--once", failedChroot]);
  const isObject = (value: unknown) => value?.constructor === Object;
  expect(problemsOf(JSON.parse(stdout, (_, value) => (isObject(value) ? { ...value, added: 1 } : value)))).toEqual([]);
});

test.each([
  ["state", "exploded"],
  ["startedAt", "yesterday"],
  ["line", 0],
  ["signed", undefined],
])("a snapshot whose %s is %s is not valid", async (field, wrong) => {
  const { stdout } = await runJson(["--once", failedChroot]);
  expect(problemsOf(JSON.parse(stdout, (key, value) => (key === field ? wrong : value)))).not.toEqual([]);
});
