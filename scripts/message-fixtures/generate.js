// Regenerates fixtures/messages by making real tools fail. That folder's README.md says which tools it needs.
//
//   node scripts/message-fixtures/generate.js PREFIX [TOPIC or TOPIC/CASE...]
//
// A file in cases/ is a topic. Its lines before the first case are shell functions for all of its cases. `## COMMAND`
// prints the version of the tool for the cases below it, and `# NAME` opens a case.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";

const [prefix, ...wanted] = process.argv.slice(2);
if (prefix === undefined) throw new Error("Give the prefix in which the current tools are installed.");

const cases = path.join(import.meta.dirname, "cases");
const output = path.join(import.meta.dirname, "../../fixtures/messages");
const home = path.join(os.tmpdir(), "message-fixtures");
const scratch = `${home}/build/BUILD/hello-1`;
// The cases run with another HOME, in which rustup would find no toolchain.
const rustupHome = process.env.RUSTUP_HOME ?? path.join(os.homedir(), ".rustup");
const keptHead = 24;
const keptTail = 16;
const maxLineLength = 600;
const keptEnd = 100;

const helpers = `
put() { mkdir -p "$(dirname "$1")"; local file=$1; shift; printf '%s\\n' "$@" > "$file"; }
quiet() { "$@" > /dev/null 2>&1; }
`;

for (const file of fs.readdirSync(cases)) {
  const topic = path.basename(file, ".sh");
  const isWanted = (name) => wanted.length === 0 || wanted.includes(topic) || wanted.includes(`${topic}/${name}`);
  const target = path.join(output, `${topic}.txt`);
  const earlier = fs.existsSync(target) ? fs.readFileSync(target, "utf8").split(/^(?==== case )/m) : [];
  const [functions, ...tools] = fs.readFileSync(path.join(cases, file), "utf8").split(/^## /m);
  const records = tools.flatMap((tool) => {
    const [versionCommand, ...scripts] = tool.split(/^# /m);
    let version;
    return scripts.map((text) => {
      const [name, ...script] = text.split("\n");
      if (!isWanted(name)) return earlier.find((record) => record.startsWith(`=== case ${name}:`)) ?? "";
      version ??= run(versionCommand)[0];
      return [`=== case ${name}: ${version}`, ...trimmed(run(functions + script.join("\n"))), ""].join("\n");
    });
  });
  fs.writeFileSync(target, records.join(""));
}
fs.rmSync(home, { recursive: true, force: true });

/** The script goes by the name that rpmbuild would give it, since the shell's messages show that. */
function run(script) {
  fs.rmSync(`${home}/build`, { recursive: true, force: true });
  fs.mkdirSync(scratch, { recursive: true });
  const { stdout } = spawnSync("bash", ["-c", `exec 2>&1${helpers}${script}`, "/var/tmp/rpm-tmp.Ab12Cd"], {
    cwd: scratch,
    env: {
      PATH: `${prefix}/bin:${process.env.PATH}`,
      PREFIX: prefix,
      HOME: home,
      TMPDIR: home,
      RUSTUP_HOME: rustupHome,
      LC_ALL: "C.UTF-8",
    },
    stdio: ["ignore", "pipe", "ignore"],
    encoding: "utf8",
    timeout: 90_000,
  });
  return stdout
    .replaceAll(home, "/builddir")
    .replace(new RegExp(`${rustupHome}/toolchains/[^/]+`, "g"), "/usr")
    .replace(new RegExp(`${prefix}\\S*/x86_64-conda-linux-gnu[/-](?:bin/)?(?=ld\\b)`, "g"), "/usr/bin/")
    .replaceAll(prefix, "/usr")
    .split("\n")
    .map((line) => shortened(line.trimEnd()))
    .filter((line) => line !== "");
}

function trimmed(lines) {
  return lines.length <= keptHead + keptTail ? lines : [...lines.slice(0, keptHead), "…", ...lines.slice(-keptTail)];
}

/** The end of a long line is kept, since cargo names the signal there. */
function shortened(line) {
  return line.length <= maxLineLength ? line : `${line.slice(0, maxLineLength - keptEnd)}…${line.slice(-keptEnd)}`;
}
