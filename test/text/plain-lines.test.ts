import fc from "fast-check";
import { expect, test } from "vitest";
import { type LogLine, toLogLine } from "../../src/text/log-line.ts";
import { PlainLines } from "../../src/text/plain-lines.ts";
import { skipPrefixes } from "../../src/text/prefixes.ts";

function plainLinesOf(lines: readonly string[]): (LogLine | null)[] {
  const block = Buffer.from(lines.map((line) => `${line}\n`).join(""));
  const text = block.toString("latin1");
  const plainLines = new PlainLines(block);
  let end = -1;
  return lines.map((_, index) => {
    const start = end + 1;
    end = text.indexOf("\n", start);
    return plainLines.at(index + 1, start, skipPrefixes(text, start), end);
  });
}

test("makes every line of a long script", () => {
  const lines = Array.from({ length: 500 }, (_, index) => `DEBUG: + touch file${index}`);
  expect(plainLinesOf(lines)).toEqual(lines.map((line, index) => toLogLine(index + 1, line)));
});

test("makes a line as it would be decoded and cleaned, or not at all", () => {
  const prefix = fc.constantFrom("", "DEBUG: ", "[  12s] ");
  const word = fc.constantFrom("make", " ", "\t", "\r", "é", "\x7f", "x".repeat(1500));
  const line = fc.tuple(prefix, fc.array(word, { maxLength: 5 })).map(([head, words]) => `${head}+ ${words.join("")}`);
  const property = fc.property(fc.array(line, { maxLength: 20 }), (lines) => {
    const cleaned = lines.map((text, index) => toLogLine(index + 1, text));
    expect(plainLinesOf(lines).map((plain, index) => plain ?? cleaned[index])).toEqual(cleaned);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test("takes only printable ASCII, wherever in the line another byte stands", () => {
  const printable = Array.from({ length: 0x7f - 0x20 }, (_, index) => 0x20 + index);
  for (let at = 0; at < 10; at++) {
    const isTaken = (byte: number) =>
      new PlainLines(Buffer.from("+ make test\n").fill(byte, at, at + 1)).at(1, 0, 0, 11);
    expect(Array.from({ length: 256 }, (_, byte) => byte).filter(isTaken)).toEqual(printable);
  }
});
