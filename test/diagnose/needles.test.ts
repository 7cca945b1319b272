import fc from "fast-check";
import { expect, test } from "vitest";
import { echoes } from "../../src/diagnose/signatures/echoes.ts";
import { streamedSignatures } from "../../src/diagnose/signatures/table.ts";
import { fixtures } from "../parse/builder/helpers.ts";

const rows = [...streamedSignatures, ...echoes];
const realLines = [...new Set(fixtures.flatMap(({ log }) => log.split("\n")))];

/** The pattern without what fast-check cannot generate from. It accepts more, so the pattern itself sifts the lines. */
function loosened({ source }: RegExp): RegExp {
  const group = String.raw`(?:\\.|\[(?:\\.|[^\]])*\]|[^()\\[])`;
  const lookaround = new RegExp(String.raw`\(\?<?[=!](?:${group}|\((?:${group}|\(${group}*\))*\))*\)`, "g");
  return new RegExp(
    source
      .replace(lookaround, "")
      .replace(/\(\?<\w+>/g, "(")
      .replaceAll(String.raw`\b`, ""),
  );
}

test.each(rows)("a scan for the needles of $sample finds what one without needles finds", ({ pattern, needle }) => {
  const made = fc.sample(fc.stringMatching(loosened(pattern), { size: "xsmall" }), { numRuns: 100, seed: 1 });
  const accepted = [...made, ...realLines].filter((line) => pattern.test(line));
  expect(accepted.filter((line) => ![needle].flat().some((text) => line.includes(text)))).toEqual([]);
});
