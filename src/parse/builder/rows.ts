import { type Echo, echoes } from "../../diagnose/signatures/echoes.ts";
import type { StreamedSignature } from "../../diagnose/signatures/signature.ts";
import { streamedSignatures } from "../../diagnose/signatures/table.ts";
import type { LogLine } from "../../text/log-line.ts";
import { type DriverMarkerKind, driverMarkers } from "./driver/markers.ts";
import type { Marker } from "./marker.ts";
import { type MockMarkerKind, mockMarkers } from "./mock/markers.ts";
import { type RpmbuildMarkerKind, rpmbuildMarkers } from "./rpmbuild/markers.ts";
import { type ServiceMarkerKind, serviceMarkers } from "./service/markers.ts";

/** The lines by which Copr's driver, mock, rpmbuild and build services tell where a build is. */
export const markers = [
  ...driverMarkers.map((row) => ({ ...row, program: "driver" as const })),
  ...mockMarkers.map((row) => ({ ...row, program: "mock" as const })),
  ...rpmbuildMarkers.map((row) => ({ ...row, program: "rpmbuild" as const })),
  ...serviceMarkers.map((row) => ({ ...row, program: "service" as const })),
] as const;

export type EvidenceRow = StreamedSignature | Echo;
type Row = (typeof markers)[number] | EvidenceRow;

export type BuilderMarker = { readonly isCommon?: true } & (
  | ({ readonly program: "driver" } & Marker<DriverMarkerKind>)
  | ({ readonly program: "mock" } & Marker<MockMarkerKind>)
  | ({ readonly program: "rpmbuild" } & Marker<RpmbuildMarkerKind>)
  | ({ readonly program: "service" } & Marker<ServiceMarkerKind>)
);

/** These are a cause as well as an ending. */
const causeMarkers = new Set<BuilderMarker["kind"]>(["spec-rejected", "dependencies-missing", "service-gave-up"]);

const evidenceRows: readonly EvidenceRow[] = [...streamedSignatures, ...echoes];
/** In the order in which they are tried. */
const rows: readonly Row[] = [...markers, ...evidenceRows];

/** The places in `rows` of those that have one needle, in rising order. */
export type RowIndexes = readonly number[];

export function rowsByNeedle(): Map<string, RowIndexes> {
  const indexes = new Map<string, RowIndexes>();
  for (const [index, { needle }] of rows.entries()) {
    for (const text of typeof needle === "string" ? [needle] : needle) {
      indexes.set(text, [...(indexes.get(text) ?? []), index]);
    }
  }
  return indexes;
}

/** Whether the needles in a line are all of signatures and echoes, as those in a compiler's output are. */
export function holdsOnlyEvidence(lists: readonly RowIndexes[]): boolean {
  return lists.every(([first = 0]) => first >= markers.length);
}

/** Sorts out the rows whose needles a line holds: the marker that it is, and the evidence that it may be. */
export function lookUp(line: LogLine, lists: readonly RowIndexes[]): [BuilderMarker | null, EvidenceRow[]] {
  const indexes = lists.reduce(union, []);
  const candidates: EvidenceRow[] = [];
  let marker: BuilderMarker | null = null;
  for (const index of indexes) {
    const row = index < markers.length ? undefined : evidenceRows[index - markers.length];
    if (row !== undefined) candidates.push(row);
    else marker ??= readMarker(markers[index], line);
  }
  return [marker, marker === null || causeMarkers.has(marker.kind) ? candidates : []];
}

function readMarker(row: (typeof markers)[number] | undefined, line: LogLine): BuilderMarker | null {
  const match = row?.pattern.exec(line.text);
  return row && match ? { ...row, fields: match.groups ?? {}, line } : null;
}

/** Of two rising lists. A set and a sort took a quarter of the time for a log that is dense with errors. */
function union(one: RowIndexes, other: RowIndexes): RowIndexes {
  if (one.length === 0) return other;
  const both: number[] = [];
  for (let i = 0, j = 0; i < one.length || j < other.length; ) {
    const least = Math.min(one[i] ?? rows.length, other[j] ?? rows.length);
    both.push(least);
    if (one[i] === least) i++;
    if (other[j] === least) j++;
  }
  return both;
}
