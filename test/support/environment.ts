import { fileURLToPath } from "node:url";
import { freePort } from "./ports.ts";
import { searchPath } from "./programs.ts";
import { scratchDirectory, scratchFile } from "./scratch.ts";

export const commandPath = fileURLToPath(new URL("../../bin/copr-watch.js", import.meta.url));

export const secretToken = "token-that-must-stay-home";

export type EnvironmentOptions = {
  /** The instance that ~/.config/copr names. */
  readonly copr?: { readonly url: string };
  /** The username there. */
  readonly user?: string;
  readonly env?: Readonly<Record<string, string>>;
  /** A module of test/support/preload. */
  readonly preload?: "skip-time" | "crash" | "die-writing";
};

/**
 * An environment that inherits only PATH. Its ~/.config/copr always names a loopback port,
 * by default a closed one, so that no test can fall back on Fedora's Copr.
 */
export async function cleanEnvironment({ copr, user, env, preload }: EnvironmentOptions) {
  const home = scratchDirectory();
  const url = copr?.url ?? `http://127.0.0.1:${await freePort()}`;
  const config = `[copr-cli]\nlogin = demo-login\ntoken = ${secretToken}\ncopr_url = ${url}\n# expiration date: 2030-01-01\n`;
  scratchFile(".config/copr", config + (user ? `username = ${user}\n` : ""), home);
  return {
    HOME: home,
    TMPDIR: home,
    PATH: searchPath,
    LANG: "C.UTF-8",
    ...(preload && { NODE_OPTIONS: `--import=${new URL(`preload/${preload}.js`, import.meta.url)}` }),
    ...env,
  };
}
