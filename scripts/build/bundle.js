import { readFile } from "node:fs/promises";
import { basename } from "node:path";
import { build } from "esbuild";
import { root } from "./root.js";

/** The command's JavaScript by file name, with the entry last, and the source files that went into it. */
export async function bundle() {
  const { outputFiles, metafile } = await build({
    absWorkingDir: root,
    entryPoints: ["src/cli/main.ts"],
    outdir: "dist",
    write: false,
    metafile: true,
    bundle: true,
    platform: "node",
    target: "node20.19",
    format: "esm",
    // Ink, got and chokidar each get a chunk that loads only when it is needed.
    splitting: true,
    minify: true,
    jsx: "automatic",
    // React's development build keeps performance entries for every render.
    define: { "process.env.NODE_ENV": '"production"' },
    banner: { js: 'import{createRequire as __require}from"node:module";const require=__require(import.meta.url);' },
    plugins: [
      // Ink 6 caches every string that it measures or wraps and never evicts one, so a log that scrolls for days leaks.
      removeFromInk("caches", /(?:measure|wrap)-text/, /^ *cache(?:\.set\(|\[cacheKey\] =).*$/m),
      // They would bring a WebSocket library along, and cannot work without react-devtools-core.
      removeFromInk("devtools", /reconciler/, /await import\('\.\/devtools\.js'\);/),
    ],
    logLevel: "warning",
  });
  const { "main.js": main, ...chunks } = Object.fromEntries(
    outputFiles.map(({ path, text }) => [basename(path), text]),
  );
  const sources = Object.values(metafile.outputs).flatMap(({ inputs }) => Object.keys(inputs));
  return { scripts: { ...chunks, "main.js": main }, sources };
}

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
