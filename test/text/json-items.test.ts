import fc from "fast-check";
import { expect, test } from "vitest";
import { JsonItems } from "../../src/text/json-items.ts";

function read(text: string, chunkBytes: number) {
  const items: unknown[] = [];
  const reader = new JsonItems((json) => items.push(JSON.parse(json.toString())));
  const bytes = Buffer.from(text);
  for (let at = 0; at < bytes.length; at += chunkBytes) reader.push(bytes.subarray(at, at + chunkBytes));
  return { items, reader };
}

test("any objects come out whole, from any chunks and any layout", () => {
  const text = fc.string({ unit: fc.constantFrom(...'{}[]"\\,é\n') });
  const item = fc.record({ name: text, nested: fc.array(fc.record({ text })) });
  const property = fc.property(fc.array(item), fc.integer({ min: 1, max: 40 }), fc.nat(2), (packages, size, indent) => {
    const { items, reader } = read(JSON.stringify({ message: "{[", packages, meta: { a: 1 } }, null, indent), size);
    expect(items).toEqual(packages);
    expect(JSON.parse(reader.frame)).toEqual({ message: "{[", packages: packages.map(() => 0), meta: { a: 1 } });
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});

test("a text that is cut anywhere is known to be", () => {
  const text = '{"packages": [\n{"name":"a"},\n{"name":"b"}]}';
  const cuts = Array.from(text, (_, length) => read(text.slice(0, length + 1), 7).reader.isCut);
  expect(cuts).toEqual([...Array(text.length - 1).fill(true), false]);
});

test("a web page holds no items", () => {
  expect(read("<style>@media a { b { c { d } } }</style>", 5).items).toEqual([]);
});
