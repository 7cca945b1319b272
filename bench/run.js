// Usage: npm run bench [-- PART...]. See docs/performance.md for the method.
import { mkdtempSync, rmSync } from "node:fs";
import { cpus } from "node:os";
import { grid, largeJson, scaling, statusLine, triage } from "./project.js";
import { memory, speed } from "./reading.js";
import { idle, latency } from "./screen.js";
import { projectSoak, soak } from "./soak.js";
import { start } from "./starting.js";
import { viewing } from "./viewing.js";

const parts = {
  speed,
  memory,
  start,
  latency,
  idle,
  viewing,
  statusLine,
  triage,
  grid,
  scaling,
  largeJson,
  soak,
  projectSoak,
};
const wanted = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(parts);
if (!wanted.every((name) => Object.hasOwn(parts, name))) {
  console.error(`Choose among: ${Object.keys(parts).join(", ")}.`);
  process.exit(2);
}

console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0].model}\n`);
console.log("| work | measured | target | |\n|---|---|---|---|");
for (const name of wanted) {
  // Not /tmp, which may be memory: the largest log takes 3 GB.
  const directory = mkdtempSync(`${process.env.TMPDIR || "/var/tmp"}/copr-watch-bench-`);
  try {
    for (const { work, measured, target, isMet } of await parts[name](directory)) {
      console.log(`| ${work} | ${measured} | ${target} | ${isMet ? "met" : "**missed**"} |`);
      if (!isMet) process.exitCode = 1;
    }
  } finally {
    rmSync(directory, { recursive: true });
  }
}
