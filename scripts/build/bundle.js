import { readFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { build } from "esbuild";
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
    alias: { "string-width": "./src/ui/terminal/ink-text/width.ts" },
    plugins: [
      await oneCoreChunk(entryPoint),
      replaceInkOutput,
      // Ink 6 caches every string that it measures or wraps and never evicts one, so a log that scrolls for days leaks.
      removeFromInk("caches", /(?:measure|wrap)-text/, /^ *cache(?:\.set\(|\[cacheKey\] =).*$/m),
      // They would bring a WebSocket library along, and cannot work without react-devtools-core.
      removeFromInk("devtools", /reconciler/, /await import\('\.\/devtools\.js'\);/),
    ],
  });
  return {
    scripts: Object.fromEntries(outputFiles.map(({ path, text }) => [basename(path), text])),
    sources: Object.values(metafile.outputs).flatMap(({ inputs }) => Object.keys(inputs)),
  };
}

const replaceInkOutput = {
  name: "ink-output",
  setup(bundler) {
    bundler.onResolve({ filter: /^\.\/output\.js$/ }, ({ importer }) =>
      /[\\/]ink[\\/]build[\\/]/.test(importer) ? { path: join(root, "src/ui/terminal/ink-text/output.ts") } : null,
    );
  },
};

function removeFromInk(feature, modules, statement) {
  const filter = new RegExp(String.raw`[\\/]ink[\\/]build[\\/]${modules.source}\.js$`);
  return {
    name: `without-ink-${feature}`,
    setup(bundler) {
      bundler.onLoad({ filter }, async ({ path }) => {
        const source = await readFile(path, "utf8");
        const contents = source.replace(statement, "");
        if (contents === source) throw new Error(`${path} has changed: check how this Ink handles its ${feature}.`);
        return { contents };
      });
    },
  };
}
