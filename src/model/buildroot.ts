import type { Buildroot } from "./builder-log.ts";
import type { ChangedPackage } from "./history.ts";

/** What a great many builds run or link, so that a change in one breaks packages that never name it. */
const toolchain =
  /^(?:gcc|gcc-c\+\+|gcc-gfortran|clang|llvm|lld|binutils|glibc(?:-devel)?|libstdc\+\+(?:-devel)?|kernel-headers|cmake|meson|make|ninja(?:-build)?|autoconf|automake|libtool|rpm(?:-build)?|.+-rpm-(?:config|macros)|python3[\d.]*(?:-(?:base|devel|setuptools|pip|pytest|[Cc]ython))?|perl(?:-interpreter)?|ruby|rust|cargo|golang|go[\d.]*|ghc|ocaml|erlang|nodejs\d*|R-core|vala|maven|java-.+-openjdk(?:-devel|-headless)?)$/;

/** What packagers put around a project's own name: `python3-sphinx`, `rust-serde+std-devel`, `libfmt11`. */
const languagePrefix = /^(?:python[\d.]*|perl|rubygem|ruby[\d.]*-rubygem|rust|golang|nodejs|ghc|ocaml|erlang|php|r)-/;
const partSuffix = /(?:\+[\w-]+)?(?:-(?:devel|libs?|static|headers|common|core|base|tools|utils|bin|data))*$/;

/** The words of paths and messages, which are also packages in most buildroots. */
const everydayWords: ReadonlySet<string> = new Set(
  "file which time patch info setup test check error filesystem make install build module lib".split(" "),
);

/** Each package whose version differs, was added or is gone, the likeliest cause of a failure first. */
export function compareBuildroots(before: Buildroot, after: Buildroot, suspects: readonly string[]): ChangedPackage[] {
  const [older, newer] = [new Map(Object.entries(before)), new Map(Object.entries(after))];
  const mentions = mentionsIn(suspects);
  return [...new Set([...older.keys(), ...newer.keys()])]
    .sort()
    .map((name) => ({ name, before: older.get(name) ?? null, after: newer.get(name) ?? null }))
    .filter((change) => !isSameVersion(change))
    .map((change) => ({ change, mention: mentionOf(change.name, mentions), weight: weightOf(change) }))
    .sort((a, b) => a.mention - b.mention || a.weight - b.weight)
    .map(({ change }) => change);
}

/** Mock's list and the Open Build Service's can leave epochs out, where dnf's have them. */
function isSameVersion({ before, after }: ChangedPackage): boolean {
  if (before === null || after === null) return false;
  if (before.includes(":") && after.includes(":")) return before === after;
  return withoutEpoch(before) === withoutEpoch(after);
}

function withoutEpoch(version: string): string {
  return version.slice(version.indexOf(":") + 1);
}

/** The lowest is the likeliest: a new upstream version, a package that is gone, one that is new, a mere rebuild. */
function weightOf({ name, before, after }: ChangedPackage): number {
  const upstreamOf = (version: string): string => withoutEpoch(version).replace(/-[^-]*$/, "");
  const byRole = toolchain.test(name) ? 0 : 1;
  if (after === null) return 2 + byRole;
  if (before === null) return 4 + byRole;
  return (upstreamOf(before) === upstreamOf(after) ? 6 : 0) + byRole;
}

/** From the stem of each name in the texts to the index of the first text that holds it. */
function mentionsIn(texts: readonly string[]): Map<string, number> {
  const mentions = new Map<string, number>();
  for (const [index, text] of texts.entries()) {
    for (const stem of namesIn(text).map(stemOf)) {
      if (stem.length > 1 && !everydayWords.has(stem) && !mentions.has(stem)) mentions.set(stem, index);
    }
  }
  return mentions;
}

/** `HTTP::Daemon`, `HTTP/Daemon.pm` and `zope.interface` are names as a whole, and `libfmt.so.10` by its first part. */
function namesIn(text: string): string[] {
  const spelled = text.replace(/::|\/(?=[A-Z][\w/]{0,99}\.pm\b)/g, "-").replace(/(?<=\s)-l(?=\w)/g, "lib");
  return (spelled.match(/\w[\w+.-]*/g) ?? []).flatMap((word) => [word, word.split(".")[0] ?? word]);
}

function mentionOf(name: string, mentions: ReadonlyMap<string, number>): number {
  return mentions.get(stemOf(name)) ?? Number.MAX_SAFE_INTEGER;
}

/** What `fmt`, `fmt-devel`, `libfmt11` and `python3-fmt` have in common. */
function stemOf(name: string): string {
  return name
    .slice(0, 100)
    .toLowerCase()
    .replace(languagePrefix, "")
    .replace(partSuffix, "")
    .replace(/^lib(?=..)|[\d._+-]+$/g, "")
    .replace(/[._]/g, "-");
}
