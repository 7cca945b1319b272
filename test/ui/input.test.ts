import fc from "fast-check";
import { expect, test } from "vitest";
import { type Input, InputDecoder, longestPaste } from "../../src/ui/terminal/input.ts";

const key = (name: string): Input => ({ kind: "key", key: name });

function decode(...chunks: readonly string[]): Input[] {
  const decoder = new InputDecoder();
  return [...chunks.flatMap((chunk) => decoder.push(chunk)), ...decoder.flush()];
}

const known: readonly [string, Input][] = [
  ["j", key("j")],
  ["構", key("構")],
  ["😀", key("😀")],
  ["\r", key("enter")],
  ["\x7f", key("backspace")],
  ["\x03", key("ctrl-c")],
  ["\x1b[A", key("up")],
  ["\x1bOB", key("down")],
  ["\x1b[6~", key("pgdn")],
  ["\x1b[4~", key("end")],
  ["\x1b[<0;300;7m", { kind: "click", column: 299, row: 6 }],
  ["\x1b[<65;1;1M", { kind: "wheel", direction: "down" }],
  ["\x1b[M q$", { kind: "click", column: 80, row: 3 }],
  ["\x1b[M`!!", { kind: "wheel", direction: "up" }],
  ["\x1b[200~q\r\x1b[A\x03\x1b[201~", { kind: "paste", text: "q\r\x1b[A\x03" }],
];

const unknown = [
  ["F1", "\x1bOP"],
  ["F5", "\x1b[15~"],
  ["F1 on Linux's console", "\x1b[[A"],
  ["Shift-Home in rxvt", "\x1b[7$"],
  ["Ctrl-Right", "\x1b[1;5C"],
  ["a key of the kitty protocol", "\x1b[113;5u"],
  ["the focus", "\x1b[I"],
  ["a button that is still down", "\x1b[<0;3;4M"],
  ["the right button", "\x1b[<2;3;4M\x1b[<2;3;4m"],
  ["a report of the device", "\x1b[?62;22c"],
  ["a report of a mode", "\x1b[?2026;2$y"],
  ["a report of a colour", "\x1b]11;rgb:0a0a/0c0c/0e0e\x07"],
  ["a report of the version", "\x1bP>|quaint 1.0\x1b\\"],
  ["the end of a paste that never began", "\x1b[201~"],
] as const;

test.each(known)("%j is understood", (text, input) => {
  expect(decode(text)).toEqual([input]);
});

test.each(unknown)("%s is ignored, and the key after it is not", (_, text) => {
  expect(decode(`${text}j`)).toEqual([key("j")]);
});

test("Escape is a key once nothing follows it, or something that starts no sequence", () => {
  const decoder = new InputDecoder();
  expect(decoder.push("\x1b")).toEqual([]);
  expect(decoder.waitMs).toBeLessThan(100);
  expect(decoder.flush()).toEqual([key("esc")]);
  expect(decode("\x1b\x1bj\x1b\x1b[A")).toEqual(["esc", "esc", "j", "esc", "up"].map(key));
});

test("half a sequence is dropped, and does not hold up Ctrl-C", () => {
  expect(decode("\x1b[1;")).toEqual([]);
  expect(decode("\x1b]11;rgb\x03")).toEqual([key("ctrl-c")]);
});

test("a paste that never ends is still text, and a huge one is cut", () => {
  expect(decode("\x1b[200~quit")).toEqual([{ kind: "paste", text: "quit" }]);
  const inputs = decode("\x1b[200~", ...Array(100).fill("q".repeat(4096)), "\x1b[201~j");
  expect(inputs).toEqual([{ kind: "paste", text: "q".repeat(longestPaste) }, key("j")]);
});

const seeded = { seed: 12, numRuns: 2000 };
const cuts = fc.array(fc.nat(), { maxLength: 12 });

/** Between characters: the stream's decoder keeps those whole. */
function split(text: string, places: readonly number[]): string[] {
  const characters = [...text];
  const ends = [...places.map((place) => place % (characters.length + 1)).sort((a, b) => a - b), characters.length];
  return ends.map((end, index) => characters.slice(ends[index - 1] ?? 0, end).join(""));
}

test("any run of sequences gives its own inputs and no other, wherever its chunks end", () => {
  const parts = [...known, ...unknown.map(([, text]) => [text] as const)];
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...parts)), cuts, (run, places) => {
      const text = run.map(([part]) => part).join("");
      expect(decode(...split(text, places))).toEqual(run.flatMap(([, input]) => input ?? []));
    }),
    seeded,
  );
});

test("noise reads the same in any chunks, never yields a control character, and leaves the decoder ready", () => {
  const pieces = fc.constantFrom(..."\x1b\x1b\x1b[[]OPM<;01$~\\\x07\x03 q構", "\x1b[200~", "\x1b[201~");
  fc.assert(
    fc.property(fc.array(pieces, { maxLength: 40, size: "max" }), cuts, (noise, places) => {
      const decoder = new InputDecoder();
      const inputs = [...split(noise.join(""), places).flatMap((chunk) => decoder.push(chunk)), ...decoder.flush()];
      expect(inputs).toEqual(decode(noise.join("")));
      expect(inputs.filter((input) => input.kind === "key" && /[\x00-\x1f]/.test(input.key))).toEqual([]);
      expect([decoder.waitMs, decoder.push("j")]).toEqual([null, [key("j")]]);
    }),
    seeded,
  );
});
