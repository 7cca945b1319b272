import { type Finding, maxFindings } from "../../model/cause.ts";
import type { FailureKind } from "../../model/vocabulary.ts";
import { type Context, linesOf } from "../context.ts";
import type { Lists } from "../gather/lists.ts";
import type { ScriptEvidence } from "../gather/script.ts";
import type { Item } from "../gather/tally.ts";
import type { Judgement } from "../judge/rules.ts";
import type { Need } from "../needs/need.ts";
import { distinct, readNeeds, requirementOf } from "../needs/read.ts";
import { pinpoint, type Sighting } from "../sighting.ts";
import { statementOf, subjectOf } from "./message.ts";
import { summarize, tidy } from "./summary.ts";

/** Everything that failed together with the cause. */
export interface Failed {
  /** The findings other than the one that the cause itself stands for. */
  readonly others: readonly Finding[];
  /** The names of the things that failed, as far as they are known, including the cause's own. */
  readonly names: readonly string[];
  readonly count: number;
  readonly needs: readonly Need[];
  /** The things that failed, each with the line that named it. */
  readonly items: readonly Item[];
}

interface List {
  readonly items: readonly Item[];
  readonly count: number;
}

const buildKinds: readonly FailureKind[] = ["compile", "link", "dependency", "configure"];

export function findAll(judgement: Judgement, script: ScriptEvidence, { packageName, notes }: Context): Failed {
  const { rule, sighting, command } = judgement;
  const { lists } = command;
  // Tests that are shell scripts print traces of their own, and the runner sums up after the last of them.
  const summaryLists =
    command === script.lastRunner && script.current.lists.total !== null ? script.current.lists : lists;
  const isOfTests = rule === "failed-test" || (lists.total !== null && sighting.signature?.rank !== "error");
  const { items, count } = isOfTests ? failedTests(lists, summaryLists) : errorsWith(sighting, lists);
  const needsOf = (each: Sighting): Need[] =>
    each.signature === null || each.signature.kind === "test" ? [] : readNeeds(statementOf(each, packageName));
  const ownNeeds = needsOf(sighting);
  // Other missing things count only if the cause is a missing thing too, since configure scripts survive some.
  const lacks = isOfTests || sighting.signature?.kind === "dependency" ? lists.of("lack").items : [];
  const more = ownNeeds.length === 0 ? [] : [...(isOfTests ? [] : items), ...lacks];
  const warned = ownNeeds[0]?.name.startsWith("perl(") ? linesOf(notes.perlWarnings).slice(0, maxFindings) : [];
  const needs = distinct([
    ...ownNeeds,
    ...more.flatMap((item) => needsOf(item.sighting)),
    ...warned.flatMap((message) => readNeeds({ packageName, message, probe: null })),
  ]).slice(0, maxFindings);
  if (!isOfTests && needs.length > Math.max(1, count)) return findingPerNeed(needs, sighting);

  const own = ownItem(sighting, items);
  const others = items.filter((item) => item !== own).map((item) => findingOf(item.sighting));
  return { others, names: items.map(({ name }) => tidy(name)), count: Math.max(1, count), needs, items };
}

/**
 * Picks the outermost runner's longest list of failed tests. A tie goes to the later list, which is the runner's
 * summary and also has the reasons.
 */
function failedTests(first: Lists, last: Lists): List {
  const { total } = last;
  const tests = [...first.tests, ...last.tests];
  const runner = total?.runner ?? (tests.find(({ row }) => !row.isTentative) ?? tests[0])?.row.runner;
  const own = tests.filter(({ row }) => row.runner === runner);
  const lists = (own.length > 0 ? own : tests).map(({ tally }) => tally);
  const longest = lists.findLast((list) => lists.every(({ count }) => count <= list.count));
  const count = total?.count ?? longest?.count ?? 0;
  return { items: longest?.items.slice(0, count) ?? [], count };
}

/**
 * Lists the errors from the cause onwards, since the build survived the earlier ones. Errors of related kinds count
 * too, because parallel jobs fail in several ways at once.
 */
function errorsWith({ signature, line, heading = line }: Sighting, lists: Lists): List {
  if (signature?.rank !== "error") return { items: [], count: 0 };
  const { items, count } = lists.of("error");
  const kinds = buildKinds.includes(signature.kind) ? buildKinds : [signature.kind];
  const alike = items.filter(
    ({ sighting }) => sighting.line.number >= heading.number && kinds.some((kind) => kind === sighting.signature?.kind),
  );
  return { items: alike, count: count - (items.length - alike.length) };
}

/**
 * Finds the item that the cause stands for. The cause is often another line about that item, such as a test's assertion
 * or a list's heading.
 */
function ownItem(cause: Sighting, items: readonly Item[]): Item | undefined {
  const subject = subjectOf(cause)?.split(".").at(-1);
  return (
    items.find(({ sighting }) => sighting.line.number === cause.line.number) ??
    items.find(({ name }) => subject !== undefined && name.endsWith(subject)) ??
    items[0]
  );
}

/** Makes one finding for each need, where a single message names several. */
function findingPerNeed(needs: readonly Need[], cause: Sighting): Failed {
  const others = needs.slice(1).map((need) => {
    const naming = cause.surroundings.filter(({ text }) => text.includes(need.said));
    const line = naming.find(({ number }) => number >= cause.line.number) ?? naming.at(-1);
    return { line: line?.number ?? null, summary: `missing ${requirementOf(need)}` };
  });
  return { others, names: needs.map(({ name }) => name), count: needs.length, needs, items: [] };
}

function findingOf(sighting: Sighting): Finding {
  return { line: sighting.line.number, summary: summarize(pinpoint(sighting) ?? sighting) };
}
