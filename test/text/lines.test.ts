import fc from "fast-check";
import { expect, test } from "vitest";
import { Utf8Recoder } from "../../src/text/encoding.ts";
import { LineBlocks, linesOf, maxLineBytes } from "../../src/text/line-blocks.ts";
import { cleanLine, oneLine } from "../../src/text/sanitize.ts";

function split(chunks: Buffer[], midLine = false) {
  const lines: string[] = [];
  const blocks = new LineBlocks((block) => lines.push(...linesOf(block)), midLine);
  for (const chunk of chunks) blocks.push(chunk);
  blocks.flush();
  return lines;
}

const bytewise = (bytes: Buffer) => [...bytes].map((byte) => Buffer.of(byte));

test("lines survive chunks that end inside a character", () => {
  expect(split(bytewise(Buffer.from("‘é’\n\nlast")))).toEqual(["‘é’", "", "last"]);
});

test("an overlong line is cut at the limit, wherever the chunks end", () => {
  const log = Buffer.from(`first\n${"x".repeat(3 * maxLineBytes)}\nlast\n`);
  fc.assert(
    fc.property(fc.nat(log.length), (cut) => {
      const lengths = split([log.subarray(0, cut), log.subarray(cut)]).map((line) => line.length);
      expect(lengths).toEqual([5, maxLineBytes, 4]);
    }),
    { seed: 1, numRuns: 30 },
  );
});

test("a log joined in mid-line starts at its next line", () => {
  expect(split([Buffer.from("lf a line\nwhole\n")], true)).toEqual(["whole"]);
});

test.each([
  ["little-endian with a mark", Buffer.from("\ufeffTask: ‘x’\n", "utf16le")],
  ["big-endian with a mark", Buffer.from("\ufeffTask: ‘x’\n", "utf16le").swap16()],
])("UTF-16 %s becomes UTF-8", (_, bytes) => {
  const recoder = new Utf8Recoder();
  expect(Buffer.concat(bytewise(bytes).map((byte) => recoder.push(byte))).toString()).toBe("Task: ‘x’\n");
});

test.each([
  ["bare carriage returns", Buffer.from("one\rtwo\rthree\rfour\rfive\rsix\rseven")],
  ["UTF-16 without a mark", Buffer.from("Task: x\n", "utf16le")],
])("nothing is guessed from %s", (_, bytes) => {
  const recoder = new Utf8Recoder();
  expect(Buffer.concat(bytewise(bytes).map((byte) => recoder.push(byte)))).toEqual(bytes);
});

test.each([
  ["\x1b[01;31m\x1b[Kerror:\x1b[m x", "error: x"],
  ["\x1b]0;title\x07text\x1b(B", "text"],
  ["10%\r50%\r100%\r", "100%"],
  ["a\u202eb\x9b2Jc\0\tz  ", "ab2Jc\tz"],
])("%j is shown as %j", (line, shown) => {
  expect(cleanLine(line)).toBe(shown);
});

test("no mix of escape fragments leaves anything that a terminal acts on", () => {
  const fragment = fc.constantFrom("\x1b", "[", "]", "P", "\\", "\x07", "\x9b", "2J", ";", "\r", "\b", "\u2066", "a");
  fc.assert(
    fc.property(fc.array(fragment), (fragments) => {
      const text = fragments.join("");
      expect(cleanLine(text) + oneLine(text)).toMatch(/^[ -~]*$/);
    }),
    { seed: 2, numRuns: 500 },
  );
});
