import { Box } from "ink";
import type { ReactNode } from "react";
import type { ChrootInBuild } from "../../model/snapshot.ts";
import { nameOf } from "../../report/rows.ts";
import { describeStep, symbolOf } from "../../report/wording.ts";
import { span } from "../../text/styled.ts";
import { Frame } from "../components/Frame.tsx";
import { Lines } from "../components/Line.tsx";
import { columnsInside, Pane } from "../components/Pane.tsx";
import { Sections } from "../components/Sections.tsx";
import { Steps } from "../components/Steps.tsx";
import { bodyRows, innerColumns } from "../layout.ts";
import { freshness, heading } from "../sections/chrome.ts";
import { chrootSections } from "../sections/chroot.ts";
import { footer, hintsFor } from "../sections/footer.ts";
import { projectNotes } from "../sections/notes.ts";
import type { View } from "../state/navigation.ts";

/** Room for `%generate_buildrequires` and its time. */
const stepsColumns = 38;
/** The steps get a pane of their own where all 19 fit in it, and the other is still as wide as a small terminal. */
const twoPanes = { columns: stepsColumns + 82, rows: 23 };

export function ChrootPage({ view, entry }: { readonly view: View; readonly entry: ChrootInBuild }): ReactNode {
  const { size, snapshot, stack, tail, closesInSeconds } = view;
  const { build, chroot } = entry;
  const isFirstPage = stack.below.length === 0;
  const hasSteps = chroot.stages.length > 0 || (chroot.phases.length > 0 && !chroot.waiting);
  const isSplit = hasSteps && size.columns >= twoPanes.columns && size.rows >= twoPanes.rows;
  const [border, place] = isSplit ? (["box", "beside-steps"] as const) : (["none", "page"] as const);
  const paneColumns = size.columns - (isSplit ? stepsColumns : 0);
  const columns = columnsInside(border, paneColumns) - 2;
  const edge = innerColumns(size);
  const notes = isFirstPage ? projectNotes(snapshot, edge).slice(0, Math.ceil(bodyRows(size) / 4)) : [];
  const leadsOut = isFirstPage ? snapshot.projects.length > 0 && "project" : "back";
  const status = freshness([entry], { ...snapshot, projects: [] }, closesInSeconds);
  return (
    <Frame
      size={size}
      header={heading(snapshot, build, nameOf(chroot), edge)}
      footer={footer([leadsOut, ...hintsFor(entry), "help", "quit"], status, stack.prompt, edge)}
    >
      <Lines lines={notes} columns={edge} margin={1} />
      <Box flexBasis={0} flexGrow={1}>
        {isSplit && (
          <Pane border="box" title={[span("Steps", "strong")]} columns={stepsColumns}>
            <Steps chroot={chroot} columns={columnsInside("box", stepsColumns) - 2} />
          </Pane>
        )}
        <Pane
          border={border}
          title={[symbolOf(chroot.state), span(` ${describeStep(chroot)}`, "strong")]}
          columns={paneColumns}
        >
          <Sections
            columns={columns}
            sections={(rows) => chrootSections(entry, { snapshot, tail, columns, rows, place, isBoxed: isSplit })}
            isSetOff={!isSplit}
          />
        </Pane>
      </Box>
    </Frame>
  );
}
