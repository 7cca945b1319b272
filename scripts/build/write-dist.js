import { mkdirSync, readdirSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { root } from "./root.js";

const dist = join(root, "dist");

/** Replaces each file in one step and in the order given, so the command can be run during a build. */
export function writeDist(files) {
  for (const [name, content] of Object.entries(files)) {
    const path = join(dist, name);
    const draft = `${path}.${process.pid}.tmp`;
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(draft, content);
    renameSync(draft, path);
  }
}

/** Removes what earlier builds left, unless it was written within the grace period. */
export function pruneDist(files, graceMs) {
  for (const name of readdirSync(dist, { recursive: true })) {
    if (name in files) continue;
    const path = join(dist, name);
    const stats = statSync(path, { throwIfNoEntry: false });
    if (stats?.isFile() && Date.now() - stats.mtimeMs >= graceMs) rmSync(path, { force: true });
  }
}
