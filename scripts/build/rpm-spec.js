import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./root.js";

/** rpmbuild needs the version before it has unpacked package.json, so it is written into the spec. */
export function writeRpmSpec(version) {
  const path = join(root, "packaging/copr-watch.spec");
  // An RPM's version has no dash, and a tilde sorts a pre-release before its release.
  const values = { Version: version.replace("-", "~"), "npm version": version };
  const template = readFileSync(`${path}.in`, "utf8");
  writeFileSync(
    path,
    template.replace(/\{\{(.+?)\}\}/g, (_, name) => values[name]),
  );
}
