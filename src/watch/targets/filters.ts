import { sourceChroot } from "../../model/vocabulary.ts";
import { truncate } from "../../text/width.ts";
import { listSome } from "../../text/words.ts";
import { describeProblem } from "../problem.ts";

/** What a target has for the filters to match; `undefined` where that is not known yet. */
export interface Choices {
  readonly chroots?: readonly string[];
  readonly packages?: readonly string[];
}

export interface FilterTexts {
  readonly chroot: readonly string[];
  readonly package: readonly string[];
  readonly allowFail: readonly string[];
}

interface Glob {
  /** The option with its value, as messages show it. */
  readonly label: string;
  readonly text: string;
  readonly matches: (name: string) => boolean;
  /** The one name that the glob matches, if it has no wildcard. */
  readonly name?: string;
}

export class BadFilter extends Error {}

/** Compiles the globs of the filter options, and throws a `BadFilter` for one that cannot be used. */
export async function compileFilters(texts: FilterTexts): Promise<Filters> {
  const [chroots, packages, mayFail] = await Promise.all([
    compileGlobs("--chroot", texts.chroot),
    compileGlobs("--package", texts.package),
    compileGlobs("--allow-fail", texts.allowFail),
  ]);
  return new Filters(chroots, packages, mayFail);
}

async function compileGlobs(option: string, texts: readonly string[]): Promise<Glob[]> {
  if (texts.length === 0) return [];
  const { default: picomatch } = await import("picomatch");
  return texts.map((text) => {
    const label = `${option} ${truncate(text, 60)}`;
    try {
      const isMatch = picomatch(text, { noextglob: true });
      // V8 refuses an oversized pattern only when it is first used.
      isMatch(sourceChroot);
      return {
        label,
        text,
        matches: (name) => name === text || isMatch(name),
        name: /[*?[{(!]/.test(text) ? undefined : text,
      };
    } catch {
      throw new BadFilter(describeProblem(label, { message: "the glob is too long", advice: "Give a shorter one." }));
    }
  });
}

/** The filters of `--chroot`, `--package` and `--allow-fail`. A name that is not known yet passes. */
export class Filters {
  readonly #packages: readonly Glob[];
  readonly #chroots: readonly Glob[];
  readonly #mayFail: readonly Glob[];

  constructor(chroots: readonly Glob[] = [], packages: readonly Glob[] = [], mayFail: readonly Glob[] = []) {
    this.#chroots = chroots;
    this.#packages = packages;
    this.#mayFail = mayFail;
  }

  get hasPackages(): boolean {
    return this.#packages.length > 0;
  }

  /** The package's name, where the filters want exactly one. Copr can be asked for one package's builds by name. */
  get onlyPackage(): string | undefined {
    return this.#packages.length === 1 ? this.#packages[0]?.name : undefined;
  }

  /** The filters that leave builds out, as they were typed. */
  get labels(): string[] {
    return [...this.#packages, ...this.#chroots].map(({ label }) => label);
  }

  /** The key is equal for two sets of filters only if they leave out the same builds. */
  get key(): string {
    return JSON.stringify([this.#packages, this.#chroots].map((globs) => globs.map(({ text }) => text)));
  }

  /** Returns the same filters, narrowed to one package. */
  narrowedTo(name: string): Filters {
    const glob = {
      label: `--package ${name}`,
      text: `${name} within ${this.key}`,
      name,
      matches: (other: string) => other === name && this.wantsPackage(name),
    };
    return new Filters(this.#chroots, [glob], this.#mayFail);
  }

  /** Whether the filters leave nothing out. */
  get isEmpty(): boolean {
    return !this.hasPackages && this.#chroots.length === 0;
  }

  /** Whether some failed chroots may not count, because of `--chroot` or `--allow-fail`. */
  get excusesChroots(): boolean {
    return this.#chroots.length > 0 || this.#mayFail.length > 0;
  }

  wantsChroot(name: string | undefined): boolean {
    return name === undefined || this.#chroots.length === 0 || this.#chroots.some(({ matches }) => matches(name));
  }

  wantsPackage(name: string | undefined): boolean {
    return name === undefined || !this.hasPackages || this.#packages.some(({ matches }) => matches(name));
  }

  mayFail(name: string | null): boolean {
    return name !== null && name !== sourceChroot && this.#mayFail.some(({ matches }) => matches(name));
  }

  /** One sentence per filter that matches nothing, once everything that it could match is known. */
  errors({ packages, chroots }: Choices): string[] {
    return [...unmatchedGlobErrors(this.#packages, packages), ...unmatchedGlobErrors(this.#chroots, chroots)];
  }
}

function unmatchedGlobErrors(globs: readonly Glob[], names: readonly string[] = []): string[] {
  return globs
    .filter(({ matches }) => names.length > 0 && !names.some(matches))
    .map(({ label }) => `${label} matches nothing. Choose from: ${listSome([...new Set(names)], 30)}.`);
}

/** Joins the choices of all targets. A target that is done will name no more, so it leaves nothing unknown. */
export function mergeChoices(targets: readonly { readonly choices?: Choices; readonly isDone: boolean }[]): Choices {
  const merge = (key: keyof Choices): string[] | undefined =>
    targets.every(({ choices, isDone }) => isDone || choices?.[key])
      ? targets.flatMap(({ choices }) => choices?.[key] ?? [])
      : undefined;
  return { packages: merge("packages"), chroots: merge("chroots") };
}
