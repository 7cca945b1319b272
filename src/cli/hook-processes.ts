import { readdirSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

/**
 * The environment variable that marks a hook's processes. Node can give a command a process group only along with a
 * session, which would take its terminal away. So the processes are found in `/proc`: by descent, and by this variable
 * where their parent is gone.
 */
export const markVariable = "COPRWATCH_HOOK";

/** The time that a hook has to clean up after itself. */
const graceMs = 1000;
const checkMs = 20;

export interface HookProcess {
  readonly pid: number;
  /** The value of `markVariable` in the hook's environment. */
  readonly mark: string;
}

interface Process {
  readonly pid: number;
  readonly parent: number;
  readonly session: number;
  readonly environment: readonly string[];
}

/** Sends the signal to the hooks and to all that they started, then kills whatever outlives it. */
export async function endProcesses(hooks: readonly HookProcess[], signal: NodeJS.Signals): Promise<void> {
  const marks = hooks.map(({ mark }) => `${markVariable}=${mark}`);
  let pids = withDescendants(
    hooks.map(({ pid }) => pid),
    marks,
  );
  for (const pid of pids) send(pid, signal);
  for (let waitedMs = 0; pids.length > 0 && waitedMs < graceMs; waitedMs += checkMs) {
    await sleep(checkMs);
    pids = withDescendants(pids, marks);
  }
  for (const pid of pids) send(pid, "SIGKILL");
}

function withDescendants(pids: readonly number[], marks: readonly string[]): number[] {
  if (process.platform !== "linux") return pids.filter((pid) => send(pid, 0));
  const all = readdirSync("/proc").flatMap((name) => (/^\d+$/.test(name) ? (readProcess(name) ?? []) : []));
  // A daemon that has left the session, such as a tmux server, is meant to last.
  const session = all.find(({ pid }) => pid === process.pid)?.session;
  const inSession = all.filter((one) => one.session === session);
  const found = new Set(
    inSession.filter(({ pid, environment }) => pids.includes(pid) || marks.some((mark) => environment.includes(mark))),
  );
  for (const { pid } of found) for (const child of inSession) if (child.parent === pid) found.add(child);
  return [...found].map(({ pid }) => pid);
}

/** Returns `null` for a process that has ended, or is another user's. */
function readProcess(pid: string): Process | null {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, "latin1");
    const [state, parent, , session] = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
    if (state === "Z") return null;
    const environment = readFileSync(`/proc/${pid}/environ`, "latin1").split("\0");
    return { pid: Number(pid), parent: Number(parent), session: Number(session), environment };
  } catch {
    return null;
  }
}

/** Sends a signal, and returns whether the process was still there. */
function send(pid: number, signal: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(pid, signal);
  } catch {
    return false;
  }
}
