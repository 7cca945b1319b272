import headless from "@xterm/headless";
import fc from "fast-check";
import { expect, test } from "vitest";
import { diffFrames } from "../../src/ui/terminal/row-diff.ts";

const columns = 12;

/** Every cell of a real terminal emulator, with its style, after these frames. */
async function cellsAfter(frames: string[][]) {
  const terminal = new headless.Terminal({ cols: columns, rows: 3, allowProposedApi: true });
  const output = frames.map((frame, index) => diffFrames(frames[index - 1] ?? [], frame)).join("");
  await new Promise<void>((resolve) => terminal.write(`\x1b[?7l${output}`, resolve));
  return [0, 1, 2].map((row) =>
    Array.from({ length: columns }, (_, column) => {
      const cell = terminal.buffer.active.getLine(row)?.getCell(column);
      return `${cell?.getChars() || " "} ${cell?.getFgColor()} ${cell?.isBold()}`;
    }),
  );
}

const text = fc.string({ unit: fc.constantFrom("a", "b", " ", "構", "e\u0301"), maxLength: 2 });
const styled = fc.tuple(fc.constantFrom(["", ""], ["\x1b[31m", "\x1b[39m"], ["\x1b[1m", "\x1b[22m"]), text);
const row = fc
  .array(styled, { maxLength: 3 })
  .map((spans) => spans.map(([[open, close], content]) => open + content + close).join(""));

test("after any run of frames, the terminal shows what the last one alone would", async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(fc.array(row, { maxLength: 3 }), { minLength: 2 }), async (frames) => {
      expect(await cellsAfter(frames)).toEqual(await cellsAfter(frames.slice(-1)));
    }),
    { seed: 7, numRuns: 200 },
  );
});

test("a clock's tick sends its digit, and an unchanged frame nothing", () => {
  expect(diffFrames(["title", "12m04s of 57m"], ["title", "12m05s of 57m"])).toBe("\x1b[2;5H5\x1b[m");
  expect(diffFrames(["title"], ["title"])).toBe("");
});
