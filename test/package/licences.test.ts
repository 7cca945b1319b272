import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { bundledPackages } from "../../scripts/build/licences.js";
import { scratchDirectory, scratchFile } from "../support/scratch.ts";
import { projectPath, readDist } from "./dist.ts";

const bundled = readDist("bundled-packages.txt")
  .trimEnd()
  .split("\n")
  .map((line) => {
    const [name, version, ...license] = line.split(" ");
    return { name, version, license: license.join(" ") };
  });

test("the bundle holds the libraries of the command, and neither Ink's devtools nor a test tool", () => {
  const names = bundled.map(({ name }) => name);
  expect(names).toEqual(expect.arrayContaining(["chokidar", "commander", "got", "ink", "react", "yoga-layout", "zod"]));
  for (const unwanted of ["ws", "ajv", "vitest"]) expect(names).not.toContain(unwanted);
});

test("every bundled package has its terms in the licence file", () => {
  const sections = readDist("THIRD-PARTY-LICENSES.txt").split(/^={80}\n/m);
  for (const { name, version, license } of bundled) {
    const text = sections[sections.indexOf(`${name} ${version} (${license})\n`) + 1];
    expect(text, name).toMatch(/permission|redistribution/i);
  }
});

test("the RPM declares exactly the licences of what is bundled", () => {
  const spec = readFileSync(projectPath("packaging/copr-watch.spec"), "utf8");
  const declared = spec.match(/^License: +(.+)/m)?.[1]?.split(" AND ");
  expect(new Set(declared)).toEqual(new Set(bundled.map(({ license }) => license)));
});

test.each([
  [{ license: "MIT" }, "@scope/inner has no licence file"],
  [{}, "@scope/inner declares no licence"],
])("a package without a licence stops the build: %j", (manifest, message) => {
  const root = scratchDirectory();
  const directory = "node_modules/outer/node_modules/@scope/inner";
  scratchFile(`${directory}/package.json`, JSON.stringify({ name: "@scope/inner", ...manifest }), root);
  expect(() => bundledPackages(["src/main.ts", `${directory}/lib/index.js`], root)).toThrow(message);
});
