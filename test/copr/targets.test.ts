import fc from "fast-check";
import { expect, test } from "vitest";
import { CliOutput } from "../../src/copr/cli-output.ts";
import { parseRemoteTarget } from "../../src/copr/targets.ts";

const site = "https://copr.example.org";
const results = `${site}/results/@crew/demo/epel-9-s390x/09000123-hello`;
const read = (text: string) => JSON.parse(JSON.stringify(parseRemoteTarget(text)));

test.each([
  ["09000123", { kind: "build", id: 9_000_123, instance: null }],
  [`${site}/coprs/build/7`, { kind: "build", id: 7, instance: `${site}/` }],
  [`${site}/sub/coprs/g/crew/demo/build/7/#top`, { kind: "build", id: 7, instance: `${site}/sub/` }],
  [`${site}/backend/get-build-task/7-epel-9-s390x`, { kind: "build", id: 7 }],
  ["@crew/demo:pr:7", { kind: "project", owner: "@crew", directory: "demo:pr:7" }],
  [
    `${site}/coprs/g/crew/demo/builds/?dirname=demo%3Apr%3A7`,
    { kind: "project", owner: "@crew", directory: "demo:pr:7" },
  ],
  [`${site}/coprs/someone/build/`, { kind: "project", owner: "someone", directory: "build" }],
  [`${site}/coprs/someone/demo/package/libc++/`, { kind: "project", package: "libc++" }],
  [results, { kind: "results-url", url: `${results}/` }],
  [`${results}/results.json`, { kind: "results-url", url: `${results}/` }],
  [`${results}/root.log.gz`, { kind: "log-url" }],
  ["https://user:secret@example.org/saved.txt", { kind: "log-url", url: "https://example.org/saved.txt" }],
  [`${site}/results/@crew/demo/epel-9-s390x/`, { kind: "invalid" }],
  ["ftp://example.org/backend.log", { kind: "invalid" }],
])("%s", (text, target) => {
  expect(read(text)).toMatchObject(target);
});

test.each(["logs/backend.log", "./demo", "../demo", "/var/tmp", "a/b/c", "tools"])("%s can only be a path", (text) => {
  expect(parseRemoteTarget(text)).toBeNull();
});

test("no target throws, or names another host than the one typed", () => {
  const piece = fc.constantFrom(
    "/",
    "//",
    "coprs/",
    "g/",
    "build/",
    "results/",
    "09000123",
    "..",
    "%",
    "%2F",
    "@x",
    ":",
    "?",
    "\\",
    "evil.example",
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 14 }), fc.string({ unit: "binary" }), (pieces, noise) => {
      parseRemoteTarget(noise);
      const { url, instance } = read(`${site}/${pieces.join("")}`);
      expect(new URL(url ?? instance ?? site).origin).toBe(site);
    }),
    { seed: 6, numRuns: 2000 },
  );
});

test("only the URLs that copr-cli announces are builds", () => {
  const output = new CliOutput();
  const lines = [
    `${site}/coprs/build/1`,
    "Build was added to demo:",
    `  ${site}/coprs/build/2`,
    `  ${site}/coprs/build/3\r`,
    "Created builds: 2 3",
    `${site}/coprs/build/4`,
  ];
  expect(lines.flatMap((line) => output.read(line)).map(({ id }) => id)).toEqual([2, 3]);
});
