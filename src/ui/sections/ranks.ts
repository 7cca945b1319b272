/** Every section, in the order in which they get rows where a pane has too few for all. */
export const ranks = [
  // The four rows of the smallest screen: of a failure, of a success, and of a chroot that runs.
  "summary",
  "next",
  "paste",
  "changes",
  "headline",
  "verdict",
  "install",
  "phases",
  "progress",
  "time",
  "findings",
  "packages",
  // With a few more.
  "missing",
  "results",
  "stages",
  "warnings",
  "note",
  "member-packages",
  "member-chroots",
  "lost",
  "tail",
  "excerpt",
  // Once all is over, how it went matters least.
  "took",
  "command",
  "past-phases",
  "past-stages",
  "reproduce",
  "past-tail",
] as const;

export type SectionName = (typeof ranks)[number];
