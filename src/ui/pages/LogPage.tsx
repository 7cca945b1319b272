import { isDeepStrictEqual } from "node:util";
import { memo, type ReactNode } from "react";
import type { ChrootInBuild } from "../../model/snapshot.ts";
import type { StyledLine } from "../../text/styled.ts";
import { Frame } from "../components/Frame.tsx";
import { innerColumns, isCramped } from "../layout.ts";
import type { PlacedFinding } from "../state/log/findings.ts";
import type { View } from "../state/navigation.ts";
import type { Viewer } from "../state/viewer.ts";
import type { Size } from "../terminal/terminal.ts";
import { FindingBar } from "./log/FindingBar.tsx";
import { logFooter } from "./log/footer.ts";
import { logHeader } from "./log/header.ts";
import { LogPane, type LogPaneProps } from "./log/LogPane.tsx";

interface LogPageProps {
  readonly view: View;
  readonly entry: ChrootInBuild;
  readonly viewer: Viewer;
}

export function LogPage({ view, entry, viewer }: LogPageProps): ReactNode {
  const { size } = view;
  const { finding, findings, window } = viewer;
  const columns = innerColumns(size);
  const rows = window.rows();
  const isInSight = rows.some(({ line }) => line === finding?.line);
  return (
    <LogScreen
      size={size}
      header={logHeader(view.snapshot, entry, viewer, columns)}
      footer={logFooter(view, entry.chroot, viewer, columns)}
      findingOutOfSight={isInSight ? undefined : finding}
      rows={rows}
      gutterColumns={window.gutterColumns}
      markedLine={viewer.markedLine}
      findingLines={findings.map(({ line }) => line)}
      placeholder={placeholderOf(viewer)}
      onMeasure={viewer.fit}
    />
  );
}

interface LogScreenProps extends Omit<LogPaneProps, "columns"> {
  readonly size: Size;
  readonly header: StyledLine;
  readonly footer: StyledLine;
  readonly findingOutOfSight: PlacedFinding | undefined;
}

/**
 * The viewer is changed in place, so this component takes plain values, and is not redrawn while they stay the same.
 */
const LogScreen = memo(function LogScreen({ size, header, footer, ...body }: LogScreenProps): ReactNode {
  const { findingOutOfSight: finding, ...pane } = body;
  return (
    <Frame size={size} header={header} footer={footer}>
      <LogPane {...pane} columns={size.columns} />
      {finding && !isCramped(size) && <FindingBar finding={finding} size={size} />}
    </Frame>
  );
}, isDeepStrictEqual);

function placeholderOf({ status, showsOnlyMatches }: Viewer): string {
  if (status.problem) return "";
  if (status.readingShare !== null) return "Fetching the log…";
  return showsOnlyMatches ? "No matching line so far. Press & to see all lines." : "The log is empty.";
}
