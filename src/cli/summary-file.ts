import { appendFileSync } from "node:fs";
import { getSystemErrorMap } from "node:util";

/** Appends to the file of `--summary`, and makes it if need be. Returns one sentence if that fails. */
export function appendSummary(path: string, text: string): string | null {
  try {
    appendFileSync(path, text);
    return null;
  } catch (error) {
    const { errno = 0, message } = error as NodeJS.ErrnoException;
    const cause = getSystemErrorMap().get(errno)?.[1] ?? message;
    return `--summary ${path}: ${cause}. Name a file that can be written.`;
  }
}
