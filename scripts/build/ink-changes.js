// What the build changes in Ink. The component tests get the same changes, and one that no longer applies fails both.
// docs/internals/drawing.md has what they gain.
import { join } from "node:path";
import { root } from "./root.js";

const own = (name) => JSON.stringify(join(root, "src/ui/terminal/ink-text", name));

/** By module: each pattern, and what takes its place. */
const changes = {
  "ink/build/measure-text.js": [
    // Ink 6 caches every string that it measures or wraps and never evicts one, so a log that scrolls for days leaks.
    [/^ *cache\.set\(.*$/m, ""],
    [/'widest-line'/, own("width.ts")],
  ],
  "ink/build/render-node-to-output.js": [
    [/'widest-line'/, own("width.ts")],
    [/'\.\/wrap-text\.js'/, own("cut.ts")],
  ],
  "ink/build/dom.js": [[/'\.\/wrap-text\.js'/, own("cut.ts")]],
  "ink/build/ink.js": [[/'wrap-ansi'/, own("cut.ts")]],
  "ink/build/renderer.js": [[/'\.\/output\.js'/, own("output.ts")]],
  // They would bring a WebSocket library along, and cannot work without react-devtools-core.
  "ink/build/reconciler.js": [[/await import\('\.\/devtools\.js'\);/, ""]],
  // It would `fetch` its WebAssembly from a data URL, for which Node loads a whole HTTP client, and then wait its turn
  // behind the reading of a large log.
  "yoga-layout/dist/binaries/yoga-wasm-base64-esm.js": [
    [
      /ya\(\)\.then\(function\(f\)\{return WebAssembly\.instantiate\(f,d\)\}\)/,
      'Promise.resolve({instance:new WebAssembly.Instance(new WebAssembly.Module(Buffer.from(H.split(",")[1],"base64")),d)})',
    ],
  ],
};

export const inkModule = /[\\/]node_modules[\\/]((?:ink|ink-testing-library|yoga-layout)[\\/].*\.js)$/;

export function changeInk(path, source) {
  const module = inkModule.exec(path)[1].replaceAll("\\", "/");
  return (changes[module] ?? []).reduce((text, [pattern, replacement]) => {
    if (!pattern.test(text)) throw new Error(`${path} no longer holds ${pattern}: see scripts/build/ink-changes.js.`);
    return text.replace(pattern, () => replacement);
  }, source);
}
