import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { checkOptions } from "../../src/cli/options.ts";
import { createProgram } from "../../src/cli/program.ts";
import { projectPath, readDist } from "../package/dist.ts";
import { checkerFor } from "../package/schema.ts";
import { run, runJson } from "../support/command.ts";
import { startCopr } from "../support/copr.ts";
import { Results } from "../support/results.ts";

const released = (name: string) => readFileSync(projectPath(`fixtures/released/${name}`), "utf8");
const help = released("help.txt");
const schema = JSON.parse(released("snapshot.schema.json"));

const releasedFlags = [...help.matchAll(/^ {2}(?:(-\w), )?(--[\w-]+)(?: ([<[]))?/gm)].map(
  ([, short, long, bracket]) => ({
    short,
    long,
    required: bracket === "<",
    optional: bracket === "[",
  }),
);

test("every released flag is there, with its short form and its kind of value", () => {
  const program = createProgram();
  const options = program.createHelp().visibleOptions(program);
  expect(releasedFlags).toHaveLength(20);
  expect(releasedFlags.map(({ long }) => options.find((option) => option.long === long))).toMatchObject(releasedFlags);
});

test.each([
  ...["tui", "plain", "json", "line"].map((format) => [`--format ${format}`, { format }] as const),
  ["--json", { format: "json" }],
  ["--once --stay --wait", { once: true, stay: true, wait: true }],
  ["--fail-fast --notify --log", { failFast: true, notify: true, log: true }],
  ["--interval 0.5 --timeout 45", { interval: 0.5, timeout: 45 }],
  ["--interval=2m --timeout=90s", { interval: 120, timeout: 90 }],
  ["--timeout 2h", { timeout: 7200 }],
  ["-r epel-* --chroot *-s390x", { chroot: ["epel-*", "*-s390x"] }],
  ["-p libstdc++ --package hello", { package: ["libstdc++", "hello"] }],
  ["--allow-fail *-i386 --allow-fail *rawhide*", { allowFail: ["*-i386", "*rawhide*"] }],
  ["--on-done true", { onDone: "true" }],
  ["--replay --speed 2.5", { replay: true, speed: 2.5 }],
  ["--demo", { demo: "single" }],
  ["--demo=single", { demo: "single" }],
  ["--demo matrix", { demo: "matrix" }],
  ["--copr-url http://127.0.0.1:8080/copr", { coprUrl: new URL("http://127.0.0.1:8080/copr/") }],
] as const)("%s means what it did", (args, meaning) => {
  const program = createProgram().exitOverride().parse(args.split(" "), { from: "user" });
  expect(checkOptions(program.opts(), true)).toMatchObject(meaning);
});

const problemsOf = checkerFor(schema);

test.each([
  [0, "a build that succeeded", async () => [(await startCopr()).addBuild().succeed().pageUrl]],
  [1, "a missing target", () => ["./absent.log"]],
  [4, "a failed source build", async () => [(await startCopr()).addBuild().failSource().pageUrl]],
  [4, "a failed chroot beside a missing target", () => [new Results().start().fail().path, "./absent.log"]],
  [4, "a canceled chroot", () => [new Results().start().cancel().path]],
  [8, "a running build, asked once", () => ["--once", new Results().start().path]],
  [124, "a running build that outlasts --timeout", () => ["--timeout", "0.3", new Results().start().path]],
])("exit code %i, and JSON that the released schema accepts, for %s", async (code, _, args) => {
  const watch = await runJson(await args());
  expect(watch.code).toBe(code);
  expect(watch.snapshots).not.toEqual([]);
  expect(watch.snapshots.flatMap(problemsOf)).toEqual([]);
});

test("exit code 2 for wrong usage", async () => {
  expect(await run(["--json", "--format", "line", "./absent.log"])).toMatchObject({ code: 2, stdout: "" });
});

/** One line for each property, each property that is always there, and each value of an enum. */
function promisesOf(node: unknown, path = ""): string[] {
  if (typeof node !== "object" || node === null) return [];
  const { properties = {}, required = [], enum: words = [], items, anyOf = [] } = node as Record<string, never>;
  return [
    ...required.map((name) => `${path}.${name} is required`),
    ...words.map((word) => `${path} may be ${word}`),
    ...Object.entries(properties).flatMap(([name, child]) => [
      `${path}.${name}`,
      ...promisesOf(child, `${path}.${name}`),
    ]),
    ...[items, ...anyOf].flatMap((child) => promisesOf(child, path)),
  ];
}

test("no property and no value of an enum has left the schema", () => {
  const promised = promisesOf(schema);
  const kept = promisesOf(JSON.parse(readDist("snapshot.schema.json")));
  expect(promised).toContain(".builds.chroots.failure.kind may be out-of-memory");
  expect(promised.filter((promise) => !kept.includes(promise))).toEqual([]);
});
