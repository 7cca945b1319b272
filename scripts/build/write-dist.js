import { spawnSync } from "node:child_process";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { root } from "./root.js";

const dist = join(root, "dist");

/** Starts afresh: V8 tells a stale code cache only by the length of its script. */
export function writeDist(files) {
  rmSync(dist, { recursive: true, force: true });
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(dist, name)), { recursive: true });
    writeFileSync(join(dist, name), content);
  }
}

/** The cache holds the functions that these runs call. The second run starts from the cache of the first. */
export function writeCodeCache() {
  const logs = ["fixtures/demo/single", "fixtures/demo/matrix/fedora-43-i386/builder-live.log"];
  for (const format of ["line", "json"]) {
    const args = ["scripts/build/warm-up.cjs", "--once", "--format", format, ...logs];
    const { stdout, stderr } = spawnSync(process.execPath, args, { cwd: root, encoding: "utf8" });
    if (!stdout.includes("tilepress")) throw new Error(`The bundle does not run: ${stderr}`);
  }
}
