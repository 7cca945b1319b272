// The parts of the Markdown summary that are about a project as a whole.
import type { Against } from "../model/history.ts";
import type { Snapshot } from "../model/snapshot.ts";
import { code, prose, table } from "../text/markdown.ts";
import { listSome, plural } from "../text/words.ts";
import { cycleAdvice, heldUpBy, listedBlockers } from "./blockers.ts";
import { allPackagesByMark, describeMarkCounts } from "./comparison.ts";
import { item } from "./markdown-cause.ts";

const maxBlockers = 30;
const maxFixed = 100;
const maxNames = 12;

export function comparisonParagraphs(snapshot: Snapshot, against: Against): string[] {
  const byMark = allPackagesByMark(snapshot, against);
  const fixed = byMark.find(({ mark }) => mark === "fixed")?.packages ?? [];
  return [prose(describeMarkCounts(byMark, against)), item("Fixed", listSome(fixed.map(code), maxFixed))];
}

export function blockerParagraphs(snapshot: Snapshot): string[] {
  const blockers = listedBlockers(snapshot);
  if (blockers.length === 0) return [];
  const rows = blockers
    .slice(0, maxBlockers)
    .map((blocker) => ({ ...blocker, blocks: heldUpBy(blocker) }))
    .map(({ package: name, cycle, blocks }) => [
      cycle.length > 0 ? `A cycle of ${listSome(cycle.map(code), maxNames)}. ${cycleAdvice}` : code(name),
      `${plural(blocks.length, "package")}: ${listSome(blocks.map(code), maxNames)}`,
    ]);
  return [
    `### ${plural(blockers.length, "blocker")}`,
    table(["Package", "Holds up"], rows),
    blockers.length > rows.length ? `And ${blockers.length - rows.length} more.` : "",
  ];
}
