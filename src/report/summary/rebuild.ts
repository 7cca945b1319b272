// The parts of a summary that are about a project as a whole.
import type { Against } from "../../model/history.ts";
import type { Snapshot } from "../../model/snapshot.ts";
import { type StyledLine, span } from "../../text/styled.ts";
import { wrapWords } from "../../text/width.ts";
import { listSome, plural } from "../../text/words.ts";
import { cycleAdvice, heldUpBy, listedBlockers, nameOfBlocker } from "../blockers.ts";
import { allPackagesByMark, describeMarkCounts } from "../comparison.ts";
import { andMore, indented, prose } from "./fields.ts";
import { atMost, type Limits } from "./limits.ts";

const maxBlockers = 10;
const maxNames = 12;

/** Counts the packages with each mark of a comparison, and names the fixed ones. The causes below name the others. */
export function comparisonBlock(snapshot: Snapshot, against: Against, limits: Limits): StyledLine[] {
  const byMark = allPackagesByMark(snapshot, against);
  const fixed = byMark.find(({ mark }) => mark === "fixed")?.packages ?? [];
  return [
    ...wrapWords(describeMarkCounts(byMark, against), limits.columns).map((text) => [span(text, "strong")]),
    ...prose("Fixed", listSome(fixed, atMost(2 * maxNames, limits)), limits.columns),
  ];
}

export function blockersBlock(snapshot: Snapshot, limits: Limits): StyledLine[] {
  const blockers = listedBlockers(snapshot);
  if (blockers.length === 0) return [];
  const shown = blockers.slice(0, atMost(maxBlockers, limits));
  const rows = shown.flatMap((blocker) => {
    const [blocks, { cycle }] = [heldUpBy(blocker), blocker];
    const heldUp = `holds up ${plural(blocks.length, "package")}: ${listSome(blocks, atMost(maxNames, limits))}`;
    const [first = "", ...rest] = wrapWords(
      `${nameOfBlocker(blocker)} ${heldUp}${cycle.length > 0 ? `. ${cycleAdvice}` : ""}`,
      limits.columns - 4,
    );
    return [[span(first)], ...indented(rest.map((text) => [span(text)]))];
  });
  return [
    [span(plural(blockers.length, "blocker"), "strong")],
    ...indented([...rows, ...andMore(blockers.length - shown.length)]),
  ];
}
