import { dirname, resolve } from "node:path";
import { build } from "esbuild";

/**
 * esbuild makes a chunk for each set of entry points that share a file, which scatters what every start needs over
 * many small files. With this plugin each `import()` also imports all that the entry point does. That is loaded by then
 * anyway, and so stays together in one chunk.
 */
export async function oneCoreChunk(entryPoint) {
  const { metafile } = await build({
    entryPoints: [entryPoint],
    write: false,
    metafile: true,
    format: "esm",
  });
  const core = Object.values(metafile.outputs)
    .flatMap(({ imports }) => imports)
    .filter(({ path, kind }) => kind === "import-statement" && path.startsWith("."))
    .map(({ path }) => `import ${JSON.stringify(resolve(dirname(entryPoint), path))};`);

  return {
    name: "one-core-chunk",
    setup(bundler) {
      bundler.onResolve({ filter: /^\./ }, ({ path, kind, resolveDir }) =>
        kind === "dynamic-import" ? { path: resolve(resolveDir, path), namespace: "lazy" } : null,
      );
      bundler.onLoad({ filter: /./, namespace: "lazy" }, ({ path }) => ({
        contents: [...core, `export * from ${JSON.stringify(path)};`].join("\n"),
        resolveDir: dirname(path),
      }));
    },
  };
}
