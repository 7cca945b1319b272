import { expect, test } from "vitest";
import Output from "../../src/ui/terminal/ink-text/output.ts";

test("text lands at its column, after styled and wide text too, and rows below the frame are dropped", () => {
  const output = new Output({ height: 2 });
  const bold = (text: string) => `\x1b[1m${text}\x1b[22m`;
  output.write(1, 0, "構築", { transformers: [bold] });
  output.write(7, 0, "a\nb  \nc", { transformers: [] });
  expect(output.get()).toEqual({ output: ` ${bold("構築")}  a\n       b`, height: 2 });
});
