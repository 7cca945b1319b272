// What the build changes in Ink. The component tests get the same changes, and one that no longer applies fails both.
import { join } from "node:path";
import { root } from "./root.js";

const own = (name) => JSON.stringify(join(root, "src/ui/terminal/ink-text", name));

/** By the name of Ink's module: each pattern, and what takes its place. */
const changes = {
  // Ink 6 caches every string that it measures and never evicts one, so a log that scrolls for days leaks.
  "measure-text": [
    [/^ *cache\.set\(.*$/m, ""],
    [/'widest-line'/, own("width.ts")],
  ],
  "render-node-to-output": [[/'widest-line'/, own("width.ts")]],
  // The same leak.
  "wrap-text": [[/^ *cache\[cacheKey\] =.*$/m, ""]],
  renderer: [[/'\.\/output\.js'/, own("output.ts")]],
  // They would bring a WebSocket library along, and cannot work without react-devtools-core.
  reconciler: [[/await import\('\.\/devtools\.js'\);/, ""]],
};

export const inkModule = /[\\/]ink[\\/]build[\\/](?:\w+[\\/])?([\w-]+)\.js$/;

export function changeInk(path, source) {
  return (changes[inkModule.exec(path)[1]] ?? []).reduce((text, [pattern, replacement]) => {
    if (!pattern.test(text)) throw new Error(`${path} no longer holds ${pattern}: see scripts/build/ink-changes.js.`);
    return text.replace(pattern, () => replacement);
  }, source);
}
