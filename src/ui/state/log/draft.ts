import { maxTypedLength, typeInto } from "../typing.ts";

/** Text that is being typed: a line to go to, a search, or a search that is to hide the other lines. */
export interface Draft {
  readonly purpose: "line" | "search" | "filter";
  readonly text: string;
  readonly isRegex: boolean;
  /** Why the text was refused or cut short, for the footer to show. */
  readonly complaint: string | null;
}

export function newDraft(purpose: Draft["purpose"], isRegex: boolean): Draft {
  return { purpose, text: "", isRegex, complaint: null };
}

/** Returns the draft after one more key, or `null` if the key abandons the draft. */
export function typeIntoDraft(draft: Draft, key: string): Draft | null {
  if (key === "ctrl-r") return { ...draft, isRegex: !draft.isRegex, complaint: null };
  const text = typeInto(draft.text, key);
  return text === null ? null : withText(draft, text);
}

export function withText(draft: Draft, text: string): Draft {
  if (draft.purpose === "line") return { ...draft, text: text.replace(/\D/g, "").slice(0, 12) };
  const complaint = text.length > maxTypedLength ? `at most ${maxTypedLength} characters` : null;
  return { ...draft, text: text.slice(0, maxTypedLength), complaint };
}
