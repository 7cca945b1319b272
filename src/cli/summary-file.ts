import { appendFileSync } from "node:fs";
import { describeFileError } from "../text/file-error.ts";

/** Appends to the file of `--summary`, and makes it if need be. Returns one sentence if that fails. */
export function appendSummary(path: string, text: string): string | null {
  try {
    appendFileSync(path, text);
    return null;
  } catch (error) {
    return `--summary ${path}: ${describeFileError(error)}. Name a file that can be written.`;
  }
}
