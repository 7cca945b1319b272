import { firstFitting, joinLines, lineWidth, type StyledLine, span, spread } from "../../text/styled.ts";
import { type BindingName, bindings } from "../keys.ts";
import type { Prompt } from "../state/pages.ts";

/** The keys worth naming, the least important first. One that does not apply now may be left in as `false` or `null`. */
export type Hints = readonly (BindingName | false | null)[];

export function hintLine([keys, meaning]: readonly [string, string]): StyledLine {
  return [span(keys), span(` ${meaning}`, "dim")];
}

/** Hints are dropped from the front until the rest fit beside `status`. A question or a notice takes their place. */
export function footer(hints: Hints, status: StyledLine, prompt: Prompt | null, columns: number): StyledLine {
  if (prompt?.kind === "quit") return [span("Quit and stop the build? (y/n)", "strong")];
  if (prompt?.kind === "notice") return [span(prompt.text, "strong")];
  const lines = hints.flatMap((name) => (name ? [hintLine(bindings[name].hint)] : []));
  const choices = lines.map((_, dropped) => joinLines(lines.slice(dropped), span("  ")));
  return spread(firstFitting(columns - lineWidth(status) - 2, ...choices), status, columns);
}

/** A search or a filter while it is typed, with a cursor. */
export function typedLine(text: string, columns: number): StyledLine {
  return [span(`/${text.slice(2 - columns)}`), span(" ", "marked")];
}
