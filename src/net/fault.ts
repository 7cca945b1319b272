/** Whether a fault is likely to go away. That decides how long it is retried before a host has answered once. */
export type Persistence = "passing" | "doubtful" | "lasting";

/** Something that kept a log or an API reply from arriving. Any other error is a bug. */
export class Fault extends Error {
  readonly advice: string;
  readonly persistence: Persistence;
  readonly retryAfterMs: number;
  /** How long the fault had lasted by the time that it was noticed. */
  waitedMs = 0;

  constructor(cause: string, advice: string, persistence: Persistence, retryAfterMs = 0) {
    super(cause);
    this.advice = advice;
    this.persistence = persistence;
    this.retryAfterMs = retryAfterMs;
  }
}

export const tryLater = "Try again in a moment.";

export class StatusFault extends Fault {
  readonly status: number;

  constructor(status: number, retryAfterMs = 0) {
    const passes = status >= 500 || status === 429 || status === 408;
    const refusal =
      status === 407
        ? "Check that the proxy needs no login."
        : "Check that the address needs no login, and that no bot check guards it.";
    const advice = passes ? tryLater : refusal;
    super(`the server answered HTTP ${status}`, advice, passes ? "passing" : "lasting", retryAfterMs);
    this.status = status;
  }
}

export function htmlInsteadOf(expected: string): Fault {
  return new Fault(
    `the server sent an HTML page instead of ${expected}`,
    "Check the address; a login page, a bot check or an outage looks like this too.",
    "doubtful",
  );
}
