import { languages } from "./languages.ts";
import { native } from "./native.ts";
import type { Message, Need, Wording } from "./need.ts";
import { packages } from "./packages.ts";
import { complaints, plainLacks, probes, speaksOfLack, versions } from "./prose.ts";
import { pythonNeeds } from "./python.ts";
import { tools } from "./tools.ts";

const toolWordings = [...packages, ...native, ...tools, ...pythonNeeds, ...languages];
export const wordings: readonly Wording[] = [...toolWordings, ...versions, ...probes, ...complaints, ...plainLacks];

const maxNameLength = 200;

export interface Statement extends Message {
  /** For a configure script's error, this is what the script printed about the last thing that it looked for. */
  readonly probe: string | null;
}

/**
 * Reads what is missing from the surest source that names anything: a tool's own wording, then a probe, then a
 * sentence.
 */
export function readNeeds(statement: Statement): Need[] {
  const { message, probe } = statement;
  const isLack = probe !== null && speaksOfLack(message);
  const read = (table: readonly Wording[], text: string): Need[] =>
    table.flatMap((wording) => needsIn(text, wording, statement));
  const sources = [
    () => read(toolWordings, message),
    () => (isLack ? read(toolWordings, probe) : []),
    // A sentence often names one thing twice, the second time as another distribution calls it.
    () => read(versions, message).slice(0, 1),
    () => (isLack ? read(probes, probe) : []),
    () => (isLack ? read(complaints, message).slice(0, 1) : []),
    // The error can be a mere "Missing libraries", after a warning that names them.
    () => (isLack ? read(complaints, probe).slice(0, 1) : []),
    () => read(plainLacks, message).slice(0, 1),
  ];
  const needs = sources.reduce<Need[]>((found, source) => (found.length > 0 ? found : source()), []);
  return distinct(needs).map((need) => withVersion(need, `${message} ${probe ?? ""}`));
}

export function needsIn(text: string, wording: Wording, context: Message): Need[] {
  const entries = capturesOf(wording.pattern, text).flatMap((captures) =>
    captures.list === undefined || wording.entry === undefined ? [captures] : capturesOf(wording.entry, captures.list),
  );
  return entries.flatMap(({ name: said = wording.name, wanted, least, exact, found, by }) => {
    if (said === undefined || said.length > maxNameLength) return [];
    const versions = exact === undefined ? (wanted ?? least) : `= ${exact}`;
    return [{ said, wanted: versions, found, by, ...wording.naming(said, context) }];
  });
}

/**
 * Keeps one need for each name. Tools say one need in several ways, and the tables have the fullest wording first, so
 * the first is kept unless only a later one has a version.
 */
export function distinct(needs: readonly Need[]): Need[] {
  const byName = new Map<string, Need>();
  for (const need of needs) {
    const known = byName.get(need.name);
    if (known === undefined || (known.wanted === undefined && need.wanted !== undefined)) byName.set(need.name, need);
  }
  return [...byName.values()];
}

/**
 * Writes a need as a requirement, with its version where rpm can say that in one comparison. A bare version is taken as
 * the least that would do.
 */
export function requirementOf({ name, wanted = "" }: Need): string {
  const [, operator = ">=", version] = /^(>=|<=|==?|<|>)? *v?(\d[\w.~]*)$/.exec(wanted) ?? [];
  // Fedora's generator writes 3.4.0 as 3.4, which rpm takes for the older of the two.
  const provided = name.startsWith("python3dist(") ? version?.replace(/(?:\.0+)+$/, "") : version;
  return provided === undefined || provided === "0" ? name : `${name} ${operator.replace("==", "=")} ${provided}`;
}

/** Adds the wanted version to a pkg-config need. pkg-config names only the module, and its caller names the version. */
function withVersion(need: Need, text: string): Need {
  if (need.wanted !== undefined || !need.name.startsWith("pkgconfig(")) return need;
  const asked = capturesOf(/(?<![\w.+-])(?<name>[\w.+-]+) ?(?<wanted>[<>=]=? ?\d[\w.]*\b)/, text);
  return { ...need, wanted: asked.find(({ name }) => name === need.said)?.wanted };
}

function capturesOf(pattern: RegExp, text: string): Partial<Record<string, string>>[] {
  if (!pattern.test(text)) return [];
  return [...text.matchAll(new RegExp(pattern, `${pattern.flags}g`))].map(({ groups }) => groups ?? {});
}
