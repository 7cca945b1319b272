import { basename } from "node:path";
import { type Failure, knownFailure } from "../../model/failure.ts";
import type { Group } from "../../model/groups.ts";
import type { Against } from "../../model/history.ts";
import { rememberEach } from "../../model/remember.ts";
import type { ChrootInBuild } from "../../model/snapshot.ts";
import { keepingTheMessage } from "../../report/cause-forms.ts";
import { excerptOf } from "../../report/excerpt.ts";
import { type FailureView, viewOf } from "../../report/failure-view.ts";
import { firstFitting, linked, type StyledLine, span } from "../../text/styled.ts";
import { widest } from "../../text/width.ts";
import { changesSection } from "./changes.ts";
import { shortenLine } from "./condense.ts";
import { besideLabel, labelled, linesSection, proseSection, type Section, wrapCommands, wrapped } from "./section.ts";

interface FailureSetting {
  readonly against: Against | null;
  readonly columns: number;
  readonly rows: number;
  /** The group that the chroot stands for, if any. Only what all its members share is then shown. */
  readonly group?: Group;
}

/**
 * Makes the sections of a failure. What failed, what to do and what changed get a row each before anything else does.
 */
export function failureSections(entry: ChrootInBuild, failure: Failure, setting: FailureSetting): Section[] {
  const { chroot } = entry;
  const { against, columns, rows, group } = setting;
  if (!knownFailure(chroot))
    return [linesSection("summary", [[span("Failed. Its log has not been read yet.", "dim")]])];
  const isSpacious = rows >= 24;
  const view = viewOf(failure, group?.members ?? [entry]);
  const summary = group && group.packages.length > 1 ? group.summary : view.summary;
  return [
    linesSection("headline", [headline(view, chroot.mayFail, columns)]),
    summarySection({ ...failure, summary }, columns),
    findingsSection(view, Math.max(2, Math.floor(rows / 4))),
    proseSection("missing", "Missing", view.missing.join(", "), columns, { least: 0 }),
    proseSection("next", "Next", view.advice, columns, { isAttached: view.missing.length > 0 }),
    pasteSection(view, columns),
    changesSection(entry, against, columns, isSpacious ? Math.floor(rows / 4) : 3, isSpacious),
    excerptSection(view, columns),
    commandSection(view, columns),
    reproduceSection(view.retry.locally, columns),
  ];
}

function headline({ heading, blame, onlyOn }: FailureView, mayFail: boolean, columns: number): StyledLine {
  const marked = span(`${heading}${onlyOn ? `, only on ${onlyOn}` : ""}${mayFail ? ", allowed to fail" : ""}`, "bad");
  return firstFitting(columns, [marked, span(blame ? ` (${blame})` : "", "dim")], [marked]);
}

function summarySection(failure: Failure, columns: number): Section {
  const forms = keepingTheMessage(failure);
  const draw = (rows: number): StyledLine[] => {
    const form = forms.find((text) => wrapped(text, columns).length <= rows) ?? forms.at(-1) ?? "";
    return wrapped(form, columns, rows).map((text) => [span(text, "strong")]);
  };
  const most = Math.min(6, wrapped(failure.summary, columns).length);
  return { name: "summary", least: 1, enough: 3, most, draw, isAttached: true };
}

/** Lists the findings other than the cause. Where some are left out, the last row counts them. */
function findingsSection({ otherFindings: others, otherCount: total }: FailureView, enough: number): Section {
  const draw = (rows: number): StyledLine[] => {
    const shown = others.slice(0, total <= Math.min(rows, others.length) ? rows : rows - 1);
    const lines = shown.map(({ summary: text }): StyledLine => [span("✗ ", "bad"), span(text)]);
    const rest = `… ${total - shown.length} more${others.length > shown.length ? ": e, then } for each" : ""}`;
    return shown.length < total ? [...lines, [span(rest, "dim")]] : lines;
  };
  const most = others.length + Number(total > others.length);
  return { name: "findings", least: 1, enough, most, draw, isAttached: true };
}

function pasteSection({ paste, patch }: FailureView, columns: number): Section {
  const draw = (rows: number): StyledLine[] => {
    const shown = paste.length > rows ? paste.slice(0, Math.max(1, rows - 1)) : paste;
    const lines = shown.map((text) => [span(text, patch === null ? undefined : text.startsWith("+") ? "good" : "bad")]);
    const rest = [span(`… ${paste.length - shown.length} more: ${patch === null ? "y" : "p"} copies them all`, "dim")];
    return labelled(
      patch === null ? "" : "Patch",
      shown.length < Math.min(rows, paste.length) ? [...lines, rest] : lines,
      columns,
    );
  };
  return { name: "paste", least: Math.min(1, paste.length), enough: 5, most: paste.length, draw, isAttached: true };
}

function excerptSection({ log, excerpt: quoted }: FailureView, columns: number): Section {
  const { line, excerpt } = quoted;
  const name = linked(basename(log?.name ?? ""), log?.name ?? null);
  const title = labelled("Log", [[name, span(line === null ? "" : `, line ${line}`, "dim")]], columns);
  const short = { ...quoted, excerpt: shortenExcerpt(excerpt) };
  const most = excerpt.length + Number(excerpt.length > 0);
  const draw = (rows: number): StyledLine[] =>
    rows < Math.min(4, most) ? excerptOf(short, rows) : [...title, ...excerptOf(short, rows - 1)];
  return { name: "excerpt", least: 0, enough: 6, most, draw };
}

const shortenExcerpt = rememberEach((excerpt: readonly string[]) => excerpt.map(shortenLine));

function commandSection({ command }: FailureView, columns: number): Section {
  const section = proseSection("command", "Command", shortenLine(command ?? ""), columns, { least: 0, enough: 0 });
  return { ...section, most: Math.min(3, section.most) };
}

/** Shows the commands that reproduce the failure locally, either in full or not at all. */
function reproduceSection(commands: readonly string[], columns: number): Section {
  const room = besideLabel("Locally", columns);
  const texts = wrapCommands(commands, room);
  const lines = widest(texts) > room ? [] : texts.map((text) => [span(text)]);
  return linesSection("reproduce", labelled("Locally", lines, columns), {
    least: 0,
    enough: 0,
    isIndivisible: true,
  });
}
