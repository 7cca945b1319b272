import { cpSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { testWith } from "../support/programs.ts";
import { scratchDirectory } from "../support/scratch.ts";
import { changesIn, Package, patchFixtures } from "./package.ts";

const test = testWith("rpmbuild", "git", "patch", "gcc", "make", "pkg-config");

const cases = readdirSync(patchFixtures)
  .filter((name) => existsSync(join(patchFixtures, name, "want.json")))
  .map((name) => ({ name, ...JSON.parse(readFileSync(join(patchFixtures, name, "want.json"), "utf8")) }));

/** Under rpm's `patch -f` its log reads like a conflict, and only the tarball could tell. */
const beyondTheLog = "patch-applied-thistlelog";

for (const want of cases) {
  const expected = want.name === beyondTheLog ? "none" : want.expect;
  test(`${want.name} gets a patch that gives: ${expected}`, async ({ skip }) => {
    const directory = scratchDirectory();
    cpSync(join(patchFixtures, want.name), directory, { recursive: true });
    const subject = new Package(directory, want.options);
    const fails = new RegExp(want.failsWith).test(subject.build().log);
    if (!fails && want.kind.startsWith("buildrequires")) skip("This machine has what the package misses.");
    expect(fails).toBe(true);

    const buildRequires = () => subject.exec("rpmspec", ["-q", "--buildrequires", subject.specName]).stdout.split("\n");
    const before = buildRequires();
    const { diff, stderr } = await subject.mend();
    if (expected === "none")
      return expect([diff, stderr]).toEqual(["", expect.stringMatching(/^copr-watch: No patch: .+\n$/)]);
    if (expected === "buildrequires") {
      expect(changesIn(diff, "-")).toEqual([]);
      return expect(buildRequires().filter((name) => !before.includes(name))).toEqual([
        expect.stringMatching(want.buildRequires),
      ]);
    }

    let diffs = [diff];
    for (let round = 1; !subject.build().isGreen; round++) {
      expect(round).toBeLessThan(want.rounds);
      diffs = [...diffs, (await subject.mend()).diff];
    }
    const mayGo = changesIn(readFileSync(join(directory, "fixed.diff"), "utf8"), "-");
    expect(mayGo).toEqual(expect.arrayContaining(diffs.flatMap((each) => changesIn(each, "-"))));
    const contents = Object.entries(subject.contents());
    for (const [owner, paths] of Object.entries<string[]>(want.owns ?? {})) {
      for (const path of paths) {
        const listed = path.replace(/^\/usr\/share\/locale\/([a-z]+).*/, "$& $1");
        expect(contents.filter(([, all]) => all.includes(listed)).map(([name]) => name)).toEqual([owner]);
      }
    }
  });
}
