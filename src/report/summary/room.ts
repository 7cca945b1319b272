/** How much of each part a summary shows. */
export interface Room {
  readonly columns: number;
  readonly excerptRows: number;
  readonly findings: number;
  readonly changedPackages: number;
  readonly chrootRows: number;
  readonly command: "whole" | "cut" | "none";
  readonly hasGaps: boolean;
  /** The results' location and the build's page, which a failure's other links lead to as well. */
  readonly hasPlaces: boolean;
  readonly hasTimes: boolean;
  readonly hasReproduce: boolean;
  readonly hasOpen: boolean;
}

/** What gives way, and in which order, when one failure's summary is too long. */
const cuts: readonly Partial<Room>[] = [
  { excerptRows: 8, changedPackages: 4, command: "cut" },
  { hasGaps: false },
  { excerptRows: 5, findings: 5, chrootRows: 6 },
  { changedPackages: 3, findings: 4 },
  { command: "none" },
  { excerptRows: 3 },
  { hasPlaces: false },
  { hasTimes: false },
  { changedPackages: 2, findings: 3, chrootRows: 3 },
  { hasReproduce: false },
  { hasOpen: false },
  { excerptRows: 1, changedPackages: 1, findings: 2 },
];

export function fullRoom(columns: number): Room {
  return {
    columns,
    excerptRows: 20,
    findings: 10,
    changedPackages: 8,
    chrootRows: 30,
    command: "whole",
    hasGaps: true,
    hasPlaces: true,
    hasTimes: true,
    hasReproduce: true,
    hasOpen: true,
  };
}

/** Each has less than the one before. */
export function shrinkingRooms(columns: number): Room[] {
  return cuts.map((_, index) => Object.assign(fullRoom(columns), ...cuts.slice(0, index + 1)));
}
