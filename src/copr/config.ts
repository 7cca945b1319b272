import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { parse } from "ini";
import * as z from "zod/mini";

const fedoraCopr = "https://copr.fedorainfracloud.org";

// The file also holds a login and a token. Reading builds needs neither, so they go no further than this.
const config = z.object({ "copr-cli": z.object({ copr_url: z.string().check(z.minLength(1)) }) });

/** The instance that `copr-cli` would use. Like it, this ignores `XDG_CONFIG_HOME`. */
export function configuredInstance(): string {
  let text: string;
  try {
    text = readFileSync(join(homedir(), ".config", "copr"), "utf8");
  } catch {
    return fedoraCopr;
  }
  // Python's parser also takes `key: value`.
  const settings = parse(text.trim().replace(/^(\w+)[ \t]*:/gm, "$1 ="));
  return config.safeParse(settings).data?.["copr-cli"].copr_url ?? fedoraCopr;
}
