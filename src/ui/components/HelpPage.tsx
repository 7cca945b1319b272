import type { ReactNode } from "react";
import { flow, type StyledLine, span } from "../../text/styled.ts";
import { padEnd } from "../../text/width.ts";
import { bodyRows, innerColumns } from "../layout.ts";
import type { Size } from "../terminal.ts";
import { Page } from "./Page.tsx";

const keys: readonly (readonly [keys: string, long: string, short: string])[] = [
  ["↑ ↓ j k", "select a chroot, or scroll", "move"],
  ["enter esc", "open its details, go back", "in/out"],
  ["l", "open the log viewer", "log"],
  ["e", "jump to the cause", "cause"],
  ["y", "copy the cause and its link", "copy"],
  ["/ n N", "search, next, previous", "search"],
  ["tab", "switch between the two logs", "other log"],
  ["[ ]", "previous or next stage", "stage"],
  ["f", "follow the end of the log", "follow"],
  ["w", "wrap long lines", "wrap"],
  ["g G", "go to the start, the end", "ends"],
  ["pgup pgdn", "scroll by a page", "page"],
  ["← →", "scroll sideways", "pan"],
  ["q", "quit; the build goes on", "quit"],
];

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

export function HelpPage({ size }: { readonly size: Size }): ReactNode {
  const rows = bodyRows(size);
  const table = keys.map(([key, long]): StyledLine => [span(padEnd(key, 11), "strong"), span(long)]);
  const packed = keys.map(
    ([key, , short]): StyledLine => [span(key.replaceAll(/(?<=^.| .) /g, ""), "strong"), span(` ${short}`, "dim")],
  );
  const full = [[], ...table, [], legend];
  const body = rows >= full.length ? full : rows >= table.length ? table : flow(packed, span("  "), innerColumns(size));
  return (
    <Page
      size={size}
      header={[span("Keys", "strong")]}
      body={body}
      footer={[span("q"), span(" quit  ", "dim"), span("any other key"), span(" back", "dim")]}
    />
  );
}
