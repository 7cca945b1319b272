import { sourceChroot } from "../model/vocabulary.ts";
import { listSome } from "../text/words.ts";
import type { SubjectStatus } from "./context.ts";

export interface Glob {
  readonly text: string;
  readonly matches: (name: string) => boolean;
}

export async function compileGlobs(texts: readonly string[]): Promise<Glob[]> {
  if (texts.length === 0) return [];
  const { default: picomatch } = await import("picomatch");
  return texts.map((text) => {
    const isMatch = picomatch(text, { noextglob: true });
    return { text, matches: (name) => isMatch(name) };
  });
}

/** `--chroot`, `--package` and `--allow-fail`. A name that is not known yet passes. */
export class Filters {
  readonly packages: readonly string[];
  readonly #chroots: readonly Glob[];
  readonly #mayFail: readonly Glob[];

  constructor(chroots: readonly Glob[] = [], packages: readonly string[] = [], mayFail: readonly Glob[] = []) {
    this.#chroots = chroots;
    this.packages = packages;
    this.#mayFail = mayFail;
  }

  wantsChroot(name: string | undefined): boolean {
    return name === undefined || this.#chroots.length === 0 || this.#chroots.some(({ matches }) => matches(name));
  }

  wantsPackage(name: string | undefined): boolean {
    return name === undefined || this.packages.length === 0 || this.packages.includes(name);
  }

  mayFail(name: string | null): boolean {
    return name !== null && name !== sourceChroot && this.#mayFail.some(({ matches }) => matches(name));
  }

  /** One sentence per filter that matches nothing, once everything that it could match is known. */
  errors(offers: readonly NonNullable<SubjectStatus["offer"]>[]): string[] {
    const packages = everyKnown(offers.map((offer) => offer.packages));
    const chroots = everyKnown(offers.map((offer) => offer.chroots));
    const strayPackages = this.packages.filter((name) => packages && !packages.includes(name));
    const strayGlobs = this.#chroots.filter(({ matches }) => chroots && !chroots.some(matches));
    return [
      ...strayPackages.map(
        (name) => `--package ${name} matches nothing. Choose from: ${listSome(packages ?? [], 30)}.`,
      ),
      ...strayGlobs.map(({ text }) => `--chroot ${text} matches nothing. Choose from: ${listSome(chroots ?? [], 30)}.`),
    ];
  }
}

function everyKnown(lists: readonly (readonly string[] | undefined)[]): string[] | null {
  const names = [...new Set(lists.flatMap((list) => list ?? []))];
  return lists.includes(undefined) || names.length === 0 ? null : names;
}
