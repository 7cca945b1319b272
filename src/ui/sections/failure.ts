import { basename } from "node:path";
import type { ChrootInBuild } from "../../model/snapshot.ts";
import { onlyOn } from "../../model/spread.ts";
import type { Failure } from "../../model/verdict.ts";
import { excerptOf, headlineOf, unnamedMissing } from "../../report/causes.ts";
import { oneLine } from "../../text/sanitize.ts";
import { firstFitting, linked, type StyledLine, span } from "../../text/styled.ts";
import { widest } from "../../text/width.ts";
import { knownFailure } from "../state/failures.ts";
import { rememberEach } from "../state/remember.ts";
import { changesSection } from "./changes.ts";
import { keepingTheMessage } from "./chroot-rows.ts";
import { shortenLine } from "./condense.ts";
import { besideLabel, labelled, linesSection, proseSection, type Section, wrapCommands, wrapped } from "./section.ts";

interface FailureSetting {
  readonly against: string | null;
  readonly columns: number;
  readonly rows: number;
}

/** What failed, what to do and what changed get a row each before anything else gets one. */
export function failureSections(entry: ChrootInBuild, failure: Failure, setting: FailureSetting): Section[] {
  const { chroot } = entry;
  const { against, columns, rows } = setting;
  if (!knownFailure(chroot))
    return [linesSection("summary", [[span("Failed. Its log has not been read yet.", "dim")]])];
  const isSpacious = rows >= 24;
  return [
    linesSection("headline", [headline(entry, failure, columns)]),
    summarySection(failure, columns),
    findingsSection(failure, Math.max(2, Math.floor(rows / 4))),
    proseSection("missing", "Missing", unnamedMissing(failure).join(", "), columns, { least: 0 }),
    proseSection("next", "Next", failure.nextStep, columns, { isAttached: unnamedMissing(failure).length > 0 }),
    changesSection(entry, against, columns, isSpacious ? Math.floor(rows / 4) : 3, isSpacious),
    excerptSection(failure, columns),
    commandSection(failure, columns),
    reproduceSection(chroot.reproduce, columns),
  ];
}

function headline(entry: ChrootInBuild, failure: Failure, columns: number): StyledLine {
  const [kind = span(""), ...blame] = headlineOf(failure);
  const place = onlyOn(entry);
  const marks = [place && `, only on ${place}`, entry.chroot.mayFail && ", allowed to fail"].filter(Boolean).join("");
  return firstFitting(columns, [kind, span(marks, "bad"), ...blame], [kind, span(marks, "bad")]);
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

/** Those that the summary is not. Where some are left out, the last row counts them. */
function findingsSection({ findings, findingCount, summary }: Failure, enough: number): Section {
  const others = findingCount > 1 ? findings.filter((finding) => finding.summary !== summary) : [];
  const total = findingCount > 1 ? findingCount - (findings.length - others.length) : 0;
  const draw = (rows: number): StyledLine[] => {
    const shown = others.slice(0, total <= Math.min(rows, others.length) ? rows : rows - 1);
    const lines = shown.map(({ summary: text }): StyledLine => [span("✗ ", "bad"), span(text)]);
    const rest = `… ${total - shown.length} more${others.length > shown.length ? ": e, then } for each" : ""}`;
    return shown.length < total ? [...lines, [span(rest, "dim")]] : lines;
  };
  const most = others.length + Number(total > others.length);
  return { name: "findings", least: 1, enough, most, draw, isAttached: true };
}

function excerptSection(failure: Failure, columns: number): Section {
  const { log, line, excerpt } = failure;
  const name = log === null || log === "-" ? "standard input" : oneLine(basename(log));
  const title = labelled("Log", [[linked(name, log), span(line === null ? "" : `, line ${line}`, "dim")]], columns);
  const short = { ...failure, excerpt: shortenExcerpt(excerpt) };
  const most = excerpt.length + Number(excerpt.length > 0);
  const draw = (rows: number): StyledLine[] =>
    rows < Math.min(4, most) ? excerptOf(short, rows) : [...title, ...excerptOf(short, rows - 1)];
  return { name: "excerpt", least: 0, enough: 6, most, draw };
}

const shortenExcerpt = rememberEach((excerpt: readonly string[]) => excerpt.map(shortenLine));

function commandSection({ command }: Failure, columns: number): Section {
  const section = proseSection("command", "Command", shortenLine(command ?? ""), columns, { least: 0, enough: 0 });
  return { ...section, most: Math.min(3, section.most) };
}

/** Whole, or not at all. */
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
