import { randomBytes } from "node:crypto";
import { open } from "node:fs/promises";
import { expect, onTestFinished, test } from "vitest";
import { readFrom } from "../../src/follow/file/reading.ts";
import { scratchFile } from "../support/scratch.ts";

const content = randomBytes(2_500_000);

/** Each chunk is copied only after a wait, in which the next is being read. */
async function readSlowly(start: number, expectedEnd: number): Promise<Buffer> {
  const handle = await open(scratchFile("a.log", content));
  onTestFinished(() => handle.close());
  const chunks: Buffer[] = [];
  for await (const bytes of readFrom(handle, start, expectedEnd)) {
    await handle.stat();
    chunks.push(Buffer.from(bytes));
  }
  return Buffer.concat(chunks);
}

test.each([
  ["is as long as expected", content.length],
  ["has grown", 1_200_000],
  ["has shrunk", 4_000_000],
])("a file that %s is read to its end", async (_, expectedEnd) => {
  expect((await readSlowly(7, expectedEnd)).equals(content.subarray(7))).toBe(true);
});

test("more readers than there are large buffers all get their bytes", async () => {
  const copies = await Promise.all(Array.from({ length: 8 }, () => readSlowly(0, content.length)));
  expect(copies.filter((copy) => copy.equals(content))).toHaveLength(8);
});
