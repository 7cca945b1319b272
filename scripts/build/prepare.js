// npm runs this after `npm ci`, before it packs, and when it installs from git.
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { root } from "./root.js";

// Standard output belongs to npm, which prints the tarball's name there.
const run = (program, ...args) => execFileSync(program, args, { cwd: root, stdio: ["ignore", 2, 2] });

if (!existsSync(join(root, "node_modules", "esbuild"))) {
  // npm hands its own flags down, and under --global it would again leave out the development dependencies.
  run("npm", "ci", "--global=false", "--prefix=.", "--include=dev", "--ignore-scripts", "--dry-run=false");
}
run(process.execPath, "scripts/build.js");
