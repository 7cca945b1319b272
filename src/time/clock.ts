/** The program's source of time. It is passed in from `cli/`, so that a test can wait for days in an instant. */
export interface Clock {
  /** Unix milliseconds. */
  now(): number;
  /** Milliseconds for pacing. Unlike `now`, they never jump when the machine's time is set. */
  steady(): number;
  /** Runs `action` after `ms`, and returns a function that cancels it. */
  after(ms: number, action: () => void): () => void;
}

/** The longest delay that Node's timers take, close to 25 days. A longer timer fires at once. */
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

/** Waits for `ms`. The wait ends early, and without an error, when any of the signals aborts. */
export function sleep(clock: Clock, ms: number, ...signals: readonly AbortSignal[]): Promise<void> {
  if (signals.some(({ aborted }) => aborted)) return Promise.resolve();
  return new Promise((resolve) => {
    const wake = (): void => {
      cancel();
      for (const signal of signals) signal.removeEventListener("abort", wake);
      resolve();
    };
    const cancel = clock.after(ms, wake);
    for (const signal of signals) signal.addEventListener("abort", wake);
  });
}
