import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { getSystemErrorMap } from "node:util";
import { isComment, lookUp, parseSettings } from "./config-parser.ts";
import { instanceUrl, parseOwner } from "./targets.ts";

/** What is wrong with a config file. The message never quotes the file, which holds a token. */
export interface ConfigProblem {
  readonly file: string;
  readonly message: string;
  readonly advice: string;
}

const fedoraCopr = "https://copr.fedorainfracloud.org";
/** Like copr-cli, copr-watch ignores `XDG_CONFIG_HOME` for this file. */
const defaultFile = "~/.config/copr";
/** The username that the sample configuration on Copr's site shows to a visitor who has not logged in. */
const placeholderUser = "LOGIN_TO_REVEAL";

/** The `username` that `copr-cli` would use. `path` is the file that `--config` names, if any. */
export function configuredUser(path: string | undefined): string | ConfigProblem | null {
  const lines = readLines(path);
  if (!Array.isArray(lines)) return lines;
  const name = lookUp(parseSettings(lines), "copr-cli", "username");
  if (!name || name === placeholderUser) return null;
  const advice = "Give your account's name there, and put nothing after it, not even a comment.";
  return parseOwner(name, null) ? name : { file: path ?? defaultFile, message: "username is no user's name", advice };
}

/** The instance that `copr-cli` would use. Fedora's is the default only where the file meant no other. */
export function configuredInstance(path: string | undefined): URL | ConfigProblem {
  const file = path ?? defaultFile;
  const lines = readLines(path);
  if (!Array.isArray(lines)) return lines;
  // copr-cli cannot read UTF-16, with its NUL after each letter, but such a file does mean another instance.
  const mentionsUrl = (line: string): boolean => /copr_url/i.test(line.replaceAll("\0", "")) && !isComment(line);
  if (!lines.some(mentionsUrl)) return new URL(fedoraCopr);

  const value = lookUp(parseSettings(lines), "copr-cli", "copr_url");
  if (value === null) {
    const advice =
      "Spell it out once under [copr-cli], in UTF-8, indented no more than the key above and with % as %%, or give --copr-url.";
    return { file, message: "copr_url is there, but not as a plain value that copr-cli reads", advice };
  }
  // A URL parser would swallow a comment or a continued line.
  const url = /\s/.test(value) ? null : instanceUrl(value);
  const advice = "Start it with https:// and put nothing after it, not even a comment, or give --copr-url.";
  return url ?? { file, message: "copr_url is no http(s) URL", advice };
}

/** Reads the config file. The default file may be missing, but a file that `--config` names has to exist. */
function readLines(path: string | undefined): string[] | ConfigProblem {
  const file = path ?? defaultFile;
  try {
    return new TextDecoder().decode(readFileSync(file.replace(/^~(?=\/)/, homedir))).split(/\r\n?|\n/);
  } catch (error) {
    const { code, errno = 0 } = error as NodeJS.ErrnoException;
    if (path === undefined && (code === "ENOENT" || code === "ENOTDIR")) return [];
    const message = `cannot be read (${getSystemErrorMap().get(errno)?.[1] ?? code})`;
    return { file, message, advice: "Check the file, or give --copr-url." };
  }
}
