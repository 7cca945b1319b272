/** Reads INI as Python's `configparser` does, which no JavaScript library matches. copr-cli uses its defaults. */

export interface ConfigEntry {
  readonly section: string | null;
  /** The key, in lower case. */
  readonly key: string;
  value: string;
}

/** Only a whole line is a comment: `#` and `;` are ordinary characters in a value. */
export const isComment = (line: string): boolean => /^\s*[#;]/.test(line);

/** Parses the lines of an INI file, and skips any line that Python would refuse. */
export function parseSettings(lines: readonly string[]): ConfigEntry[] {
  const settings: ConfigEntry[] = [];
  let section: string | null = null;
  let open: { setting: ConfigEntry; indent: number } | null = null;
  for (const line of lines) {
    const indent = line.search(/\S/);
    if (indent < 0 || isComment(line)) continue;
    const text = line.trim();
    if (open && indent > open.indent) {
      open.setting.value += `\n${text}`;
      continue;
    }
    open = null;
    const header = /^\[(.+)\]/.exec(text)?.[1];
    const delimiter = text.search(/[=:]/);
    if (header) section = header;
    else if (delimiter > 0) {
      const key = text.slice(0, delimiter).trim().toLowerCase();
      open = { setting: { section, key, value: text.slice(delimiter + 1).trim() }, indent };
      settings.push(open.setting);
    }
  }
  return settings;
}

/**
 * A section's value for the key, else that of `[DEFAULT]`. It is `null` for a key that is absent or given twice, and
 * for a value that refers to another, as in `%(key)s`: a reference is not followed, since it could reach the token.
 */
export function lookUp(settings: readonly ConfigEntry[], section: string, key: string): string | null {
  const inSection = (name: string): ConfigEntry[] => settings.filter((one) => one.section === name && one.key === key);
  const [setting, duplicate] = [section, "DEFAULT"].map(inSection).find((found) => found.length > 0) ?? [];
  if (!setting || duplicate || setting.value.replaceAll("%%", "").includes("%")) return null;
  return setting.value.replaceAll("%%", "%").trim();
}
