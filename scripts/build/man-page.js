import { readFileSync } from "node:fs";
import { importSource } from "./import-source.js";

const { bindingsIn, keyGroups } = await importSource("src/ui/keys.ts");

/** Fills each `{{Name}}` in the template from `--help` and the key table, so that they cannot disagree. */
export function manPage({ summary, usage, version, options, sections }) {
  const parts = {
    Version: version,
    Summary: escapeText(summary.replace(/^./, (first) => first.toLowerCase()).replace(/\.$/, "")),
    Usage: escapeText(usage).replace(/<?(\w+)>?/g, italic("$1")),
    Options: options.map(formatOption).join("\n"),
    Keys: keyGroups.flatMap((group) => [`.SS ${group}`, ...bindingsIn(group).map(formatBinding)]).join("\n"),
    ...Object.fromEntries(sections.map(({ title, rows }) => [title, rows.map(formatRow).join("\n")])),
  };
  const template = readFileSync(new URL("man-page.roff", import.meta.url), "utf8");
  return template.replace(/\{\{(.+?)\}\}/g, (placeholder, name) => {
    if (!(name in parts)) throw new Error(`The man page asks for ${placeholder}, which --help does not have.`);
    return parts[name];
  });
}

function formatOption({ names, value, description }) {
  const flags = names.map((name) => bold(escapeText(name))).join(", ");
  return entry(flags + formatValue(value), description);
}

function formatValue(value) {
  if (!value) return "";
  const text = value.choices?.map(bold).join("|") ?? italic(value.name);
  return value.isOptional ? `[=${text}]` : ` ${text}`;
}

/** What the mouse does has no keys, only a name. */
function formatBinding({ commands, help: [name, meaning] }) {
  const keys = Object.values(commands).flat();
  const names = keys.length > 0 ? keys.map((key) => (key === " " ? "space" : key)) : [name];
  return entry(names.map((each) => bold(escapeText(each))).join(" "), meaning);
}

const formatRow = ([term, meaning]) => entry(bold(escapeText(term)), meaning);
const entry = (term, meaning) => `.TP\n${term}\n${escapeText(asSentence(meaning))}`;
const bold = (text) => `\\fB${text}\\fR`;
const italic = (text) => `\\fI${text}\\fR`;

/** A format's name keeps its case. */
const asSentence = (text) => `${text.replace(/^(?!tui\b)[a-z]/, (first) => first.toUpperCase())}.`;

const escapes = { "\\": "\\e", "-": "\\-", "'": "\\(aq", "~": "\\(ti" };

/** Left alone, roff may print look-alikes of these characters, which a shell does not accept. */
const escapeText = (text) => text.replace(/[\\'~-]/g, (character) => escapes[character]).replace(/^\./, "\\&.");
