import { Text } from "ink";
import { render } from "ink-testing-library";
import { createElement } from "react";
import { expect, test } from "vitest";
import Output from "../../src/ui/terminal/ink-text/output.ts";

test("text lands at its column, after styled and wide text too, and rows below the frame are dropped", () => {
  const output = new Output({ height: 2 });
  const bold = (text: string) => `\x1b[1m${text}\x1b[22m`;
  output.write(1, 0, "構築", { transformers: [bold] });
  output.write(7, 0, "a\nb  \nc", { transformers: [] });
  expect(output.get()).toEqual({ output: ` ${bold("構築")}  a\n       b`, height: 2 });
});

test("a right border may be written before the text, and a box that hides its overflow loses its lower rows", () => {
  const output = new Output({ height: 3 });
  output.write(5, 0, "│\n│", { transformers: [] });
  output.clip({ y2: 1 });
  output.write(1, 0, "a\nb", { transformers: [] });
  output.unclip();
  output.write(0, 2, "c", { transformers: [] });
  expect(output.get().output).toBe(" a   │\n     │\nc");
});

test("components are tested on the Ink that ships, which cuts a line where Ink's own would wrap it", () => {
  const { lastFrame, unmount } = render(createElement(Text, null, "word ".repeat(30)));
  expect(lastFrame()).toMatch(/^[word ]{99}…$/);
  unmount();
});
