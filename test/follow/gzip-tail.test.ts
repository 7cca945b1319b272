import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { namingHeadBytes, tailBytes } from "../../src/follow/chunk.ts";
import { withGzipTail } from "../../src/follow/file/gzip-tail.ts";
import { fileSource } from "../../src/follow/file/source.ts";
import { systemClock } from "../../src/time/clock.ts";
import { scratchFile } from "../support/scratch.ts";

/** The offset and the text of each pass over a file. */
async function passesOver(content: Buffer) {
  const source = withGzipTail(fileSource([scratchFile("a.log", content)], systemClock));
  const tailOnly = { overBytes: 200_000, otherwise: "skip" } as const;
  const passes: { offset: number; text: string }[] = [];
  for await (const chunk of source.follow({ signal: new AbortController().signal, tailOnly }).chunks) {
    const pass = passes.at(-1);
    if (chunk.kind === "start") passes.push({ offset: chunk.offset, text: "" });
    else if (chunk.kind === "data" && pass) pass.text += chunk.bytes.toString();
    else break;
  }
  return passes;
}

const numbers = Array.from({ length: 100_000 }, (_, index) => `${index}\n`).join("");

test.each([10, 200_000, 200_001, numbers.length])("%i bytes give the same gzipped as plain", async (size) => {
  const text = numbers.slice(0, size);
  const ends = [
    { offset: 0, text: text.slice(0, namingHeadBytes) },
    { offset: size - tailBytes, text: text.slice(-tailBytes) },
  ];
  const expected = size > 200_000 ? ends : [{ offset: 0, text }];
  expect(await passesOver(gzipSync(text))).toEqual(expected);
  expect(await passesOver(Buffer.from(text))).toEqual(expected);
});
