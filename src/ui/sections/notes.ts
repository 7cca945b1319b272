import type { Project, Snapshot } from "../../model/snapshot.ts";
import { firstFitting, type StyledLine, span } from "../../text/styled.ts";
import { plural } from "../../text/words.ts";

/** Bad targets, and those that are awaited. */
export function targetNotes({ errors, awaited }: Snapshot): StyledLine[] {
  return [
    ...errors.map((error): StyledLine => [span("✗ ", "bad"), span(error)]),
    ...awaited.map((text): StyledLine => [span(`· ${text}`, "dim")]),
  ];
}

/** How the builds on screen were chosen, and what they do not show of their projects. On the grid, those that are left out are in sight. */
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
