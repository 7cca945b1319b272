import { oneLine } from "../text/sanitize.ts";

/** Why a target cannot be watched. */
export interface Problem {
  readonly message: string;
  readonly advice: string;
}

/** Puts a problem into one line. `hint` is advice that depends on how the target was spelled. */
export function describeProblem(target: string, { message, advice }: Problem, hint: string | null = null): string {
  return oneLine(`${target}: ${message}. ${advice} ${hint ?? ""}`);
}
