// The changes to a spec's tags: BuildRequires, Patch and BuildArch.
import { basename } from "node:path/posix";
import { plainName, providerNames, withoutVersion } from "../model/providers.ts";
import type { SpecTraces } from "../model/remedy.ts";
import { type Edit, NoPatch } from "./edit.ts";
import { expand } from "./macros.ts";
import { isCode, type Spec, type SpecLine, sectionsOf, unconditionalLines } from "./parse.ts";

const buildRequires = /^\s*BuildRequires\s*:\s*/i;
/** Matches a name with an optional version, and with nothing that rpm would expand. */
const inertRequirement = /^[\w/][\w.+:/()[\]-]*(?: [<>=]+ [\w.~]+)?$/;

export function addBuildRequires(spec: Spec, names: readonly string[]): Edit[] {
  const odd = names.find((name) => !inertRequirement.test(name));
  if (odd !== undefined) throw new NoPatch(`${odd} is no name for BuildRequires`);
  const present = sectionsOf(spec, "package")
    .flatMap(({ lines }) => lines.filter(({ text }) => buildRequires.test(text)))
    .flatMap(({ text }) => expand(text.replace(buildRequires, ""), pythonMacros(spec)).split(/[\s,]+/));
  const presentAs = (name: string): string | undefined =>
    present.find(
      (each) =>
        each === withoutVersion(name) ||
        providerNames(name).includes(plainName(each)) ||
        providerNames(each).includes(name),
    );
  const absent = names.filter((name) => presentAs(name) === undefined);
  if (absent.length === 0) {
    const has = `the spec has BuildRequires: ${presentAs(names[0] ?? "")} already`;
    const checks =
      "Check that no condition leaves it out, that it was installed, and that the build looks where it is.";
    throw new NoPatch(has, `T${has.slice(1)}. ${checks}`);
  }
  const lines = spec.sections[0] ? unconditionalLines(spec.sections[0]) : [];
  const line =
    lines.findLast(({ text }) => buildRequires.test(text)) ?? lines.findLast(({ text }) => /^\w+\s*:/.test(text));
  if (line === undefined || line.text.endsWith("\\"))
    throw new NoPatch("the spec has no plain place for BuildRequires");
  return [{ line, added: absent.map((name) => tagLike(line) + name) }];
}

function pythonMacros({ macros }: Spec): Spec["macros"] {
  return new Map([["python3_pkgversion", "3"], ...macros]);
}

/** Writes `BuildRequires:` with the same padding as the tag on the given line. */
function tagLike({ text }: SpecLine): string {
  const own = buildRequires.exec(text)?.[0];
  const [start = "", gap = " "] = /^\w+\s*:(\s*)/.exec(text) ?? [];
  return own ?? (gap.includes("\t") ? "BuildRequires:\t" : "BuildRequires: ".padEnd(gap.length > 1 ? start.length : 0));
}

export function dropPatch(spec: Spec, file: string): Edit[] {
  const isNaming = (text: string): boolean => basename(expand(text.trim(), spec.macros)) === file;
  const tag = /^Patch(\d*)\s*:\s*(.*)/i;
  const lines = [...sectionsOf(spec, "package"), ...sectionsOf(spec, "patchlist")].flatMap((section) => section.lines);
  const [line, other] = lines.filter((each) => isCode(each) && isNaming(tag.exec(each.text)?.[2] ?? each.text));
  if (line === undefined || other !== undefined) throw new NoPatch(`the spec does not have ${file} exactly once`);
  const at = (index: number): SpecLine | undefined => lines.find((each) => each.index === index);
  const comments: SpecLine[] = [];
  // A comment above a run of patches may be about them all, so it is removed only if no other patch follows.
  const next = at(line.index + 1);
  const isShared = next !== undefined && isCode(next) && (tag.test(next.text) || !tag.test(line.text));
  for (let above = at(line.index - 1); !isShared && above?.text.startsWith("#"); above = at(above.index - 1))
    comments.push(above);
  return [line, ...comments, ...usesOf(spec, tag.exec(line.text)?.[1] ?? "")].map((each) => ({
    line: each,
    text: null,
  }));
}

/** The lines that apply the patch with this number. */
function usesOf(spec: Spec, number: string): SpecLine[] {
  const lines = sectionsOf(spec, "prep").flatMap((section) => section.lines.filter(isCode));
  const numbersIn = ({ text }: SpecLine): number[] =>
    [...text.matchAll(/(?:^\s*%patch ?|\s-P ?|%\{?PATCH|%autopatch .*)(\d+)/g)].map(([, digits]) => Number(digits));
  const numbered = lines.filter(({ text }) => /^\s*%patch|%\{?PATCH\d|^\s*%autopatch.*(?:-[mM]|\s\d)/.test(text));
  const uses = numbered.filter((line) => numbersIn(line).includes(Number(number)));
  const isPlain = (line: SpecLine): boolean => /^\s*%patch/.test(line.text) && numbersIn(line).length === 1;
  if ((number === "" && numbered.length > 0) || !uses.every(isPlain))
    throw new NoPatch("%prep applies that patch together with others");
  return uses;
}

/**
 * Removes `BuildArch: noarch` from the failed package and from the preamble, since either makes a subpackage noarch.
 */
export function dropNoarch(spec: Spec, { packages }: SpecTraces): Edit[] {
  const lines = sectionsOf(spec, "package")
    .filter(({ header, packageName }) => header === null || packageName === packages.at(-1))
    .flatMap((section) => section.lines.filter(({ text }) => /^BuildArch(?:itectures)?\s*:\s*noarch\s*$/i.test(text)));
  if (lines.length === 0) throw new NoPatch("that package is not noarch in this spec");
  return lines.map((line) => ({ line, text: null }));
}
