/** How much of each part a summary shows. */
export interface Limits {
  readonly columns: number;
  /** Nothing is left out or cut, as is right for a pipe or a file. */
  readonly isWhole: boolean;
  readonly excerptRows: number;
  readonly findings: number;
  readonly changedPackages: number;
  readonly chrootRows: number;
  readonly pasteRows: number;
  readonly command: "whole" | "cut" | "none";
  readonly hasGaps: boolean;
  /** Whether to show the results' location and the build's page, which a failure's other links lead to as well. */
  readonly hasPlaces: boolean;
  readonly hasTimes: boolean;
  readonly hasReproduce: boolean;
  /** Nothing is said twice: neither the message beside its excerpt, nor the log beside the command that opens it. */
  readonly isTerse: boolean;
}

/** These cuts are made, in this order, when the summary of one failure is too long. */
const cuts: readonly Partial<Limits>[] = [
  { excerptRows: 8, changedPackages: 4, command: "cut" },
  { hasGaps: false },
  { isTerse: true },
  { excerptRows: 5, findings: 5, chrootRows: 6 },
  { changedPackages: 3, findings: 4 },
  { command: "none" },
  { pasteRows: 8 },
  { excerptRows: 3 },
  { hasPlaces: false },
  { chrootRows: 3 },
  { hasTimes: false },
  { changedPackages: 2, findings: 3 },
  { chrootRows: 0 },
  { hasReproduce: false },
  { changedPackages: 1, findings: 2 },
  { pasteRows: 3 },
  { excerptRows: 1 },
];

export function fullLimits(columns: number): Limits {
  return {
    columns,
    isWhole: false,
    excerptRows: 20,
    findings: 10,
    changedPackages: 8,
    chrootRows: 30,
    pasteRows: Infinity,
    command: "whole",
    hasGaps: true,
    hasPlaces: true,
    hasTimes: true,
    hasReproduce: true,
    isTerse: false,
  };
}

export function noLimits(columns: number): Limits {
  return { ...fullLimits(columns), isWhole: true, findings: Infinity, changedPackages: Infinity, chrootRows: Infinity };
}

/** Applies a limit on a terminal, and lifts it for a pipe or a file. */
export function atMost(limit: number, { isWhole }: Limits): number {
  return isWhole ? Infinity : limit;
}

/** The width at which a line is cut, which is unlimited for a pipe or a file. */
export function maxWidthOf(limits: Limits): number {
  return atMost(limits.columns, limits);
}

/** The limits for a summary with several causes or builds, in which each cause is a little shorter. */
export function limitsForSeveral(columns: number): Limits {
  return { ...fullLimits(columns), ...cuts[0] };
}

/** Makes cuts until the summary fits, and then takes back those that a later cut has made needless. */
export function fittingLimits(columns: number, fits: (limits: Limits) => boolean): Limits {
  const limitsAfter = (made: readonly Partial<Limits>[]): Limits => Object.assign(fullLimits(columns), ...made);
  let made: Partial<Limits>[] = [];
  for (const cut of cuts) if (!fits(limitsAfter(made))) made.push(cut);
  for (const cut of made.toReversed()) {
    const fewer = made.filter((other) => other !== cut);
    if (fits(limitsAfter(fewer))) made = fewer;
  }
  return limitsAfter(made);
}
