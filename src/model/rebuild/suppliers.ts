// Finds the package of a project that would supply a requirement.
import { plainName, providerNames, withoutVersion } from "../providers.ts";
import { isBad, isFinal } from "../vocabulary.ts";
import type { BuildFacts, Catalog } from "./catalog.ts";

/**
 * Where a chroot has more troubled packages than this, Copr is asked for the binary packages only of those whose names
 * resemble the requirement.
 */
const maxUnfilteredCandidates = 50;
const commonWords = new Set(
  "python python3 perl rust golang github rubygem nodejs devel libs static tools utils".split(" "),
);

/** Finds suppliers by the ecosystems' naming rules, and else by what each package built before. */
export class Suppliers {
  /** The good builds whose binary packages `find` has wanted to know. The caller is to ask Copr for them. */
  readonly buildsToAsk = new Set<number>();
  readonly #catalog: Catalog;
  readonly #byPlainName: ReadonlyMap<string, string>;
  /** For the plain name of each binary package, the project's packages that built it. */
  readonly #byBinary = new Map<string, string[]>();
  readonly #troubled = new Map<string, ReadonlyMap<string, string[]>>();
  readonly #found = new Map<string, string | undefined>();

  constructor(catalog: Catalog, facts: BuildFacts) {
    this.#catalog = catalog;
    this.#byPlainName = new Map(catalog.names.map((name) => [plainName(name), name]));
    for (const name of facts.packages.size > 0 ? catalog.names : []) {
      for (const binary of facts.packages.get(catalog.goodBuild(name) ?? 0) ?? [])
        addTo(this.#byBinary, plainName(binary), name);
    }
  }

  /** Returns the package that supplies a requirement, or `undefined` where none is known to, or more than one might. */
  find(requirement: string, chroot: string): string | undefined {
    const key = `${chroot} ${requirement}`;
    if (!this.#found.has(key)) this.#found.set(key, this.#search(requirement, chroot));
    return this.#found.get(key);
  }

  #search(requirement: string, chroot: string): string | undefined {
    if (/ (?:or|if|unless) /.test(requirement)) return undefined;
    const binaries = binariesFor(requirement);
    // A library's name is spelled with and without "lib", and a project can have a different package of each name.
    const firstMatchWins = !/^(?:pkgconfig|cmake)\(|\.so\b/.test(requirement);
    const choose = (names: readonly string[]): string | undefined =>
      firstMatchWins || new Set(names).size === 1 ? names[0] : undefined;
    const named = choose(binaries.flatMap(sourcesFor).flatMap((name) => this.#byPlainName.get(name) ?? []));
    if (named !== undefined || binaries.length === 0) return named;

    const troubled = this.#troubledIn(chroot);
    const all = troubled.get("") ?? [];
    const candidates =
      all.length <= maxUnfilteredCandidates
        ? all
        : binaries.flatMap(wordsOf).flatMap((word) => troubled.get(word) ?? []);
    for (const name of candidates) this.buildsToAsk.add(this.#catalog.goodBuild(name) ?? 0);
    const producers = new Set(binaries.flatMap((binary) => this.#byBinary.get(binary) ?? []));
    return producers.size === 1 ? [...producers][0] : undefined;
  }

  /**
   * Indexes the troubled packages, which may block others or may have done so, by each word of their names. The key ""
   * holds all of them.
   */
  #troubledIn(chroot: string): ReadonlyMap<string, string[]> {
    const catalog = this.#catalog;
    const known = this.#troubled.get(chroot);
    if (known) return known;
    const byWord = new Map<string, string[]>();
    for (const name of catalog.names) {
      const state = catalog.latest(name, chroot)?.state;
      const isTroubled = state !== undefined && (isBad(state) || !isFinal(state) || catalog.hasFailed(name));
      if (isTroubled && catalog.goodBuild(name) !== undefined)
        for (const word of ["", ...wordsOf(plainName(name))]) addTo(byWord, word, name);
    }
    this.#troubled.set(chroot, byWord);
    return byWord;
  }
}

/** The plain names of the binary packages that are sure to provide the requirement, if they exist. */
function binariesFor(requirement: string): string[] {
  const names = providerNames(requirement);
  const distribution = /^python[\d.]*dist\((?:python[-_])?([^[)]+)/.exec(withoutVersion(requirement))?.[1];
  // The other names are guesses, such as python3-pyfoo for foo, which is another distribution.
  return distribution === undefined ? names : [...new Set([names[0] ?? "", plainName(`python3-${distribution}`)])];
}

/** The names that a binary package's source package can have under Fedora's guidelines. */
function sourcesFor(binary: string): string[] {
  const stem = binary.replace(/^(rust-.*?|python3-.*?)\+.*/, "$1").replace(/-(?:devel|static|libs)$/, "");
  const module = /^python3-(.+)/.exec(stem)?.[1];
  const pythonNames = module === undefined ? [] : [`python-${module}`, ...(module.startsWith("py") ? [module] : [])];
  return [binary, stem, ...pythonNames];
}

function wordsOf(name: string): string[] {
  const words = name.split(/[-+]/).filter((word) => !commonWords.has(word));
  return words.map((word) => word.replace(/^lib|\d+$/g, "")).filter((word) => word.length > 2);
}

function addTo(lists: Map<string, string[]>, key: string, name: string): void {
  const list = lists.get(key) ?? [];
  list.push(name);
  lists.set(key, list);
}
