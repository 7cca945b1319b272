import { dirname, join, relative } from "node:path";
import { build } from "esbuild";
import { root } from "./root.js";

/**
 * esbuild makes a chunk for each set of entry points that share a file, which scatters what every start needs over
 * many small files. With this plugin each `import()` also imports all that the entry point does. That is loaded by then
 * anyway, and so stays together in one chunk.
 */
export async function oneCoreChunk(entryPoint) {
  const { metafile } = await build({
    absWorkingDir: root,
    entryPoints: [entryPoint],
    format: "esm",
    write: false,
    metafile: true,
  });
  const core = Object.values(metafile.outputs)
    .flatMap(({ imports }) => imports)
    .filter(({ path, kind }) => kind === "import-statement" && path.startsWith("."))
    .map(({ path }) => `import "./${join(dirname(entryPoint), path)}";`);

  return {
    name: "one-core-chunk",
    setup(bundler) {
      // The path goes into the chunk's name as a hash, so it must not depend on where the checkout is.
      bundler.onResolve({ filter: /^\./ }, ({ path, kind, resolveDir }) =>
        kind === "dynamic-import" ? { path: relative(root, join(resolveDir, path)), namespace: "lazy" } : null,
      );
      bundler.onLoad({ filter: /./, namespace: "lazy" }, ({ path }) => ({
        contents: [...core, `export * from "./${path}";`].join("\n"),
        resolveDir: root,
      }));
    },
  };
}
