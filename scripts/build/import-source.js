import { build } from "esbuild";
import { root } from "./root.js";

/** A `data:` module has no directory from which to look for packages, so they are given by their full URLs. */
const packagesByUrl = {
  name: "packages-by-url",
  setup(bundler) {
    bundler.onResolve({ filter: /^[^./]/ }, ({ path }) => ({ path: import.meta.resolve(path), external: true }));
  },
};

/** Imports a TypeScript module of the project, which Node 20 cannot do by itself. */
export async function importSource(path) {
  const { outputFiles } = await build({
    absWorkingDir: root,
    entryPoints: [`./${path}`],
    write: false,
    bundle: true,
    platform: "node",
    format: "esm",
    plugins: [packagesByUrl],
  });
  return import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
}
