import { readFile, rm } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const root = fileURLToPath(new URL("..", import.meta.url));

/** Ink 6 caches every string that it measures or wraps and never evicts one, so a log that scrolls for days leaks. */
const withoutInkCaches = {
  name: "without-ink-caches",
  setup(bundler) {
    bundler.onLoad({ filter: /ink[\\/]build[\\/](?:measure|wrap)-text\.js$/ }, async ({ path }) => {
      const source = await readFile(path, "utf8");
      const contents = source.replace(/^ *cache(?:\.set\(|\[cacheKey\] =).*$/m, "");
      if (contents === source) throw new Error(`${path} has changed: check how this Ink caches text.`);
      return { contents };
    });
  },
};

await rm(`${root}dist`, { recursive: true, force: true });
await build({
  absWorkingDir: root,
  entryPoints: ["src/cli/main.ts"],
  outdir: "dist",
  bundle: true,
  platform: "node",
  target: "node20.19",
  format: "esm",
  // Ink, got and chokidar each get a chunk that loads only when it is needed.
  splitting: true,
  minify: true,
  jsx: "automatic",
  external: ["react-devtools-core"],
  // React's development build keeps performance entries for every render.
  define: { "process.env.NODE_ENV": '"production"' },
  banner: { js: 'import{createRequire as __require}from"node:module";const require=__require(import.meta.url);' },
  plugins: [withoutInkCaches],
  logLevel: "warning",
});
