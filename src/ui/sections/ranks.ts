/** Every section, in the order in which they get rows where a pane has too few for all. */
export const ranks = [
  // These sections fill the four rows of the smallest screen, for a failure, a success or a running chroot.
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
  // These sections appear once there are a few more rows.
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
  // These sections tell how a finished build went, which matters least.
  "took",
  "command",
  "past-phases",
  "past-stages",
  "reproduce",
  "past-tail",
] as const;

export type SectionName = (typeof ranks)[number];
