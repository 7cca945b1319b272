import { createTwoFilesPatch, FILE_HEADERS_ONLY } from "diff";
import type { Patch } from "../model/failure.ts";
import type { SpecRemedy, SpecTraces } from "../model/remedy.ts";
import { defuseCiCommands } from "../text/ci-commands.ts";
import { cleanLine, oneLine } from "../text/sanitize.ts";
import { applyEdits, type Edit, NoPatch } from "./edit.ts";
import { resolve } from "./macros.ts";
import { mendEntries } from "./mend-entries.ts";
import { packageFiles } from "./package-files.ts";
import { parseSpec, type Spec, sectionsOf } from "./parse.ts";
import { addBuildRequires, dropNoarch, dropPatch } from "./tags.ts";

export interface SpecFile {
  /** The file's name without its directory. */
  readonly name: string;
  readonly text: string;
}

/** Makes the diff that carries a remedy out, or gives the reason why there is none. */
export function patchFor({ name, text }: SpecFile, remedy: SpecRemedy, traces: SpecTraces): Patch {
  try {
    const spec = parseSpec(text);
    const difference = differenceOf(spec, traces);
    if (difference !== null) throw new NoPatch(`${name} did not make this log: ${difference}`);
    const mended = applyEdits(text, editsFor(spec, remedy, traces));
    if (mended === text) throw new NoPatch("the spec says that already");
    const options = { context: 3, headerOptions: FILE_HEADERS_ONLY };
    const diff = createTwoFilesPatch(`a/${name}`, `b/${name}`, text, mended, undefined, undefined, options);
    if (!isInert(diff)) throw new NoPatch("the lines around the change are not plain UTF-8 text");
    return { diff };
  } catch (error) {
    if (!(error instanceof NoPatch)) throw error;
    return { diff: null, reason: oneLine(error.message), advice: error.advice && oneLine(error.advice) };
  }
}

/** Whether the log proves that it is of this spec's package. */
export function isSpecOf({ name: fileName, text }: SpecFile, traces: SpecTraces): boolean {
  const spec = parseSpec(text);
  const pairs = [
    [traces.name, spec.name],
    [traces.directory, directoryOf(spec)],
    [traces.fileName, fileName],
  ];
  return pairs.some(([shown, own]) => shown !== null && shown === own);
}

function editsFor(spec: Spec, remedy: SpecRemedy, traces: SpecTraces): Edit[] {
  switch (remedy.kind) {
    case "add-build-requires":
      return addBuildRequires(spec, remedy.names);
    case "package-files":
      return packageFiles(spec, remedy, traces);
    case "mend-entries":
      return mendEntries(spec, remedy, traces);
    case "drop-patch":
      return dropPatch(spec, remedy.file);
    case "drop-noarch":
      return dropNoarch(spec, traces);
  }
}

function differenceOf(spec: Spec, traces: SpecTraces): string | null {
  const facts = [
    ["is of the package", traces.name, spec.name],
    ["is of version", traces.version, spec.version],
    ["unpacks", traces.directory, directoryOf(spec)],
  ];
  const [what, shown, own] = facts.find(([, one, other]) => one !== null && other !== null && one !== other) ?? [];
  if (what !== undefined) return `the log ${what} ${shown}, and not ${own}`;
  const names = sectionsOf(spec, "files").map(({ packageName }) => packageName);
  // Macros make the packages of debugging data, of languages and of extras, so those have no `%files` section.
  const unlisted = traces.packages.find(
    (name) => !names.includes(name) && !/-debug(?:info|source)$|\+|-langpack-/.test(name),
  );
  const isKnown = !names.includes(null) && !/^%\{?\w*(?:package|pkg)\w+|^%\{?\w+package/m.test(spec.text);
  return unlisted !== undefined && isKnown ? `the log builds ${unlisted}, which the spec lacks` : null;
}

function directoryOf(spec: Spec): string | null {
  const setups = sectionsOf(spec, "prep").flatMap(({ lines }) =>
    lines.filter(({ text }) => /^\s*%(?:auto)?setup\b/.test(text)),
  );
  if (setups.length !== 1) return null;
  const named = /\s-[a-zA-Z]*n\s*(\S+)/.exec(setups[0]?.text ?? "")?.[1];
  return resolve(named?.replace(/^["']|["']$/g, "") ?? "%{name}-%{version}", spec.macros);
}

/**
 * Whether a diff is safe to print. It must reach `patch` unchanged, so one that a terminal or a CI runner would obey is
 * not offered.
 */
function isInert(diff: string): boolean {
  const lines = diff.replace("\ufeff", "").split("\n");
  return (
    !diff.includes("\ufffd") &&
    defuseCiCommands(diff) === diff &&
    lines.every((line) => cleanLine(line) === line.trimEnd())
  );
}
