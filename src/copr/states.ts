import { isFinal, type State } from "../model/vocabulary.ts";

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

export function isFinalWord(word: string): boolean {
  return isFinal(stateOfApi(word));
}

export function isUnfinished({ state }: { readonly state: string }): boolean {
  return !isFinalWord(state);
}

/**
 * Copr's word for a chroot's state, corrected for a canceled build. A chroot that waits there will never start. A
 * source worker that is stopped reports a failure, which Copr passes on to every chroot, and a chroot's worker that is
 * refused its start reports a failure too.
 */
export function wordAfterCancel(word: string, hasStarted: boolean): string {
  const state = stateOfApi(word);
  return state === "pending" || word === "importing" || (state === "failed" && !hasStarted) ? "canceled" : word;
}
