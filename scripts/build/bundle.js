import { readFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { build } from "esbuild";
import { root } from "./root.js";

/** What most runs never need, by the name that the source imports. Each becomes an ES module of its own. */
const lazyModules = {
  "../ui/screen.tsx": { out: "screen", in: "src/ui/screen.tsx" },
  "./transport.ts": { out: "transport", in: "src/net/transport.ts" },
  chokidar: { out: "chokidar", in: "chokidar" },
  picomatch: { out: "picomatch", in: "picomatch" },
};

const shared = {
  absWorkingDir: root,
  outdir: "dist",
  write: false,
  metafile: true,
  bundle: true,
  platform: "node",
  target: "node20.19",
  minify: true,
  logLevel: "warning",
};

/** The command's JavaScript by file name, and the source files that went into it. */
export async function bundle() {
  const [lazy, core] = await Promise.all([bundleLazyModules(), bundleCore()]);
  const scripts = Object.fromEntries(lazy.outputFiles.map(({ path, text }) => [basename(path), text]));
  // A script that V8 loads from its code cache cannot `import()`, so the launcher lends it `__load`.
  scripts["main.cjs"] = core.outputFiles[0].text.replaceAll(/\bimport\((?="(?:node:|\.\/))/g, "__load(");
  const outputs = [lazy, core].flatMap(({ metafile }) => Object.values(metafile.outputs));
  return { scripts, sources: outputs.flatMap(({ inputs }) => Object.keys(inputs)) };
}

/** CommonJS, because Node 20 can cache compiled code only for a classic script. See `bin/copr-watch.js`. */
function bundleCore() {
  const leaveOutLazyModules = {
    name: "lazy-modules",
    setup(bundler) {
      bundler.onResolve({ filter: /./ }, ({ path, kind }) =>
        kind === "dynamic-import" && path in lazyModules
          ? { path: `./${lazyModules[path].out}.js`, external: true }
          : null,
      );
    },
  };
  return build({
    ...shared,
    entryPoints: ["src/cli/main.ts"],
    format: "cjs",
    define: { "import.meta.dirname": "__dirname" },
    plugins: [leaveOutLazyModules],
  });
}

function bundleLazyModules() {
  return build({
    ...shared,
    entryPoints: Object.values(lazyModules),
    format: "esm",
    jsx: "automatic",
    // React's development build keeps performance entries for every render.
    define: { "process.env.NODE_ENV": '"production"' },
    banner: {
      js: 'import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);',
    },
    alias: { "string-width": "./src/ui/ink-text/width.ts" },
    plugins: [
      replaceInkOutput,
      // Ink 6 caches every string that it measures or wraps and never evicts one, so a log that scrolls for days leaks.
      removeFromInk("caches", /(?:measure|wrap)-text/, /^ *cache(?:\.set\(|\[cacheKey\] =).*$/m),
      // They would bring a WebSocket library along, and cannot work without react-devtools-core.
      removeFromInk("devtools", /reconciler/, /await import\('\.\/devtools\.js'\);/),
    ],
  });
}

const replaceInkOutput = {
  name: "ink-output",
  setup(bundler) {
    bundler.onResolve({ filter: /^\.\/output\.js$/ }, ({ importer }) =>
      /[\\/]ink[\\/]build[\\/]/.test(importer) ? { path: join(root, "src/ui/ink-text/output.ts") } : null,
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
