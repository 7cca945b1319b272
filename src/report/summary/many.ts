import type { Group } from "../../model/groups.ts";
import type { Against } from "../../model/history.ts";
import { rememberEach } from "../../model/remember.ts";
import type { ChrootInBuild } from "../../model/snapshot.ts";
import { fitLine, lineWidth, type StyledLine, span } from "../../text/styled.ts";
import { padEnd, truncateMiddle, widest, wrapWords } from "../../text/width.ts";
import { listSome, plural } from "../../text/words.ts";
import { packagesByMark } from "../comparison.ts";
import { kindNames, viewOf } from "../failure-view.ts";
import { packageNamesOf, type SortedFailures } from "../failures.ts";
import { describePlace, packageFields } from "./cause.ts";
import { field, indented, prose } from "./fields.ts";
import { atMost, type Limits, maxWidthOf } from "./limits.ts";

const maxSharedCauses = 15;
const maxLoneCauses = 60;
const maxNameWidth = 32;

/** Draws many failures in brief: a block for each cause that packages share, and a line for each other cause. */
export function briefBlocks(failures: SortedFailures, against: Against | null, limits: Limits): StyledLine[][] {
  const { columns } = limits;
  const { shared, unexplained } = failures;
  const rest = [...shared.slice(atMost(maxSharedCauses, limits)), ...failures.lone];
  const unexplainedNames = packageNamesOf(unexplained);
  return [
    ...shared.slice(0, atMost(maxSharedCauses, limits)).map((group) => sharedBlock(group, against, limits)),
    rest.length > 0
      ? [
          [span(plural(rest.length, shared.length > 0 ? "other cause" : "cause"), "strong")],
          ...indented(causeRows(rest, against, limits)),
        ]
      : [],
    unexplainedNames.length > 0
      ? prose(
          "No log",
          `${plural(unexplainedNames.length, "package")}: ${listSome(unexplainedNames, atMost(12, limits))}`,
          columns,
        )
      : [],
  ];
}

function sharedBlock({ summary, failure, members }: Group, against: Against | null, limits: Limits): StyledLine[] {
  const { columns } = limits;
  const count = plural(packageNamesOf(members).length, "package");
  const { advice, paste, log } = viewOf(failure, members);
  return [
    [
      span(count, "bad"),
      span(` · ${kindNames[failure.kind].toLowerCase()} · ${plural(members.length, "chroot")}`, "dim"),
    ],
    ...indented([
      ...wrapWords(summary, columns - 2).map((text) => [span(text, "strong")]),
      ...packageFields(members, against, { ...limits, columns: columns - 2 }),
      ...prose("Next", paste.length > 0 ? failure.nextStep : advice, columns - 2),
      ...field("Log", log && describePlace(log)),
    ]),
  ];
}

function causeRows(groups: readonly Group[], against: Against | null, limits: Limits): StyledLine[] {
  const columns = maxWidthOf(limits) - 2;
  const firstMarkOf = rememberEach(
    (members: readonly ChrootInBuild[]): string => (against && packagesByMark(members, against)[0]?.mark) || "",
  );
  // Failures that are new or only here come first, since a comparison is made to find them.
  const isOnlyHere = ({ members }: Group): number => Number(["only here", "new"].includes(firstMarkOf(members)));
  const shown = groups.toSorted((a, b) => isOnlyHere(b) - isOnlyHere(a)).slice(0, atMost(maxLoneCauses, limits));
  const names = shown.map(({ members }) => listSome(packageNamesOf(members), atMost(1, limits)));
  const nameWidth = Math.min(maxNameWidth, widest(names)) + 2;
  const rows = shown.map(({ failure, members, packages, summary }, index) => {
    const start = [
      span(padEnd(`${names[index]} `, nameWidth)),
      span(against ? padEnd(firstMarkOf(members), 11) : "", "dim"),
    ];
    const text = packages.length > 1 ? summary : failure.summary;
    return fitLine([...start, span(truncateMiddle(text, Math.max(20, columns - lineWidth(start))))], columns);
  });
  const unshown = groups.length - shown.length;
  return unshown > 0 ? [...rows, [span(`… and ${unshown} more, which --json lists`, "dim")]] : rows;
}
