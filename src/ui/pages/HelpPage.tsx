import type { ReactNode } from "react";
import { flow, type StyledLine, span } from "../../text/styled.ts";
import { padEnd } from "../../text/width.ts";
import { TextFrame } from "../components/Frame.tsx";
import { bindings, bindingsOn, type PageKind } from "../keys.ts";
import { bodyRows, innerColumns } from "../layout.ts";
import { hintLine } from "../sections/footer.ts";
import type { Size } from "../terminal/terminal.ts";

const legend: StyledLine = [
  span("✓", "good"),
  span(" succeeded  "),
  span("✗", "bad"),
  span(" failed  "),
  span("▶", "active"),
  span(" running  · pending  "),
  span("!", "warn"),
  span(" canceled  ○ skipped"),
];

/** Every key, or where they do not fit, those of the page that it was opened from. */
export function HelpPage({ size, about }: { readonly size: Size; readonly about: PageKind }): ReactNode {
  const own = bindingsOn(about);
  const [all = [], some = []] = [Object.values(bindings), own].map((shown) =>
    shown.map(({ help: [keys, meaning] }): StyledLine => [span(padEnd(keys, 15), "strong"), span(meaning)]),
  );
  const packed = flow(
    own.map(({ hint }) => hintLine(hint)),
    span("  "),
    innerColumns(size),
  );
  const tables = [[[], ...all, [], legend], [...all, [], legend], all, some];
  return (
    <TextFrame
      size={size}
      header={[span("Keys", "strong")]}
      body={tables.find(({ length }) => length <= bodyRows(size)) ?? packed}
      footer={[...hintLine(bindings.quit.hint), span("  "), ...hintLine(["any other key", "back"])]}
    />
  );
}
