import { expect, test } from "vitest";
import { CliOutput } from "../../src/copr/cli-output.ts";

const site = "https://copr.example.org";
const upload = "Uploading package ./hello-1.0-1.src.rpm";
const watching = "Watching build(s): (this may be safely interrupted)";
const refusal = ["", "Something went wrong:", "Error: Project alice/nope does not exist."];
const submitted = (...ids: number[]) => [
  "Build was added to demo:",
  ...ids.map((id) => `  ${site}/coprs/build/${id}\r`),
  `Created builds: ${ids.join(" ")}`,
];

function read(lines: readonly string[]) {
  const output = new CliOutput();
  const builds = lines.flatMap((line) => output.read(line)).map(({ id, instance }) => `${instance ?? ""}${id}`);
  return { builds, failure: output.failedSubmission };
}

test("only the URLs that copr-cli announces are builds", () => {
  const lines = [`${site}/coprs/build/1`, ...submitted(2, 3), `${site}/coprs/build/4`];
  expect(read(lines).builds).toEqual([`${site}/2`, `${site}/3`]);
});

test("every run counts, also one that gives only ids", () => {
  const lines = [...submitted(1), "Created builds: 2 3", ...submitted(4)];
  expect(read(lines).builds).toEqual([`${site}/1`, "2", "3", `${site}/4`]);
});

test.each([
  [`Build id: 7, repo url: ${site}/coprs/build/7/`, [`${site}/7`]],
  [`Build id: 7, repo url: ${site}//coprs/build/7/`, [`${site}/7`]],
  [`2026-06-08 10:48:47.870 copr_build.py     INFO   Build id: 7, repo url: ${site}/coprs/build/7/`, [`${site}/7`]],
  ["Build id: 7, repo url: https://dl.example.org/results/alice/demo", ["7"]],
  [`+ echo Build id: 7, repo url: ${site}/coprs/build/7/`, []],
])("Packit: %s", (line, builds) => {
  expect(read([line]).builds).toEqual(builds);
});

test.each([
  ["is refused", [...submitted(1), ...refusal], "submitted nothing: Project alice/nope does not exist."],
  ["is refused before a good one", [...refusal, ...submitted(1)], "alice/nope"],
  [
    "is refused after one that waited",
    [...submitted(1), watching, "  09:30:00 Build 1: succeeded", ...refusal],
    "nope",
  ],
  ["is used wrongly", ["copr build: error: the following arguments are required: pkgs"], "required: pkgs."],
  ["uploads in vain", [upload, ...submitted(1), upload], "reported no build"],
  ["uploads in vain before a good one", [upload, upload, ...submitted(1)], "reported no build"],
])("a run that %s is a failed submission", (_, lines, sentence) => {
  expect(read(lines).failure).toContain(sentence);
});

test.each([
  ["uploads two packages", [upload, upload, ...submitted(1, 2)]],
  ["sees its build fail", [...submitted(1), watching, "  09:30:00 Build 1: failed", "Build error: Build(s) 1 failed."]],
  [
    "loses touch while it waits",
    [...submitted(1), watching, "  09:30:00 Build 1: running", "Error: Unable to connect"],
  ],
])("a run that %s is none", (_, lines) => {
  expect(read(lines).failure).toBeNull();
});
