import { knownFailure } from "../../model/failure.ts";
import type { ChrootInBuild } from "../../model/snapshot.ts";
import { firstFitting, joinLines, lineWidth, type StyledLine, span, spread } from "../../text/styled.ts";
import { takeLastColumns } from "../../text/width.ts";
import { type BindingName, bindings, soleKeyOf } from "../keys.ts";
import type { Prompt } from "../state/pages.ts";
import { resultsUrlOf } from "../state/web-pages.ts";

/**
 * The keys that are worth a hint, the least important first. A key that does not apply now may be given as `false` or
 * `null`.
 */
export type Hints = readonly (BindingName | false | null)[];

const narrowColumns = 56;

/** Draws the hint for a binding. A click on the hint presses its key. */
function hintOf(name: BindingName): StyledLine {
  const [keys, meaning] = bindings[name].hint;
  const key = soleKeyOf(bindings[name]);
  return [
    { text: keys, key },
    { text: ` ${meaning}`, tone: "dim", key },
  ];
}

/** The hints for what can be done with the chroot that is open or selected. */
export function hintsFor(entry: ChrootInBuild | undefined): Hints {
  if (!entry) return [];
  const { build, chroot } = entry;
  const browse = (build.url ?? resultsUrlOf(entry)) !== null && "browse";
  if (!knownFailure(chroot)) return [browse, "log", chroot.state === "succeeded" && chroot.signed.length > 0 && "copy"];
  return [
    browse,
    "log",
    "cause",
    (chroot.history !== undefined || build.url !== null) && "changes",
    "copy",
    !!chroot.failure?.patch?.diff && "patch",
  ];
}

/**
 * Draws the footer, dropping hints from the front until the rest fit beside `status`. A question or a notice replaces
 * the whole line.
 */
export function footer(hints: Hints, status: StyledLine, prompt: Prompt | null, columns: number): StyledLine {
  if (prompt?.kind === "quit") return [span("Quit and stop the build? (y/n)", "strong")];
  if (prompt?.kind === "notice") return [span(prompt.text, "strong")];
  const lines = hints.flatMap((name) => (name ? [hintOf(name)] : []));
  const choices = lines.map((_, dropped) => joinLines(lines.slice(dropped), span("  ")));
  // In a narrow pane, a status that only says all is well gives way to two more hints.
  const shown = columns < narrowColumns && status.every(({ tone }) => tone === "dim") ? [] : status;
  return spread(firstFitting(columns - (shown.length > 0 ? lineWidth(shown) + 2 : 0), ...choices), shown, columns);
}

/** A search or a filter while it is typed, with a cursor. */
export function typedLine(text: string, columns: number): StyledLine {
  return [span(`/${takeLastColumns(text, columns - 2)}`), span(" ", "marked")];
}

/** A list's name, and the keys that lead to the other lists. */
export function listTitle(name: string, others: Hints): StyledLine {
  return joinLines(
    [[span(name, "strong")], ...others.map((other) => (other ? hintOf(other) : []))],
    span(" ─ ", "dim"),
  );
}
