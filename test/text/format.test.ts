import fc from "fast-check";
import { expect, test } from "vitest";
import { toAscii } from "../../src/text/ascii.ts";
import { formatDuration, formatRoughly, parseDuration } from "../../src/text/duration.ts";
import { fitLine, lineWidth, span } from "../../src/text/styled.ts";
import { expandTabs, truncateMiddle, widthOf, wrapWords } from "../../src/text/width.ts";
import { shellWord } from "../../src/text/words.ts";

test.each([
  [-3, "0s"],
  [59.6, "1m"],
  [1274, "21m14s"],
  [3420, "57m"],
  [3725, "1h02m"],
  [108_000, "30h"],
  [273_600, "3d04h"],
])("%d seconds read %s", (seconds, text) => {
  expect(formatDuration(seconds)).toBe(text);
});

test("a rough duration never rounds up to time that has not passed", () => {
  expect(formatRoughly(119)).toBe("1m");
});

test.each([
  ["90", 90],
  ["0.5", 0.5],
  ["30m", 1800],
  ["1h30m", 5400],
  ["", null],
  ["-1", null],
  ["2 weeks", null],
])("the duration %j is %j seconds", (text, seconds) => {
  expect(parseDuration(text)).toBe(seconds);
});

test("wide characters take two columns, and combining marks none", () => {
  expect([widthOf("構築"), widthOf("e\u0301")]).toEqual([4, 1]);
  expect(expandTabs("構\tx")).toBe("構      x");
  expect(expandTabs("ab\t\t\tc\td", 3)).toBe(`ab${" ".repeat(19)}c${" ".repeat(7)}d`);
});

test("a shortened chroot keeps its architecture", () => {
  expect(truncateMiddle("centos-stream+epel-next-9-aarch64", 16)).toBe("cento…-9-aarch64");
});

test("fitted, wrapped and ASCII text keep within their columns", () => {
  const text = fc.string({ unit: fc.constantFrom("a", " ", "構", "✓", "e\u0301") });
  fc.assert(
    fc.property(fc.array(text), fc.integer({ min: 2, max: 20 }), (texts, columns) => {
      expect(
        lineWidth(
          fitLine(
            texts.map((part) => span(part)),
            columns,
          ),
        ),
      ).toBeLessThanOrEqual(columns);
      for (const row of wrapWords(texts.join(" "), columns)) expect(widthOf(row)).toBeLessThanOrEqual(columns);
      expect(toAscii(texts.join(""))).toHaveLength(widthOf(texts.join("")));
    }),
    { seed: 3, numRuns: 200 },
  );
});

test("a word with shell syntax is quoted", () => {
  expect(shellWord("it's $(x)")).toBe(String.raw`'it'\''s $(x)'`);
});
