// Puts a remedy into words.
import { basename, dirname } from "node:path/posix";
import type { Cause } from "../../model/cause.ts";
import type { Layout, LostEntry, Remedy } from "../../model/remedy.ts";
import { essentialIn } from "../../spec/essentials.ts";
import { linesFor, type Manner, translation, unitsOf, writePath } from "../../spec/new-entries.ts";
import { listSome } from "../../text/words.ts";

type Words = Pick<Cause, "nextStep" | "paste">;

/** More names than this are easier to paste as lines than to pick out of a sentence. */
const maxNamesInSentence = 3;
const maxLostEntries = 6;
const maxPastedLines = 200;

export function wordsFor(remedy: Remedy, packageName: string | null): Words {
  switch (remedy.kind) {
    case "add-build-requires": {
      const nextStep = remedy.wording.replace("$<names>", () => remedy.names.join(", "));
      const lines = remedy.names.map((name) => `BuildRequires: ${name}`);
      return lines.length > maxNamesInSentence
        ? { nextStep, paste: { lead: "Add to the spec:", lines } }
        : { nextStep };
    }
    case "package-files":
      return describeUnpackaged(remedy, packageName);
    case "mend-entries":
      return { nextStep: describeLost(remedy.lost, remedy.layout) };
    case "drop-patch":
      return { nextStep: `The sources already hold this change. Drop ${remedy.file}.` };
    case "drop-noarch":
      return { nextStep: "Drop BuildArch: noarch, or keep the binaries out of that package." };
    case "change-version": {
      const fact = `${remedy.requirement} is needed, and ${remedy.installed} is installed`;
      return {
        nextStep: remedy.isTooOld
          ? `${fact}, which is too old. Build a newer one in this project first, or use a newer chroot.`
          : `${fact}. Relax the requirement, or build a version that fits in this project first.`,
      };
    }
    case "skip-tests":
      return remedy.option.length === 0
        ? { nextStep: remedy.lead }
        : pasted(`${remedy.lead}:`.replace(",:", ":"), remedy.option, " ");
    case "installed-not-found":
    case "by-hand":
      return { nextStep: remedy.advice };
    case "unknown":
      return { nextStep: `The log does not tell the fix. Start at ${remedy.place ?? "this line"}.` };
  }
}

function pasted(lead: string, lines: readonly string[], separator: string): Words {
  return { nextStep: `${lead} ${lines.join(separator)}`, paste: { lead, lines } };
}

function plainManner(layout: Layout): Manner {
  return {
    layout,
    name: null,
    version: null,
    hasBraces: true,
    isDefined: (macro) => /^(?:python3_|perl_|_unitdir)/.test(macro),
  };
}

function describeUnpackaged(
  { paths, occupied, layout }: Extract<Remedy, { kind: "package-files" }>,
  packageName: string | null,
): Words {
  const files = paths.filter((path) => !translation.test(path));
  const domains = [...new Set(paths.flatMap((path) => translation.exec(path)?.groups?.domain ?? []))];
  const units = unitsOf(files, packageName, (directory) => occupied.includes(directory));
  // Without the spec, a directory with one new file may well hold others that are listed.
  const holds = (unit: string): string[] => files.filter((path) => path.startsWith(unit));
  const sure = units.flatMap((unit) => (unit.endsWith("/") && holds(unit).length < 2 ? holds(unit) : unit));
  const lines = [...new Set(sure.flatMap((unit) => linesFor(unit, files, plainManner(layout))))];
  const findLang = domains
    .map((domain) => `End %install with %find_lang ${domain}, and give %files -f ${domain}.lang.`)
    .join(" ");
  if (lines.length === 0) return { nextStep: findLang };
  const shown =
    lines.length > maxPastedLines
      ? [...lines.slice(0, maxPastedLines), `# and ${lines.length - maxPastedLines} more`]
      : lines;
  return pasted(`${findLang} Add to %files:`.trim(), shown, ", ");
}

function describeLost(lost: readonly LostEntry[], layout: Layout): string {
  const write = (path: string): string =>
    /^\/usr\/share\/(?:doc|licenses)\/[^/]+\/[^/]+$/.test(path)
      ? basename(path)
      : /[*?{[]/.test(path)
        ? `${write(dirname(path))}/${basename(path)}`
        : writePath(path, plainManner(layout)).replace(/\*$/, "");
  const list = (entries: readonly LostEntry[]): string =>
    listSome(
      entries.map(({ path }) => write(path)),
      maxLostEntries,
    );
  const replaced = lost.filter(({ successors }) => successors.length > 0);
  const gone = lost.filter(({ successors }) => successors.length === 0);
  const essential = gone.filter(({ path }) => essentialIn(path) !== undefined);
  const others = gone.filter((entry) => !essential.includes(entry));
  const successors = [...new Set(replaced.flatMap((entry) => entry.successors.map(write)))];
  const isSoname = replaced.some(
    ({ path, successors: [next = ""] }) => path.includes(".so.") && basename(next) !== basename(path),
  );
  return [
    replaced.length > 0 &&
      `This version has ${listSome(successors, maxLostEntries)}. List that in %files in place of ${list(replaced)}.`,
    isSoname && "A new soname means that what links to the library must be rebuilt.",
    essential.length > 0 &&
      `The build has no ${list(essential)}. Find out why, or what it is called now, and correct %files or %install.`,
    others.length > 0 &&
      essential.length === 0 &&
      `Remove ${list(others)} from %files if this version has dropped it, or else correct the path.`,
  ]
    .filter(Boolean)
    .join(" ");
}
