import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

export const command = [process.execPath, fileURLToPath(new URL("../bin/copr-watch.js", import.meta.url))];

// Extra certificates slow every start of Node alike, which would flatter each ratio to `node -e 0`.
const { NODE_EXTRA_CA_CERTS, ...inherited } = process.env;
export const env = { ...inherited, LANG: "C.UTF-8", TERM: "xterm-256color", NO_PROXY: "127.0.0.1" };

export function median(values) {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];
}

/** The value that nine in ten stay within. The very worst is more often the machine's doing than the command's. */
export function ninthDecile(values) {
  return values.toSorted((a, b) => a - b)[Math.ceil(values.length * 0.9) - 1];
}

export function describeDelays(delays) {
  return `median ${Math.round(median(delays))} ms, nine in ten within ${Math.round(ninthDecile(delays))} ms`;
}

export function run([program, ...args], options = {}) {
  const start = performance.now();
  const result = spawnSync(program, args, { env, encoding: "utf8", ...options });
  if (result.error) throw new Error(`Cannot run ${program}: ${result.error.message}`);
  return { ...result, ms: performance.now() - start };
}

/** Median milliseconds of each job. They take turns, so that a busy moment hits them all. */
export async function race(rounds, jobs) {
  const times = jobs.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, job] of jobs.entries()) times[index].push(await job());
  }
  return times.map(median);
}

/** Runs a command on a pseudo-terminal. The clock starts as the command does, after `script` and the shell. */
export async function onTerminal(words, { columns = 80, rows = 24, variables = {} } = {}) {
  const quoted = words.map((word) => `'${word.replaceAll("'", String.raw`'\''`)}'`).join(" ");
  const shell = `stty cols ${columns} rows ${rows}; echo $$; read _; exec ${quoted}`;
  const child = spawn("script", ["-qec", shell, "/dev/null"], { env: { ...env, SHELL: "/bin/sh", ...variables } });
  const exited = once(child, "exit");
  const [first] = await once(child.stdout, "data");
  const terminal = { pid: Number.parseInt(first.toString(), 10), startedAt: performance.now(), bytes: 0, exited };
  let recent = "";
  let awaited = null;
  child.stdout.on("data", (data) => {
    terminal.bytes += data.length;
    recent = (recent + data).slice(-20_000);
    if (awaited && recent.includes(awaited.text)) awaited.resolve(performance.now());
  });
  child.stdin.write("\n");

  /** Resolves to the time at which `text` is next drawn. */
  terminal.drawn = (text) => {
    recent = "";
    const ended = exited.then(() => Promise.reject(new Error(`The command ended without drawing "${text}".`)));
    return Promise.race([
      ended,
      new Promise((resolve) => {
        awaited = { text, resolve };
      }),
    ]);
  };
  /** Returns the time at which it was pressed. */
  terminal.press = (key) => {
    child.stdin.write(key);
    return performance.now();
  };
  terminal.quit = () => {
    child.stdin.write("q");
    return exited;
  };
  return terminal;
}

/** User and system time, which Linux counts in hundredths of a second. */
export function cpuSeconds(pid) {
  const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ").at(-1).split(" ");
  return (Number(fields[11]) + Number(fields[12])) / 100;
}

export async function percentOfCore({ pid }, seconds) {
  const before = cpuSeconds(pid);
  await sleep(seconds * 1000);
  return (100 * (cpuSeconds(pid) - before)) / seconds;
}

/** V8 compiles and tidies up for a while after a start, which is no part of what a watch of days costs. */
export const warmUpMs = 30_000;

export function peakMegabytes(pid) {
  return (Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1]) * 1024) / 1e6;
}

/** One row of the report. */
export function result(work, measured, target, isMet) {
  return { work, measured, target, isMet };
}
