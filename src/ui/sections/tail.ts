import type { Tail } from "../../model/store.ts";
import { type StyledLine, span } from "../../text/styled.ts";
import { expandTabs, takeColumns } from "../../text/width.ts";
import { rememberLast } from "../state/remember.ts";
import { condense } from "./condense.ts";
import type { Section } from "./section.ts";

const tailMaker = (): ((lines: readonly string[], columns: number) => StyledLine[]) =>
  rememberLast((lines: readonly string[], columns: number) =>
    condense(lines, columns - 2).map((line): StyledLine => [span(expandTabs(takeColumns(line, columns)))]),
  );
const [drawLatest, drawLost] = [tailMaker(), tailMaker()];

export interface TailSetting {
  readonly tail: Tail;
  readonly columns: number;
  readonly isBoxed: boolean;
}

export function tailSection(setting: TailSetting, rank: number): Section {
  const { lines } = setting.tail;
  const draw = (rows: number): StyledLine[] => withGutter(drawLatest(lines, setting.columns).slice(-rows), setting);
  return { name: "tail", rank, least: 1, most: lines.length, draw };
}

/** It stays in sight for the whole of the new attempt, in at most `mostRows`. */
export function lostSection(setting: TailSetting, rank: number, mostRows: number): Section {
  const { lost } = setting.tail;
  const title = [span("The lost attempt's log ended with:", "warn")];
  const draw = (rows: number): StyledLine[] => {
    const lines = drawLost(lost, setting.columns);
    return rows === 1
      ? [[span("Lost at: ", "warn"), ...(lines.at(-1) ?? [])]]
      : [title, ...withGutter(lines.slice(1 - rows), setting)];
  };
  return { name: "lost", rank, least: 0, most: lost.length === 0 ? 0 : Math.min(lost.length + 1, mostRows), draw };
}

/** A box has a line there already. */
function withGutter(lines: readonly StyledLine[], { isBoxed }: TailSetting): StyledLine[] {
  return lines.map((line) => (isBoxed ? line : [span("│ ", "dim"), ...line]));
}
