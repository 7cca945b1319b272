/** All the time there is. It is handed in at the door, so that a test can wait for days in an instant. */
export interface Clock {
  /** Unix milliseconds. */
  now(): number;
  /** Milliseconds that never jump, as `now` does when the machine's time is set. For pacing. */
  steady(): number;
  /** Returns the way to call it off. */
  after(ms: number, action: () => void): () => void;
}

/** Node fires a longer timer at once. This is close to 25 days. */
const longestTimerMs = 2 ** 31 - 1;

export const systemClock: Clock = {
  now: () => Date.now(),
  // The global `performance` takes two milliseconds to load.
  steady: () => process.uptime() * 1000,
  after(ms, action) {
    const timer = setTimeout(action, Math.min(longestTimerMs, Math.max(0, ms)));
    return () => clearTimeout(timer);
  },
};

/** Ends early, and without an error, when any of the signals aborts. */
export function sleep(clock: Clock, ms: number, ...signals: readonly AbortSignal[]): Promise<void> {
  if (signals.some(({ aborted }) => aborted)) return Promise.resolve();
  return new Promise((resolve) => {
    const wake = (): void => {
      callOff();
      for (const signal of signals) signal.removeEventListener("abort", wake);
      resolve();
    };
    const callOff = clock.after(ms, wake);
    for (const signal of signals) signal.addEventListener("abort", wake);
  });
}
