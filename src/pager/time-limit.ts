import { type Context, createContext, Script } from "node:vm";

const script = new Script("work()");
/** The context is created on first use, as most runs never search by regular expression. */
let context: Context | undefined;

/**
 * Runs `work` under a time limit, and returns whether it finished. Only `node:vm` can stop a regular expression that is
 * backtracking.
 */
export function runWithin(limitMs: number, work: () => void): boolean {
  context ??= createContext();
  context.work = work;
  const before = process.cpuUsage();
  while (true) {
    try {
      script.runInContext(context, { timeout: limitMs });
      return true;
    } catch (error) {
      // An expression can also be too large to compile, or overflow the stack.
      if (error instanceof SyntaxError || error instanceof RangeError) return false;
      if ((error as NodeJS.ErrnoException).code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
      // The work gets another try if the time went to other processes.
      if (process.cpuUsage(before).user / 1000 > limitMs / 2) return false;
    }
  }
}
