import { expect, test } from "vitest";
import { withPatches } from "../../src/model/patches.ts";

const failedIn = (name, stage, kind) => ({
  key: name,
  name,
  state: "failed",
  stages: [],
  failure: { stage, remedy: { kind } },
});
const good = { key: "good", name: "epel-9-x86_64", state: "succeeded", stages: [], failure: null };
const patchesOf = (chroots, diffOf = (_chroot) => "the diff") =>
  withPatches({ chroots }, (chroot) => (chroot.failure ? { diff: diffOf(chroot) } : undefined)).chroots.map(
    ({ failure }) => failure?.patch,
  );

test("a change of %files that would break a good chroot is not offered", () => {
  expect(patchesOf([failedIn("f43", "files", "package-files"), good])[0]).toEqual({
    diff: null,
    reason: "the change does not suit epel-9-x86_64, so it needs a condition",
  });
});

test("chroots get a change of %files only where they all want the same", () => {
  const chroots = [failedIn("f43", "files", "package-files"), failedIn("f44", "files", "package-files")];
  expect(patchesOf(chroots).map((patch) => patch.diff)).toEqual(["the diff", "the diff"]);
  expect(patchesOf(chroots, ({ name }) => name).map((patch) => patch.diff)).toEqual([null, null]);
});

test("one more BuildRequires is offered whatever the other chroots do", () => {
  expect(patchesOf([failedIn("f43", "%build", "add-build-requires"), good])[0]).toEqual({ diff: "the diff" });
});
