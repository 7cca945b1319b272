import fc from "fast-check";
import { expect, test } from "vitest";
import { minNeedleBytes, Needles } from "../../src/text/needles.ts";

test("finds a needle at any offset, up to both ends of the bytes", () => {
  const needles = new Needles([["error:", "tag"]]);
  for (let offset = 0; offset < 30; offset++) {
    expect(needles.findIn(Buffer.from(`${"x".repeat(offset)}error:`))).toEqual([{ offset, tag: "tag" }]);
  }
});

test("looks only inside the buffer that it is given", () => {
  const whole = Buffer.from("an error: here");
  expect(new Needles([["error:", 0]]).findIn(whole.subarray(4))).toEqual([]);
  expect(new Needles([["error:", 0]]).findIn(whole.subarray(0, 8))).toEqual([]);
});

test("refuses a needle that it could miss", () => {
  expect(() => new Needles([["FAIL", 0]])).toThrow('"FAIL" is shorter than 6 bytes');
});

test("finds exactly what a plain search finds", () => {
  const unit = fc.constantFrom("a", "B");
  const words = fc.uniqueArray(fc.string({ unit, minLength: minNeedleBytes, maxLength: 9 }), { maxLength: 8 });
  const property = fc.property(words, fc.string({ unit, maxLength: 300, size: "max" }), (needles, text) => {
    const hits = new Needles(needles.map((needle) => [needle, needle])).findIn(Buffer.from(text));
    const plain = needles.flatMap((tag) =>
      [...text].flatMap((_, at) => (text.startsWith(tag, at) ? `${at}${tag}` : [])),
    );
    expect(hits.map(({ offset, tag }) => `${offset}${tag}`).sort()).toEqual(plain.sort());
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
