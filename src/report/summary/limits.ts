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
  /** The results' location and the build's page, which a failure's other links lead to as well. */
  readonly hasPlaces: boolean;
  readonly hasTimes: boolean;
  readonly hasReproduce: boolean;
  /** Says nothing twice: the message beside its excerpt, the log beside the command that opens it. */
  readonly isTerse: boolean;
}

/** What gives way, and in which order, when one failure's summary is too long. */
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

/** A limit that holds only on a terminal. */
export function atMost(limit: number, { isWhole }: Limits): number {
  return isWhole ? Infinity : limit;
}

/** The columns at which a line is cut. */
export function edgeOf(limits: Limits): number {
  return atMost(limits.columns, limits);
}

/** For each of several causes. */
export function sharedLimits(columns: number): Limits {
  return { ...fullLimits(columns), ...cuts[0] };
}

/** Makes cuts until it fits, and then takes back those that a later one has made needless. */
export function fittingLimits(columns: number, fits: (limits: Limits) => boolean): Limits {
  const roomAfter = (made: readonly Partial<Limits>[]): Limits => Object.assign(fullLimits(columns), ...made);
  let made: Partial<Limits>[] = [];
  for (const cut of cuts) if (!fits(roomAfter(made))) made.push(cut);
  for (const cut of made.toReversed()) {
    const fewer = made.filter((other) => other !== cut);
    if (fits(roomAfter(fewer))) made = fewer;
  }
  return roomAfter(made);
}
