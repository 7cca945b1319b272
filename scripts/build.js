// Makes dist/: the bundle, its licences, the man page, the completions and the JSON Schema. Also the RPM's spec.
import { bundle } from "./build/bundle.js";
import { bashCompletion } from "./build/completions/bash.js";
import { fishCompletion } from "./build/completions/fish.js";
import { zshCompletion } from "./build/completions/zsh.js";
import { loadDefinition } from "./build/definition.js";
import { bundledPackages, formatLicences, formatPackageList } from "./build/licences.js";
import { manPage } from "./build/man-page.js";
import { root } from "./build/root.js";
import { writeRpmSpec } from "./build/rpm-spec.js";
import { jsonSchema } from "./build/schema.js";
import { writeDist } from "./build/write-dist.js";

const [{ scripts, sources }, definition, schema] = await Promise.all([bundle(), loadDefinition(), jsonSchema()]);
const packages = bundledPackages(sources, root);

const files = {
  "THIRD-PARTY-LICENSES.txt": formatLicences(packages),
  "bundled-packages.txt": formatPackageList(packages),
  "man/copr-watch.1": manPage(definition),
  "completions/copr-watch.bash": bashCompletion(definition),
  "completions/_copr-watch": zshCompletion(definition),
  "completions/copr-watch.fish": fishCompletion(definition),
  "snapshot.schema.json": schema,
  ...scripts,
};
writeDist(files);
writeRpmSpec(definition.version);
