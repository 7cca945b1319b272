import { execFile } from "node:child_process";
import { chmodSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished } from "vitest";
import { shellWord } from "../../src/text/words.ts";
import { cleanEnvironment, commandPath, type EnvironmentOptions } from "./environment.ts";
import { scratchFile } from "./scratch.ts";

export type TerminalOptions = EnvironmentOptions & { readonly columns?: number; readonly rows?: number };

type Expected = string | RegExp;

// Each look at the screen starts a process.
const gently = { interval: 100 };

/** An interactive bash, with `copr-watch` on its PATH, in a tmux server that lasts until the end of the test. */
export async function openTerminal({ columns = 100, rows = 30, ...options }: TerminalOptions = {}): Promise<Terminal> {
  const env = await cleanEnvironment(options);
  const home = env.HOME;
  const launcher = `#!/bin/sh\necho $$ >"$HOME/pid"\nexec ${shellWord(process.execPath)} ${shellWord(commandPath)} "$@"\n`;
  chmodSync(scratchFile("bin/copr-watch", launcher, home), 0o755);
  scratchFile(".bashrc", String.raw`PS1='<\# exit $?> '; unset HISTFILE PROMPT_COMMAND`, home);
  scratchFile(".tmux.conf", "set -g status off\nset -s escape-time 0\nset -g default-shell /bin/sh\n", home);

  const terminal = new Terminal(home, { ...env, PATH: join(home, "bin") + delimiter + env.PATH, TMUX_TMPDIR: home });
  await terminal.tmux("new-session", "-d", "-x", `${columns}`, "-y", `${rows}`, "-c", home, "bash", "--noprofile");
  onTestFinished(async ({ task }) => {
    if (task.result?.state === "fail") console.error(await terminal.screen());
    await terminal.tmux("kill-server");
  });
  await terminal.tmux("pipe-pane", `cat >${shellWord(scratchFile("output", "", home))}`);
  await terminal.exitCode();
  return terminal;
}

/** Opens a terminal and starts the command in it. */
export async function runInTerminal(args: readonly string[], options?: TerminalOptions): Promise<Terminal> {
  const terminal = await openTerminal(options);
  await terminal.run(args);
  return terminal;
}

export class Terminal {
  #commandNumber = 1;

  constructor(
    readonly home: string,
    readonly env: NodeJS.ProcessEnv,
  ) {}

  async tmux(...args: readonly string[]): Promise<string> {
    const server = ["-u", "-L", "test", "-f", join(this.home, ".tmux.conf")];
    return (await promisify(execFile)("tmux", [...server, ...args], { env: this.env })).stdout;
  }

  /** The value of a tmux format variable, such as `pane_title`. */
  async variable(name: string): Promise<string> {
    return (await this.tmux("display-message", "-p", `#{${name}}`)).trimEnd();
  }

  /** Types a line at the shell's prompt. */
  async enter(line: string): Promise<void> {
    this.#commandNumber++;
    await this.type(line);
    await this.press("Enter");
  }

  /** The arguments go through a file, lest a test take their echo for the command's output. */
  async run(args: readonly string[]): Promise<void> {
    scratchFile("command", `copr-watch ${args.map(shellWord).join(" ")}\n`, this.home);
    await this.enter('eval "$(<~/command)"');
  }

  async type(text: string): Promise<void> {
    await this.tmux("send-keys", "-l", "--", text);
  }

  /** Keys go by tmux's names: `q`, `Enter`, `C-c`, `PageDown`. */
  async press(...keys: readonly string[]): Promise<void> {
    for (const key of keys) await this.tmux("send-keys", key);
  }

  /** As a terminal pastes: between brackets, if the program has asked for them. */
  async paste(text: string): Promise<void> {
    await this.tmux("load-buffer", scratchFile("paste", text, this.home));
    await this.tmux("paste-buffer", "-p");
  }

  async resize(columns: number, rows: number): Promise<void> {
    await this.tmux("resize-window", "-x", `${columns}`, "-y", `${rows}`);
  }

  /** Sends a signal to the copr-watch that was started last. */
  signal(name: NodeJS.Signals | 0): void {
    process.kill(Number(readFileSync(join(this.home, "pid"), "utf8")), name);
  }

  isRunning(): boolean {
    try {
      this.signal(0);
      return true;
    } catch {
      return false;
    }
  }

  screen(): Promise<string> {
    return this.tmux("capture-pane", "-p");
  }

  /** The scrollback and the screen, with wrapped lines joined. */
  history(): Promise<string> {
    return this.tmux("capture-pane", "-p", "-J", "-S", "-");
  }

  /** Everything that was sent to the terminal, escape sequences included. */
  output(): string {
    return readFileSync(join(this.home, "output"), "utf8");
  }

  /** What was last sent to the clipboard. */
  copied(): string {
    const [, base64 = ""] = [...this.output().matchAll(/\x1b\]52;c;([^\x07]*)/g)].at(-1) ?? [];
    return Buffer.from(base64, "base64").toString();
  }

  /** Waits until the screen shows all of these at once, and returns it. */
  async shows(...expected: readonly Expected[]): Promise<string> {
    let screen = "";
    const missing = async () => {
      screen = await this.screen();
      return expected.filter((part) => (typeof part === "string" ? !screen.includes(part) : !part.test(screen)));
    };
    await expect.poll(missing, { ...gently, message: "missing from the screen" }).toEqual([]);
    return screen;
  }

  async hides(unwanted: Expected): Promise<void> {
    await expect.poll(() => this.screen(), gently).not.toMatch(unwanted);
  }

  /** Waits for the prompt that follows the last line entered. */
  async exitCode(): Promise<number> {
    const prompt = new RegExp(`<${this.#commandNumber} exit (\\d+)>`);
    return Number((await this.shows(prompt)).match(prompt)?.[1]);
  }

  /** What a full-screen program has to put back. */
  async modes() {
    const flags = "alternate=#{alternate_on} cursor=#{cursor_flag} wrap=#{wrap_flag} mouse=#{mouse_any_flag}";
    await this.enter("stty -g >~/stty");
    await this.exitCode();
    return {
      flags: await this.tmux("display-message", "-p", flags),
      title: await this.variable("pane_title"),
      stty: readFileSync(join(this.home, "stty"), "utf8"),
    };
  }
}
