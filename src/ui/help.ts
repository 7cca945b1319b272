import { type StyledLine, span } from "../text/styled.ts";
import { padEnd } from "../text/width.ts";
import { bindingsIn, type KeyGroup } from "./keys.ts";
import type { Size } from "./terminal/terminal.ts";

export const helpColumnWidth = 38;
const keyColumns = 10;

type Block = KeyGroup | "Symbols";

const symbols: readonly StyledLine[] = [
  [
    span("✓", "good"),
    span(" succeeded  "),
    span("✗", "bad"),
    span(" failed    "),
    span("▶", "active"),
    span(" running"),
  ],
  [span("· pending    "), span("!", "warn"), span(" canceled  ○ skipped")],
];

/**
 * Lays out the help page as columns of lines. Where only one column fits, the keys of the page that help was opened
 * from come first.
 */
export function helpColumns({ columns }: Size, isAboutLog: boolean): StyledLine[][] {
  const columnCount = Math.floor(columns / (helpColumnWidth + 2));
  const mostRelevant: Block[] = isAboutLog ? ["The log", "A chroot"] : ["A chroot", "Lists"];
  const blocks: Block[][] =
    columnCount >= 3
      ? [
          ["Move", "Lists"],
          ["A chroot", "The log"],
          ["Screen", "Mouse", "Symbols"],
        ]
      : columnCount === 2
        ? [
            ["Move", "Lists", "Screen", "Symbols"],
            ["A chroot", "The log", "Mouse"],
          ]
        : [[...mostRelevant, "Move", isAboutLog ? "Lists" : "The log", "Screen", "Mouse", "Symbols"]];
  return blocks.map((names) => names.flatMap((name) => [[], ...linesOf(name)]).slice(1));
}

export function helpRows(size: Size): number {
  return Math.max(...helpColumns(size, false).map(({ length }) => length));
}

function linesOf(name: Block): readonly StyledLine[] {
  if (name === "Symbols") return symbols;
  const rows = bindingsIn(name).map(({ help: [keys, meaning] }) => [
    span(padEnd(keys, keyColumns), "active"),
    span(meaning),
  ]);
  return [[span(name, "strong")], ...rows];
}
