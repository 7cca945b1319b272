import type { ReactNode } from "react";
import type { ChrootInBuild } from "../../model/snapshot.ts";
import { describeStep } from "../../report/wording.ts";
import { type StyledLine, span } from "../../text/styled.ts";
import { rule } from "../sections/rule.ts";
import { drawTail } from "../sections/tail.ts";
import type { View } from "../state/navigation.ts";
import { Fill } from "./Fill.tsx";
import { Lines } from "./Line.tsx";

/** Each tail needs a blank row, a title and two lines of its log. */
const leastRowsEach = 4;

interface TailsProps {
  readonly entries: readonly ChrootInBuild[];
  readonly view: View;
  readonly columns: number;
  readonly labelOf: (entry: ChrootInBuild) => string;
}

/** Shows the latest log lines of several chroots, which share the remaining rows equally. */
export function Tails({ entries, view, columns, labelOf }: TailsProps): ReactNode {
  const draw = (entry: ChrootInBuild, rows: number): StyledLine[] => {
    const title = rule([span(labelOf(entry), "strong")], [span(describeStep(entry.chroot), "active")], columns);
    const lines = drawTail(view.tailOf(entry).lines, rows - 2, columns, true);
    return Array.from({ length: rows }, (_, row) => (row === 1 ? title : (lines[row - 2] ?? [])));
  };
  return (
    <Fill>
      {(rows) => {
        const shown = entries.slice(0, Math.floor(rows / leastRowsEach));
        return (
          <Lines
            lines={shown.flatMap((entry) => draw(entry, Math.floor(rows / shown.length)))}
            columns={columns}
            margin={1}
          />
        );
      }}
    </Fill>
  );
}
