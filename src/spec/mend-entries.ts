// Changes or drops the entries of `%files` for which rpmbuild found nothing.
import { basename, dirname, extname } from "node:path/posix";
import type { LostEntry, SpecRemedy, SpecTraces } from "../model/remedy.ts";
import { type Edit, NoPatch } from "./edit.ts";
import { claimedBy, type Entry, entriesOf, isAbsolute } from "./entries.ts";
import { essentialIn } from "./essentials.ts";
import { globPattern } from "./globs.ts";
import { mannerOf } from "./manner.ts";
import { directoriesOf, type Manner, unitsOf, writePath } from "./new-entries.ts";
import type { Spec } from "./parse.ts";

/** The change to one entry: `written` is its new text, or `null` to drop it, and `edit` is what must change with it. */
type Mending = { readonly entry: Entry; readonly path: string; readonly written: string | null; readonly edit?: Edit };

export function mendEntries(
  spec: Spec,
  { lost, layout }: Extract<SpecRemedy, { kind: "mend-entries" }>,
  { packages }: SpecTraces,
): Edit[] {
  const all = entriesOf(spec, layout);
  const failed = packages.at(-1);
  const own = all.filter(({ section: { packageName } }) => failed === undefined || (packageName ?? failed) === failed);
  const found = lost.map((each) => ({ lost: each, entry: entryFor(each.path, own) }));
  const isClaimed = claimedBy(all.filter((entry) => !found.some((each) => each.entry === entry)));
  const manner = mannerOf(spec, all, layout);
  const mendings = found.map(({ lost: each, entry }): Mending => {
    const isAlone = lost.filter(({ path }) => dirname(path) === dirname(each.path)).length === 1;
    const mended = isCopied(entry)
      ? renameCopied(each, own)
      : mend(spec, entry, unclaimed(each, isClaimed, isAlone), manner);
    return { entry, path: each.path, ...mended };
  });
  refuseLoss(mendings, own);
  const lines = [...new Set(mendings.map(({ entry }) => entry.line))];
  return [
    ...mendings.flatMap(({ edit }) => edit ?? []),
    ...lines.map((line) => ({
      line,
      text: rewrite(
        line.text,
        all.filter((entry) => entry.line === line),
        mendings,
      ),
    })),
  ];
}

function entryFor(path: string, entries: readonly Entry[]): Entry {
  const copied = /^\/usr\/share\/(?:doc|licenses)\/[^/]+\/([^/]+)$/.exec(path)?.[1];
  const fits = (entry: Entry): boolean =>
    isCopied(entry) ? globPattern(basename(entry.glob)).test(copied ?? "/") : globPattern(entry.glob).test(path);
  const fitting = entries.filter((entry) => !entry.directives.includes("exclude") && fits(entry));
  const exact = fitting.filter(({ glob }) => basename(glob) === basename(path));
  const [entry, other] = exact.length > 0 ? exact : fitting.filter(({ glob }) => /[%{]/.test(basename(glob)));
  if (entry === undefined) throw new NoPatch(`the spec does not list ${path}`);
  if (other !== undefined) throw new NoPatch(`several lines of the spec could be the one for ${path}`);
  return entry;
}

/** Whether the entry is a relative `%doc` or `%license` path, which rpmbuild copies from the sources. */
function isCopied(entry: Entry): boolean {
  return !isAbsolute(entry) && !entry.glob.startsWith("%");
}

/**
 * Narrows a lost entry's candidates to the paths that no other entry claims. A neighbour counts as the renamed file
 * only where its directory has exactly one such new file and one lost entry.
 */
function unclaimed(
  { path, successors, neighbours }: LostEntry,
  isClaimed: (path: string) => boolean,
  isAlone: boolean,
): LostEntry {
  const free = (paths: readonly string[]): string[] => paths.filter((each) => !isClaimed(each));
  const renamed = free(neighbours).filter(
    (each) => isAlone && extname(each) === extname(path.replace(/(?:\.gz)?\*?$/, "")),
  );
  return { path, successors: free(successors), neighbours: renamed.length === 1 ? renamed : [] };
}

function mend(
  spec: Spec,
  entry: Entry,
  { path, successors, neighbours }: LostEntry,
  manner: Manner,
): Pick<Mending, "written" | "edit"> {
  const [successor = neighbours[0]] = successors;
  if (successor === undefined) return { written: null };
  if (new Set(successors.map((each) => dirname(each))).size > 1)
    throw new NoPatch(`%install puts ${basename(path)} in several places`);
  const isMoved = dirname(successor) !== dirname(path);
  const soname = /\.so\.(\d[\d.]*?)(?=\.?\*|\{|$)/.exec(path)?.[1];
  if (soname !== undefined && successors.length > 0 && !isMoved) return renumber(spec, entry, soname, successors);
  const name = /\/([^/"]+\/?)"?$/.exec(entry.written)?.[1];
  if (
    isMoved &&
    name !== undefined &&
    globPattern(basename(path)).test(basename(successor)) &&
    !/[ "]/.test(successor + entry.written)
  ) {
    const isOccupied = (directory: string): boolean =>
      entriesOf(spec, manner.layout).some(({ glob }) => `${glob}/`.startsWith(`${directory}/`));
    const [own = successor] = unitsOf([successor], spec.name, isOccupied);
    const added = directoriesOf(successor)
      .filter((each) => `${each}/`.startsWith(own))
      .map((each) => `%dir ${writePath(each, manner)}`);
    return {
      written: `${writePath(dirname(successor), manner).replace(/\*$/, "")}/${name}`,
      edit: { line: entry.line, added },
    };
  }
  if (successors.length > 1) throw new NoPatch(`several files could be the new ${basename(path)}`);
  return { written: writePath(successor, manner) + (entry.written.endsWith("/") ? "/" : "") };
}

function renameCopied({ path, successors }: LostEntry, entries: readonly Entry[]): Pick<Mending, "written"> {
  const isListed = (name: string): boolean =>
    entries.some((entry) => isCopied(entry) && globPattern(entry.glob).test(name));
  const names = successors.filter((each) => dirname(each) === dirname(path)).map((each) => basename(each));
  return { written: names.filter((name) => /^[\w.-]+$/.test(name) && !isListed(name)).join(" ") || null };
}

/** Updates the soname's number in an entry. The number stays spelled out, so that its next change is noticed too. */
function renumber(
  spec: Spec,
  { written }: Entry,
  old: string,
  successors: readonly string[],
): Pick<Mending, "written" | "edit"> {
  const parts = old.split(".").length;
  const numbers = new Set(
    successors.map((each) => /\.so\.([\d.]+)$/.exec(each)?.[1]?.split(".").slice(0, parts).join(".")),
  );
  const [number, other] = [...numbers].filter((each) => each?.split(".").length === parts);
  if (number === undefined || other !== undefined)
    throw new NoPatch("the log does not show the library's one new number");
  if (written.includes(`.so.${old}`)) return { written: written.replace(`.so.${old}`, `.so.${number}`) };
  const macro = /\.so\.%\{?(\w+)/.exec(written)?.[1] ?? "";
  const line = spec.sections[0]?.lines.find(
    ({ text }) => text.trim().split(/\s+/).slice(1).join(" ") === `${macro} ${old}`,
  );
  if (line === undefined || spec.macros.get(macro) !== old) throw new NoPatch("the soname's number comes from a macro");
  return { written, edit: { line, text: line.text.replace(/\S+(?=\s*$)/, number) } };
}

function refuseLoss(mendings: readonly Mending[], entries: readonly Entry[]): void {
  const dropped = mendings.filter(({ written }) => written === null);
  const kept = entries.filter(
    (entry) =>
      !dropped.some((each) => each.entry === entry) &&
      !entry.directives.some((name) => /^(?:dir|exclude|ghost)$/.test(name)),
  );
  const pathOf = (entry: Entry): string =>
    isCopied(entry)
      ? `/usr/share/${entry.directives.includes("license") ? "licenses" : "doc"}/${entry.glob}`
      : entry.glob;
  const keptSorts = new Set(kept.map((entry) => essentialIn(pathOf(entry))));
  for (const { path } of dropped) {
    const sort = essentialIn(path);
    if (sort !== undefined && !keptSorts.has(sort)) throw new NoPatch(`${path} is the package's only ${sort}`);
  }
  const isContent = (entry: Entry): boolean => !isCopied(entry);
  if (dropped.some(({ entry }) => isContent(entry)) && !kept.some(isContent))
    throw new NoPatch("the package would be left empty");
}

function rewrite(text: string, entries: readonly Entry[], mendings: readonly Mending[]): string | null {
  const writtenOf = (entry: Entry): string | null => {
    const mending = mendings.find((each) => each.entry === entry);
    return mending ? mending.written : entry.written;
  };
  if (entries.every((entry) => writtenOf(entry) === null)) return null;
  return entries.reduceRight((line, entry) => {
    const [before, written] = [line.slice(0, entry.offset), writtenOf(entry)];
    return (written === null ? before.trimEnd() : before + written) + line.slice(entry.offset + entry.written.length);
  }, text);
}
