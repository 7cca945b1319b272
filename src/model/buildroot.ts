import type { Buildroot } from "./builder-log.ts";
import type { ChangedPackage } from "./history.ts";

/** The packages that a great many builds run or link, so that a change in one breaks packages that never name it. */
const toolchain =
  /^(?:gcc|gcc-c\+\+|gcc-gfortran|clang|llvm|lld|binutils|glibc(?:-devel)?|libstdc\+\+(?:-devel)?|kernel-headers|cmake|meson|make|ninja(?:-build)?|autoconf|automake|libtool|rpm(?:-build)?|.+-rpm-(?:config|macros)|python3[\d.]*(?:-(?:base|devel|setuptools|pip|pytest|[Cc]ython))?|perl(?:-interpreter)?|ruby|rust|cargo|golang|go[\d.]*|ghc|ocaml|erlang|nodejs\d*|R-core|vala|maven|java-.+-openjdk(?:-devel|-headless)?)$/;

/** Packagers put prefixes and suffixes around upstream names: `python3-sphinx`, `rust-serde+std-devel`, `libfmt11`. */
const languagePrefix = /^(?:python[\d.]*|perl|rubygem|ruby[\d.]*-rubygem|rust|golang|nodejs|ghc|ocaml|erlang|php|r)-/;
const partSuffix = /(?:\+[\w-]+)?(?:-(?:devel|libs?|static|headers|common|core|base|tools|utils|bin|data))*$/;

/** These words are common in paths and messages, so they do not count as mentions of the packages of the same names. */
const everydayWords: ReadonlySet<string> = new Set(
  "file which time patch info setup test check error filesystem make install build module lib".split(" "),
);

/** Lists each package that has another version, was added or is gone, the likeliest cause of a failure first. */
export function compareBuildroots(
  before: Buildroot,
  after: Buildroot,
  failureTexts: readonly string[],
): ChangedPackage[] {
  const [older, newer] = [new Map(Object.entries(before)), new Map(Object.entries(after))];
  const mentions = mentionsIn(failureTexts);
  return [...new Set([...older.keys(), ...newer.keys()])]
    .sort()
    .map((name) => ({ name, before: older.get(name) ?? null, after: newer.get(name) ?? null }))
    .filter((change) => !isSameVersion(change))
    .map((change) => ({ change, mention: firstMentionOf(change.name, mentions), rank: rankOfChange(change) }))
    .sort((a, b) => a.mention - b.mention || a.rank - b.rank)
    .map(({ change }) => change);
}

/** The package lists of mock and of the Open Build Service can leave epochs out, while dnf's have them. */
function isSameVersion({ before, after }: ChangedPackage): boolean {
  if (before === null || after === null) return false;
  if (before.includes(":") && after.includes(":")) return before === after;
  return withoutEpoch(before) === withoutEpoch(after);
}

function withoutEpoch(version: string): string {
  return version.slice(version.indexOf(":") + 1);
}

/**
 * Ranks a change, with the likeliest cause lowest: a new upstream version, then a package that is gone, one that is
 * new, and a mere rebuild.
 */
function rankOfChange({ name, before, after }: ChangedPackage): number {
  const upstreamOf = (version: string): string => withoutEpoch(version).replace(/-[^-]*$/, "");
  const toolchainFirst = toolchain.test(name) ? 0 : 1;
  if (after === null) return 2 + toolchainFirst;
  if (before === null) return 4 + toolchainFirst;
  return (upstreamOf(before) === upstreamOf(after) ? 6 : 0) + toolchainFirst;
}

/** Maps the stem of each name in the texts to the index of the first text that holds it. */
function mentionsIn(texts: readonly string[]): Map<string, number> {
  const mentions = new Map<string, number>();
  for (const [index, text] of texts.entries()) {
    for (const stem of namesIn(text).map(stemOf)) {
      if (stem.length > 1 && !everydayWords.has(stem) && !mentions.has(stem)) mentions.set(stem, index);
    }
  }
  return mentions;
}

/**
 * Finds the words that may name a package. `HTTP::Daemon`, `HTTP/Daemon.pm` and `zope.interface` count as a whole, and
 * `libfmt.so.10` by its first part.
 */
function namesIn(text: string): string[] {
  const spelled = text.replace(/::|\/(?=[A-Z][\w/]{0,99}\.pm\b)/g, "-").replace(/(?<=\s)-l(?=\w)/g, "lib");
  return (spelled.match(/\w[\w+.-]*/g) ?? []).flatMap((word) => [word, word.split(".")[0] ?? word]);
}

function firstMentionOf(name: string, mentions: ReadonlyMap<string, number>): number {
  return mentions.get(stemOf(name)) ?? Number.MAX_SAFE_INTEGER;
}

/** Reduces a name to its stem, which is the same for `fmt`, `fmt-devel`, `libfmt11` and `python3-fmt`. */
function stemOf(name: string): string {
  return name
    .slice(0, 100)
    .toLowerCase()
    .replace(languagePrefix, "")
    .replace(partSuffix, "")
    .replace(/^lib(?=..)|[\d._+-]+$/g, "")
    .replace(/[._]/g, "-");
}
