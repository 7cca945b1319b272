import { spawn } from "node:child_process";
import { exitCodeOf } from "../model/exit-code.ts";
import type { Build } from "../model/snapshot.ts";
import { isBad } from "../model/vocabulary.ts";
import { formatJson } from "../report/json.ts";
import { nameOf } from "../report/rows.ts";
import { type HookProcess, markVariable } from "./hook-processes.ts";

const maxCapturedBytes = 64 * 1024;

export interface OnDoneRun {
  /** The command's process, or `null` if it could not start. */
  readonly process: HookProcess | null;
  /** What there is to tell the user: the command's output if it was captured, and its failure. */
  readonly outcome: Promise<string>;
}

/** Runs `--on-done` for one build. Nothing from a log or the API becomes part of the command: it travels as data. */
export function runOnDone(command: string, build: Build, env: NodeJS.ProcessEnv, capture: boolean): OnDoneRun {
  const snapshot = { state: build.state, errors: [], builds: [build] };
  const { id, owner, project, package: name, version } = build.identity;
  const bad = build.chroots.filter(({ state }) => isBad(state));
  const variables = {
    STATE: build.state,
    EXIT_CODE: exitCodeOf(snapshot),
    BUILD_ID: id,
    OWNER: owner,
    PROJECT: project,
    PACKAGE: name,
    VERSION: version,
    URL: build.url ?? build.chroots[0]?.resultsUrl,
    FAILED_CHROOTS: bad.map(nameOf).join(" "),
    CAUSE: bad.find(({ failure }) => failure)?.failure?.summary,
  };
  const prefixed = Object.entries(variables).map(([key, value]) => [`COPR_WATCH_${key}`, String(value ?? "")]);
  // Standard output belongs to the report, so the command's output goes to standard error.
  const output = capture ? "pipe" : process.stderr.fd;
  const mark = crypto.randomUUID();
  const child = spawn(command, {
    shell: true,
    env: { ...env, ...Object.fromEntries(prefixed), [markVariable]: mark },
    stdio: ["pipe", output, output],
  });

  let captured = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream?.setEncoding("utf8").on("data", (text: string) => {
      captured = (captured + text).slice(-maxCapturedBytes);
    });
  }
  // A command is free not to read its input.
  child.stdin?.on("error", () => {}).end(formatJson(snapshot));
  const outcome = new Promise<string>((resolve) => {
    child.on("error", ({ message }) => resolve(`copr-watch: --on-done could not start: ${message}\n`));
    // The "close" event would also wait for whatever the command left running in the background.
    child.on("exit", (code, signal) => {
      const failure = code === 0 ? "" : `copr-watch: --on-done ended with ${signal ?? `exit code ${code}`}.\n`;
      setTimeout(() => resolve(captured + failure), capture ? 20 : 0);
    });
  });
  return { process: child.pid === undefined ? null : { pid: child.pid, mark }, outcome };
}
