import headless from "@xterm/headless";
import fc from "fast-check";
import { expect, test } from "vitest";
import { diffFrames } from "../../src/ui/terminal/row-diff.ts";

const columns = 24;
const rows = 8;

/** Every cell of a real terminal emulator, with its style, after these frames. */
async function cellsAfter(frames: string[][]) {
  const terminal = new headless.Terminal({ cols: columns, rows, allowProposedApi: true });
  const output = frames.map((frame, index) => diffFrames(frames[index - 1] ?? [], frame)).join("");
  await new Promise<void>((resolve) => terminal.write(`\x1b[?7l${output}`, resolve));
  return Array.from({ length: rows }, (_, row) =>
    Array.from({ length: columns }, (_, column) => {
      const cell = terminal.buffer.active.getLine(row)?.getCell(column);
      return `${cell?.getChars() || " "} ${cell?.getFgColor()} ${cell?.isBold()} ${cell?.isInverse()} ${cell?.isUnderline()}`;
    }),
  );
}

const text = fc.string({ unit: fc.constantFrom("a", "b", " ", "構", "e\u0301"), maxLength: 2 });
const styled = (content: fc.Arbitrary<string>, ...styles: string[][]) =>
  fc
    .array(fc.tuple(fc.constantFrom(["", ""], ...styles), content), { maxLength: 2 })
    .map((spans) => spans.map(([[open, close], inner]) => open + inner + close).join(""));
// The emulator underlines a link.
const link = ["\x1b]8;;https://example.org/\x07", "\x1b]8;;\x07"];
const row = styled(styled(text, ["\x1b[31m", "\x1b[39m"], ["\x1b[1m", "\x1b[22m"]), ["\x1b[7m", "\x1b[27m"], link);

test("after any run of frames, the terminal shows what the last one alone would", async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(fc.array(row, { maxLength: 3 }), { minLength: 2 }), async (frames) => {
      expect(await cellsAfter(frames)).toEqual(await cellsAfter(frames.slice(-1)));
    }),
    { seed: 7, numRuns: 100 },
  );
});

test("so it does where rows have moved up or down, between others that stay or change", async () => {
  let scrolls = 0;
  const frame = fc.record({
    head: fc.array(row, { maxLength: 2 }),
    top: fc.nat(6),
    foot: fc.array(row, { maxLength: 1 }),
  });
  await fc.assert(
    fc.asyncProperty(fc.array(row, { minLength: 9 }), fc.array(frame, { minLength: 2 }), async (texts, windows) => {
      const lines = texts.map((line, index) => (index === 4 ? "" : `${String(index % 7).repeat(8)}${line}`));
      const frames = windows.map(({ head, top, foot }) => [...head, ...lines.slice(top, top + 5), ...foot]);
      if (diffFrames(frames.at(-2) ?? [], frames.at(-1) ?? []).includes("\x1b[r")) scrolls++;
      expect(await cellsAfter(frames)).toEqual(await cellsAfter(frames.slice(-1)));
    }),
    { seed: 7, numRuns: 100 },
  );
  expect(scrolls).toBeGreaterThan(25);
});

test.each([1, -1])("scrolling by %i sends one line", (step) => {
  const line = (number: number) => String.fromCharCode(65 + number).repeat(200);
  const frame = (top: number) => ["title", ...Array.from({ length: 48 }, (_, row) => line(top + row)), "keys"];
  expect(diffFrames(frame(5), frame(5 + step)).length).toBeLessThan(240);
});

test("a clock's tick sends its digit, and an unchanged frame nothing", () => {
  expect(diffFrames(["title", "12m04s of 57m"], ["title", "12m05s of 57m"])).toBe("\x1b[2;5H5\x1b[m");
  expect(diffFrames(["title"], ["title"])).toBe("");
});
