import type { State } from "../model/vocabulary.ts";

const stateOfWord: ReadonlyMap<string, State> = new Map([
  ["waiting", "pending"],
  ["pending", "pending"],
  ["succeeded", "succeeded"],
  ["failed", "failed"],
  ["unknown", "failed"],
  ["canceled", "canceled"],
  ["skipped", "skipped"],
  ["forked", "forked"],
]);

/** `starting`, `running` and `importing` are running, and so is any word that Copr may add: it must not end a watch. */
export function stateOfApi(word: string): State {
  return stateOfWord.get(word) ?? "running";
}
