import { readFile } from "node:fs/promises";
import { basename } from "node:path";
import { build } from "esbuild";
import { changeInk, inkModule } from "./ink-changes.js";
import { oneCoreChunk } from "./one-core-chunk.js";
import { root } from "./root.js";

const entryPoint = "src/cli/main.ts";

/** The command's JavaScript by file name, and the source files that went into it. Each `import()` starts a chunk. */
export async function bundle() {
  const { outputFiles, metafile } = await build({
    absWorkingDir: root,
    entryPoints: [entryPoint],
    outdir: "dist",
    write: false,
    metafile: true,
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    target: "node20.19",
    minify: true,
    logLevel: "warning",
    jsx: "automatic",
    // React's development build keeps performance entries for every render.
    define: { "process.env.NODE_ENV": '"production"' },
    banner: {
      js: 'import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);',
    },
    plugins: [await oneCoreChunk(entryPoint), inkChanges],
  });
  return {
    scripts: Object.fromEntries(outputFiles.map(({ path, text }) => [basename(path), text])),
    sources: Object.values(metafile.outputs).flatMap(({ inputs }) => Object.keys(inputs)),
  };
}

const inkChanges = {
  name: "ink-changes",
  setup(bundler) {
    bundler.onLoad({ filter: inkModule }, async ({ path }) => ({
      contents: changeInk(path, await readFile(path, "utf8")),
    }));
  },
};
