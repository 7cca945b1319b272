import type { ChrootStatus } from "./chroot.ts";

export interface Estimate {
  readonly source: "last build" | "rpmeta";
  readonly seconds: number;
  /** Negative once the build has outlasted it. */
  readonly secondsLeft: number;
}

/** The package's own last build knows this project's options and builders, so it is preferred. */
export function bestEstimate({ previousSeconds, predictedSeconds, elapsedSeconds }: ChrootStatus): Estimate | null {
  const seconds = previousSeconds ?? predictedSeconds;
  if (seconds === null || elapsedSeconds === null) return null;
  return { source: previousSeconds === null ? "rpmeta" : "last build", seconds, secondsLeft: seconds - elapsedSeconds };
}
