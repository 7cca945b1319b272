import fc from "fast-check";
import { expect, test } from "vitest";
import { otherReading, parseRemoteTarget } from "../../src/copr/targets.ts";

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
  ["alice/démo", { kind: "project", directory: "démo" }],
  ["alice/notes.txt", { kind: "project", directory: "notes.txt" }],
  ["john.doe/results", { kind: "project", owner: "john.doe" }],
  ["src/demo", { kind: "project", owner: "src" }],
  [`${site}/coprs/alice/notes.txt/`, { kind: "project", directory: "notes.txt" }],
  [`${site}/coprs/alice/notes.txt`, { kind: "project", directory: "notes.txt" }],
  [`${site}/coprs/alice/d%C3%A9mo/builds/`, { kind: "project", directory: "démo" }],
  [`${site}/coprs/alice/démo/repeat_build/7/`, { kind: "build", id: 7, instance: `${site}/` }],
  [`${site}/coprs/g/crew/demo/repeat_build/7/?chroot=epel-9-s390x`, { kind: "build", id: 7 }],
  [`${site}/coprs/saved/backend.log`, { kind: "log-url" }],
  [results, { kind: "results-url", url: `${results}/` }],
  [`${results}/results.json`, { kind: "results-url", url: `${results}/` }],
  [`${results}/root.log.gz`, { kind: "log-url" }],
  ["https://user:secret@example.org/saved.txt", { kind: "log-url", url: "https://example.org/saved.txt" }],
  [`${site}/results/@crew/demo/epel-9-s390x/`, { kind: "invalid" }],
  ["ftp://example.org/backend.log", { kind: "invalid" }],
])("%s", (text, target) => {
  expect(read(text)).toMatchObject(target);
});

// Tests run in the checkout, where `src/` exists and `logs/` does not.
test.each([
  "logs/backend.log",
  "logs/build.log.gz",
  "src/notes.txt",
  "out.d/x/backend.log",
  "./demo",
  "../demo",
  "/var/tmp",
  "a/b/c",
  "tools",
])("%s is a path", (text) => {
  expect(parseRemoteTarget(text)).toBeNull();
});

test.each([
  "copr.example.org/coprs/build/1",
  "127.0.0.1:8080/results/a/b/c/09000123/backend.log",
  "localhost:8080/saved.log",
  "[::1]:8080/coprs/alice/demo/",
])("%s is told to add its scheme", (text) => {
  expect(parseRemoteTarget(text)).toMatchObject({ kind: "invalid", advice: expect.stringContaining("https://") });
});

test.each([
  ["logs/notes.txt", "For a path, write ./logs/notes.txt."],
  ["src/demo", "For a path, write ./src/demo."],
  ["alice/change.log", "For a project of that name, give the URL of its page."],
  ["example.org/logs/backend.log", "For a web address, add https:// in front."],
  ["@crew/demo/", "For a project, leave out the last slash."],
  ["alice/demo", null],
  ["backend.log", null],
  ["./logs/backend.log", null],
  [`${site}/coprs/alice/notes.txt/`, null],
])("the other reading of %s is: %s", (text, advice) => {
  expect(otherReading(text)).toBe(advice);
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
