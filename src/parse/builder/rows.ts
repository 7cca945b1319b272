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
type MarkerRow = (typeof markers)[number];
type Row = MarkerRow | EvidenceRow;

export type BuilderMarker = { readonly isCommon?: true } & (
  | ({ readonly program: "driver" } & Marker<DriverMarkerKind>)
  | ({ readonly program: "mock" } & Marker<MockMarkerKind>)
  | ({ readonly program: "rpmbuild" } & Marker<RpmbuildMarkerKind>)
  | ({ readonly program: "service" } & Marker<ServiceMarkerKind>)
);

/** The markers whose line can also be the cause of a failure, so that it is tried as evidence too. */
const causeMarkers = new Set<BuilderMarker["kind"]>([
  "spec-rejected",
  "mock-refused",
  "dependencies-missing",
  "service-gave-up",
]);

const evidenceRows: readonly EvidenceRow[] = [...streamedSignatures, ...echoes];
/** All markers and evidence rows, in the order in which they are tried. */
const rows: readonly Row[] = [...markers, ...evidenceRows];

/** The indexes in `rows` of the rows that share one needle, in rising order. */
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

/** The rows whose needles a line holds, in the order in which they are tried. */
export interface Candidates {
  readonly markers: readonly MarkerRow[];
  readonly evidence: readonly EvidenceRow[];
}

const noCandidates: Candidates = { markers: [], evidence: [] };
/** The last answer of `candidatesFor`, kept because a flood of errors holds the same needles in line after line. */
let latest: { readonly lists: readonly RowIndexes[]; readonly candidates: Candidates } | undefined;

export function candidatesFor(lists: readonly RowIndexes[]): Candidates {
  if (lists.length === 0) return noCandidates;
  if (latest === undefined || !areSame(lists, latest.lists)) {
    const indexes = lists.reduce(union);
    const candidates = {
      markers: indexes.map((index) => markers[index]).filter((row) => row !== undefined),
      evidence: indexes.map((index) => evidenceRows[index - markers.length]).filter((row) => row !== undefined),
    };
    latest = { lists, candidates };
  }
  return latest.candidates;
}

export function markerAmong(candidates: Candidates, line: LogLine): BuilderMarker | null {
  for (const row of candidates.markers) {
    const match = row.pattern.exec(line.text);
    if (match) return { ...row, fields: match.groups ?? {}, line };
  }
  return null;
}

/** Returns the evidence rows to try on a line. A marker gets none, unless it is one of `causeMarkers`. */
export function evidenceAmong({ evidence }: Candidates, marker: BuilderMarker | null): readonly EvidenceRow[] {
  return marker === null || causeMarkers.has(marker.kind) ? evidence : [];
}

function areSame(one: readonly RowIndexes[], other: readonly RowIndexes[]): boolean {
  return one.length === other.length && one.every((list, index) => list === other[index]);
}

/** Merges two rising lists. A set and a sort would take a quarter of the time spent on a log dense with errors. */
function union(one: RowIndexes, other: RowIndexes): RowIndexes {
  const both: number[] = [];
  for (let i = 0, j = 0; i < one.length || j < other.length; ) {
    const least = Math.min(one[i] ?? rows.length, other[j] ?? rows.length);
    both.push(least);
    if (one[i] === least) i++;
    if (other[j] === least) j++;
  }
  return both;
}
