import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { getSystemErrorMap } from "node:util";
import { isComment, lookUp, parseSettings } from "./config-parser.ts";
import { instanceUrl } from "./targets.ts";

/** It never quotes the file, which holds a token. */
export interface ConfigProblem {
  readonly file: string;
  readonly message: string;
  readonly advice: string;
}

const fedoraCopr = "https://copr.fedorainfracloud.org";
/** Like copr-cli, this ignores `XDG_CONFIG_HOME`. */
const defaultFile = "~/.config/copr";
const secrets = ["login", "token"];

/** The instance that `copr-cli` would use, given `--config` or not. Fedora's only where no other was meant. */
export function configuredInstance(path: string | undefined): URL | ConfigProblem {
  const file = path ?? defaultFile;
  let text: string;
  try {
    text = new TextDecoder().decode(readFileSync(file.replace(/^~(?=\/)/, homedir)));
  } catch (error) {
    const { code, errno = 0 } = error as NodeJS.ErrnoException;
    if (path === undefined && (code === "ENOENT" || code === "ENOTDIR")) return new URL(fedoraCopr);
    const message = `cannot be read (${getSystemErrorMap().get(errno)?.[1] ?? code})`;
    return { file, message, advice: "Check the file, or give --copr-url." };
  }

  const lines = text.split(/\r\n?|\n/);
  // copr-cli cannot read UTF-16, with its NUL after each letter, but such a file does mean another instance.
  const mentionsUrl = (line: string): boolean => /copr_url/i.test(line.replaceAll("\0", "")) && !isComment(line);
  if (!lines.some(mentionsUrl)) return new URL(fedoraCopr);

  // Reading builds needs no secret, so not even `%(token)s` gets one into a URL.
  const settings = parseSettings(lines).filter(({ key }) => !secrets.includes(key));
  const value = lookUp(settings, "copr-cli", "copr_url");
  if (value === null) {
    const advice =
      "Set it once under [copr-cli], in UTF-8, indented no more than the key above and with % as %%, or give --copr-url.";
    return { file, message: "copr_url is there, but not as copr-cli reads it", advice };
  }
  // A URL parser would swallow a comment or a continued line.
  const url = /\s/.test(value) ? null : instanceUrl(value);
  const advice = "Start it with https:// and put nothing after it, not even a comment, or give --copr-url.";
  return url ?? { file, message: "copr_url is no http(s) URL", advice };
}
