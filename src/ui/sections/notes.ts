import type { Project, Snapshot } from "../../model/snapshot.ts";
import { firstFitting, type StyledLine, span } from "../../text/styled.ts";
import { plural } from "../../text/words.ts";

/** Makes a note for each bad target, and for each target that has no build to show yet. */
export function targetNotes({ errors, awaited }: Snapshot): StyledLine[] {
  return [
    ...errors.map((error): StyledLine => [span("✗ ", "bad"), span(error)]),
    ...awaited.map((text): StyledLine => [span(`· ${text}`, "dim")]),
  ];
}

/**
 * Makes the notes on how the builds on screen were chosen, and on what they do not show of their projects. `showsTable`
 * is for pages such as the grid, where the packages that the verdict leaves out are in sight.
 */
export function projectNotes(snapshot: Snapshot, columns: number, showsTable = false): StyledLine[] {
  const { projects, chosen, earlierFailures: earlier } = snapshot;
  const warning = (...choices: string[]): StyledLine => [
    span("! ", "warn"),
    ...firstFitting(columns - 2, ...choices.map((text) => [span(text)])),
  ];
  const leftOut = total(projects, "leftOut");
  const packages = plural(leftOut, "failed package");
  const leftOutNote = showsTable
    ? warning(`The verdict leaves out ${packages}; --all counts them.`, `${leftOut} failed count only with --all`)
    : warning(
        `This leaves out ${packages}: press a to see them, or use --all.`,
        `${packages} left out: press a, or use --all`,
        `${leftOut} more failed: press a, or --all`,
      );
  const builds = plural(earlier, "earlier build");
  return [
    ...projects.flatMap(({ name, trouble }) =>
      trouble ? [warning(`The table of ${name} may be old. ${trouble}.`, `Old data: ${trouble}`)] : [],
    ),
    ...(leftOut > 0 ? [leftOutNote] : []),
    ...(earlier > 0 ? [warning(`${builds} failed too, which counts in the exit code.`, `${builds} failed too`)] : []),
    ...chosen.map((text): StyledLine => [span(text, "dim")]),
  ];
}

export function total(projects: readonly Project[], field: "leftOut" | "unread"): number {
  return projects.reduce((sum, project) => sum + project[field], 0);
}
