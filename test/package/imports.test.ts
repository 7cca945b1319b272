import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { posix } from "node:path";
import { expect, test } from "vitest";
import { scratchDirectory, scratchFile } from "../support/scratch.ts";
import { projectPath } from "./dist.ts";

const belowWatch = ["text", "time", "model", "diagnose", "parse", "net", "follow", "copr", "pager"];
const watch = ["watch/log", "watch/chroot", "watch/history", "watch/targets", "watch/session.ts"];
const project = ["fetch", "coverage", "rows", "reading"].map((step) => `watch/targets/project/${step}`);
const places = [...belowWatch, ...watch, "report", "ui", "cli"];

/** What each folder or file may import, besides its own folder. */
const allowed: Readonly<Record<string, readonly string[]>> = {
  text: [],
  time: [],
  model: ["text"],
  diagnose: ["text", "model"],
  parse: ["text", "model", "diagnose"],
  net: ["time"],
  follow: ["text", "time", "net"],
  "follow/replay.ts": ["text", "time", "model", "parse", "net", "follow", "copr"],
  copr: ["text", "time", "model", "net"],
  pager: ["text", "time", "model", "parse", "net", "follow"],
  ...Object.fromEntries(watch.map((place, index) => [place, [...belowWatch, ...watch.slice(0, index)]])),
  report: ["text", "model"],
  ui: ["text", "time", "model", "report"],
  cli: places.filter((place) => place !== "cli"),
};

const fileIn = (place: string, name: string) => (place.endsWith(".ts") ? place : `${place}/${name}.ts`);

/** Lints these files as `src/`, with one rule of the project's configuration. Returns each `file:line` it refuses. */
function refusedBy(rule: string, files: Readonly<Record<string, string>>): string[] {
  const cwd = scratchDirectory();
  for (const name of ["biome.json", ".gitignore"]) scratchFile(name, readFileSync(projectPath(name)), cwd);
  for (const [name, text] of Object.entries(files)) scratchFile(`src/${name}`, text, cwd);
  const args = ["lint", "--reporter=github", "--max-diagnostics=none", "src"];
  const { stdout } = spawnSync(projectPath("node_modules/.bin/biome"), args, { cwd, encoding: "utf8" });
  return [...stdout.matchAll(new RegExp(`/${rule},file=.*?src/(.+?),line=(\\d+)`, "g"))].map(
    ([, file, line]) => `${file}:${line}`,
  );
}

test("each folder may import only the folders on its list", () => {
  const importsOfAll = (from: string) =>
    places
      .map((to) => `import "${posix.relative(posix.dirname(from), fileIn(to, "other")).replace(/^(?!\.)/, "./")}";\n`)
      .join("");
  const files = Object.keys(allowed).map((place) => fileIn(place, "one"));
  const refused = refusedBy("noRestrictedImports", Object.fromEntries(files.map((file) => [file, importsOfAll(file)])));

  const accepted = (from: string) =>
    places.filter((to, index) => to !== from && !refused.includes(`${fileIn(from, "one")}:${index + 1}`));
  expect(Object.fromEntries(Object.keys(allowed).map((from) => [from, accepted(from)]))).toEqual(allowed);
});

test("a project's step imports none that comes after it", () => {
  const importsOfAll = project.map((to) => `import "../${posix.basename(to)}/other.ts";\n`).join("");
  const refused = refusedBy(
    "noRestrictedImports",
    Object.fromEntries(project.map((step) => [`${step}/one.ts`, importsOfAll])),
  );
  const later = project.flatMap((step, at) =>
    project.slice(at + 1).map((_, ahead) => `${step}/one.ts:${at + ahead + 2}`),
  );
  expect(refused.sort()).toEqual(later.sort());
});

test("an import cycle is refused, even of types", () => {
  const files = {
    "text/a.ts": 'import type { B } from "./b.ts";\n',
    "text/b.ts": 'import type { A } from "./a.ts";\n',
  };
  expect(refusedBy("noImportCycles", files).sort()).toEqual(["text/a.ts:1", "text/b.ts:1"]);
});
