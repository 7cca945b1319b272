import { type Macros, resolve } from "./macros.ts";

export interface SpecLine {
  /** The line's position in the spec, counted from 0. */
  readonly index: number;
  /** The line's text without its line ending. */
  readonly text: string;
  /** How many `%if` blocks are open around the line. */
  readonly depth: number;
}

export interface Section {
  /** The section's keyword, such as `prep`, `install` or `files`. The preamble counts as `package`. */
  readonly kind: string;
  /** The line that opens the section; `null` for the preamble. */
  readonly header: SpecLine | null;
  /** The package that the section is about, where that can be told. */
  readonly packageName: string | null;
  /** The section's body, without the `%if`, `%else` and `%endif` lines. */
  readonly lines: readonly SpecLine[];
}

/** A spec, read as text. Conditionals are not decided, so the lines of every branch are here. */
export interface Spec {
  readonly text: string;
  readonly sections: readonly Section[];
  readonly macros: Macros;
  readonly name: string | null;
  readonly version: string | null;
}

const sectionStart =
  /^%(package|description|prep|generate_buildrequires|conf|build|install|check|clean|files|changelog|patchlist|sourcelist|(?:pre|post)(?:un)?(?:trans)?|(?:trans)?(?:file)?trigger\w*|verifyscript)(?=\s|$)/;
const definition = /^\s*%(?:global|define)\s+(\w+)(\(.*?\))?\s+(.*)/;
const macroTag = /^(Name|Version)\s*:\s*(.*)/i;

export function parseSpec(text: string): Spec {
  const macros = new Map<string, string | null>([["nil", ""]]);
  const define = (name: string, body: string | null): void => {
    macros.set(name, macros.has(name) && macros.get(name) !== body ? null : body);
  };
  const preamble = { kind: "package", header: null as SpecLine | null, lines: [] as SpecLine[] };
  const sections = [preamble];
  let depth = 0;
  let isInDefinition = false;
  for (const [index, raw] of text.split("\n").entries()) {
    const line = { index, depth, text: raw.replace(/^\ufeff|\r$/g, "") };
    const [, name, parameters, body = ""] = definition.exec(line.text) ?? [];
    const wasInDefinition: boolean = isInDefinition;
    isInDefinition = (wasInDefinition || name !== undefined) && line.text.endsWith("\\");
    if (wasInDefinition) continue;
    if (name !== undefined) define(name, parameters || isInDefinition ? null : body.trim());
    const [, tag, value = ""] = (sections.length === 1 && macroTag.exec(line.text)) || [];
    if (tag !== undefined) define(tag.toLowerCase(), value.trim().replace(/^%\{?(?:name|version)\}?$/, "") || null);
    const kind = sectionStart.exec(line.text)?.[1];
    if (/^\s*%if/.test(line.text)) depth++;
    else if (/^\s*%endif\b/.test(line.text)) depth--;
    else if (kind !== undefined) sections.push({ kind, header: line, lines: [] });
    else if (!/^\s*%el(?:se|if)/.test(line.text)) sections.at(-1)?.lines.push(line);
  }
  return {
    text,
    macros,
    name: resolve("%{name}", macros),
    version: resolve("%{version}", macros),
    sections: sections.map((section) => ({ ...section, packageName: packageOf(section.header?.text ?? "", macros) })),
  };
}

export function sectionsOf({ sections }: Spec, kind: string): Section[] {
  return sections.filter((section) => section.kind === kind);
}

/** The lines of a section that are under no more conditions than its header is. */
export function unconditionalLines({ header, lines }: Section): SpecLine[] {
  return lines.filter(({ depth }) => depth === (header?.depth ?? 0));
}

export function isCode({ text }: SpecLine): boolean {
  return /^\s*[^\s#]/.test(text);
}

function packageOf(header: string, macros: Macros): string | null {
  const [first, second] = header
    .replace(/\s-[fp]\s+\S+/g, "")
    .trim()
    .split(/\s+/)
    .slice(1);
  return resolve(first === "-n" ? second : first ? `%{name}-${first}` : "%{name}", macros);
}
