// Regenerates fixtures/failures by breaking small projects under the real rpmbuild and the real tools.
//
//   node scripts/failure-fixtures/generate.js [CASE...]
//
// It builds in /builddir, as mock does, so run it in a container. On Debian it needs: rpm dnf createrepo-c gcc g++
// gfortran clang make autoconf automake cmake meson ninja-build pkg-config libgtest-dev cargo golang default-jdk
// python3-pip python3-pytest ruby-minitest ruby-rspec perl nodejs patch git curl desktop-file-utils bundler
// python3-sphinx r-base-core ghc ocaml-dune erlang-base valac mocha phpunit r-cran-testthat
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { building } from "./cases/building.js";
import { languages } from "./cases/languages.js";
import { needs } from "./cases/needs.js";
import { packaging } from "./cases/packaging.js";
import { testing } from "./cases/testing.js";

/**
 * @typedef {object} Case
 * @property {string} name
 * @property {Record<string, string>} [files] The project.
 * @property {Record<string, string>} [sources] Further files in SOURCES.
 * @property {string} [preamble] Further tags.
 * @property {string} [prep] Replaces `%autosetup -p1`.
 * @property {string} [sections] The spec after `%prep`.
 * @property {string} [command] Replaces `rpmbuild -ba`.
 * @property {[stage: string, kind: string, causeText: string]} expected The text is a part of the cause's line.
 * @property {string[]} [missing] Nothing, unless given.
 * @property {number} [findingCount] One, unless given.
 */

const top = "/builddir/build";
const output = path.join(import.meta.dirname, "../../fixtures/failures");
const rpmbuild = `rpmbuild -D '_topdir ${top}' -D '_buildshell /bin/bash' -D '_buildhost builder' -D '_smp_mflags -j2'`;

/** @type {Case[]} */
const cases = [...packaging, ...building, ...languages, ...testing, ...needs];
const wanted = process.argv.slice(2);

for (const each of cases) {
  if (wanted.length === 0 || wanted.includes(each.name))
    fs.writeFileSync(path.join(output, `${each.name}.log`), run(each));
}
const labels = cases.map(({ name, expected: [stage, kind, causeText], missing, findingCount }) => ({
  name,
  stage,
  kind,
  causeText,
  missing,
  findingCount,
}));
fs.writeFileSync(
  path.join(output, "index.json"),
  `[\n${labels.map((label) => `  ${JSON.stringify(label)}`).join(",\n")}\n]\n`,
);

/** @param {Case} each */
function run(each) {
  const project = `${top}/SOURCES/hello-1`;
  const made = [project, `${top}/BUILD/hello-1`, `${top}/BUILDROOT/hello-1-1.x86_64`, "/builddir/hello"];
  for (const directory of made) fs.rmSync(directory, { recursive: true, force: true });
  writeAll(project, { README: "Hello\n", ...each.files });
  spawnSync("tar", ["czf", "hello-1.tar.gz", "hello-1"], { cwd: `${top}/SOURCES` });
  writeAll(`${top}/SOURCES`, each.sources ?? {});
  writeAll(`${top}/SPECS`, { "hello.spec": specOf(each) });

  const command = (each.command ?? "rpmbuild -ba hello.spec").replaceAll("rpmbuild", rpmbuild);
  const { stdout, status } = spawnSync("bash", ["-c", `exec 2>&1; ${command}`], {
    cwd: `${top}/SPECS`,
    encoding: "utf8",
    env: {
      PATH: `/usr/bin:/usr/sbin:${process.env.PATH}`,
      HOME: "/builddir/hello",
      RUSTUP_HOME: process.env.RUSTUP_HOME ?? `${process.env.HOME}/.rustup`,
      GOCACHE: "/var/tmp/go-cache",
      GOPROXY: "off",
    },
  });
  if (status === 0) throw new Error(`The case ${each.name} did not fail:\n${stdout}`);
  return stdout;
}

/** @param {Case} each */
function specOf({ preamble = "", prep = "%autosetup -p1", sections = "" }) {
  const tags = "Name: hello\nVersion: 1\nRelease: 1\nSummary: Hello\nLicense: MIT\nSource0: hello-1.tar.gz";
  return `${tags}\n${preamble}\n%description\nHello.\n%prep\n${prep}\n${sections}\n`;
}

/** @param {string} directory @param {Record<string, string>} files */
function writeAll(directory, files) {
  for (const [name, text] of Object.entries(files)) {
    const file = path.join(directory, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, text, { mode: text.startsWith("#!") ? 0o755 : 0o644 });
  }
}
