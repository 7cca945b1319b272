import { isAbsolute, join } from "node:path";
import { toAscii } from "../text/ascii.ts";

/** What the user's terminal and locale allow. */
export interface Abilities {
  readonly canDrawScreen: boolean;
  readonly colour: boolean;
  /** Makes text fit the locale. */
  readonly encode: (text: string) => string;
}

export function detectAbilities(env: NodeJS.ProcessEnv, isTerminal: boolean): Abilities {
  const canDrawScreen = isTerminal && env.TERM !== "dumb";
  // With no locale at all, as in containers and cron jobs, the output is all but certain to be read as UTF-8.
  const locale = env.LC_ALL || env.LC_CTYPE || env.LANG;
  const isUtf8 = !locale || /utf-?8/i.test(locale);
  return { canDrawScreen, colour: canDrawScreen && !env.NO_COLOR, encode: isUtf8 ? (text) => text : toAscii };
}

/** Finds the cache directory by the XDG specification, which says to ignore a relative path. */
export function cacheDirectoryOf({ XDG_CACHE_HOME = "", HOME = "" }: NodeJS.ProcessEnv): string | null {
  const base = [XDG_CACHE_HOME, HOME && join(HOME, ".cache")].find((path) => isAbsolute(path));
  return base ? join(base, "copr-watch") : null;
}
