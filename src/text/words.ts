export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** Lists up to `most` items and counts the rest: `a, b, c and 4 more`. */
export function listSome(items: readonly string[], most: number): string {
  const shown = items.slice(0, most).join(", ");
  return items.length > most ? `${shown} and ${items.length - most} more` : shown;
}

/** Quotes text, if it needs that, as one argument of a command that the user may paste into a shell. */
export function shellWord(text: string): string {
  return /^[\w@%+=:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", String.raw`'\''`)}'`;
}

/** How a message names a file, or the `-` that stands for a pipe. */
export function nameOfInput(path: string): string {
  return path === "-" ? "standard input" : path;
}
