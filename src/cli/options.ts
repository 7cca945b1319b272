import { instanceUrl, lacksScheme } from "../copr/targets.ts";
import { parseDuration } from "../text/duration.ts";

export class UsageError extends Error {}

/** A bad value for an option. The message completes the sentence "--option takes …". */
class WrongValue extends Error {}

export const formats = ["tui", "plain", "json", "line", "markdown", "patch", "resubmit"] as const;
export const demos = ["single", "matrix", "project"] as const;
export const defaultReplaySpeed = 10;
const demoIntervalSeconds = 2;
/** The limit on `--interval`. Node's timers overflow above 2^31 ms, which is close to 25 days. */
const maxIntervalSeconds = 24 * 3600;

export interface Declaration<Value = unknown> {
  readonly help: string;
  /** Turns what Commander made of the typed words into the option's value. Throws `WrongValue`. */
  readonly read: (typed: unknown) => Value;
  readonly short?: string;
  /** The placeholder for the option's value, as `--help` shows it: `<required>` or `[optional]`. */
  readonly value?: string;
  readonly choices?: readonly string[];
  /** The value to use when the option is given without its optional value. */
  readonly preset?: string;
  readonly isRepeatable?: boolean;
}

/** Every option, in the order of `--help`. The parser, the man page, the completions and `Options` come from here. */
export const declarations = {
  format: choice("<format>", formats, "tui on a terminal, else plain"),
  json: flag("the same as --format json"),
  once: flag("report the present state and exit"),
  stay: flag("keep the screen after the verdict; for a project, keep watching for new builds"),
  wait: flag("wait for a target that does not exist yet"),
  interval: converted("<seconds>", "poll each log and API route at this period, instead of adapting", {
    read: (text) => positive(parseDuration(text), maxIntervalSeconds),
    wanted: () => "seconds above 0, such as 0.5 or 30",
  }),
  timeout: converted("<duration>", "give up after 90s, 30m, 2h; a bare number is seconds", {
    read: (text) => positive(parseDuration(text)),
    wanted: () => "a duration such as 90s, 30m or 2h",
  }),
  all: flag("for a project: the latest build of every package in every chroot, finished or not"),
  against: converted(
    "<target>",
    "compare failures with this build, log or directory; for a project, with that project or a file from --json",
    {
      read: (text) => text || null,
      wanted: () => "a build, a log, a directory, a project or a file from --json",
    },
  ),
  spec: converted("<file>", "the spec that advice and the patch are for (default: the build's own)", {
    read: (text) => text || null,
    wanted: () => "a file name",
  }),
  summary: converted("<file>", "also append the summary to this file, as Markdown", {
    read: (text) => text || null,
    wanted: () => "a file name",
  }),
  chroot: { ...globList("<glob>", "watch only these chroots"), short: "-r" },
  package: { ...globList("<glob>", "watch only these packages"), short: "-p" },
  failFast: flag("exit at the first failed chroot"),
  allowFail: globList("<glob>", "chroots whose failure changes neither that nor the exit code"),
  notify: flag("ring and notify at a build's first failure and at its verdict"),
  onDone: {
    value: "<command>",
    help: "run this shell command once per finished build, with COPR_WATCH_* variables and JSON on stdin",
    read: (typed) => (typed === undefined ? undefined : String(typed)),
  },
  log: flag("open the log viewer; in plain format, stream the builder log"),
  replay: flag("play a finished log as if it were live"),
  speed: converted("<n>", `replay at n times the recorded pace (default: ${defaultReplaySpeed})`, {
    read: (text) => positive(Number(text)),
    wanted: () => "a number above 0",
  }),
  demo: { ...choice("[kind]", demos, "play a made-up build or rebuild, offline, in about 20 s"), preset: "single" },
  coprUrl: converted(
    "<url>",
    "the instance for ids and project names (default: copr_url in ~/.config/copr, else Fedora's)",
    {
      read: (text) => instanceUrl(text) && text,
      wanted: (text) => (lacksScheme(text) ? "a URL with https:// in front" : "an http or https URL"),
    },
  ),
  config: converted("<file>", "read copr_url and username from this copr-cli configuration instead of ~/.config/copr", {
    read: (text) => text || null,
    wanted: () => "a file name",
  }),
  noCache: flag("neither read nor write the cache in ~/.cache/copr-watch"),
  noMouse: flag("leave the mouse to the terminal, for selecting text"),
} satisfies Record<string, Declaration>;

type Values = { readonly [Key in keyof typeof declarations]: ReturnType<(typeof declarations)[Key]["read"]> };
export type Format = (typeof formats)[number];
export type Options = Omit<Values, "format" | "json"> & { readonly format: Format };

export function longName(key: string): string {
  return `--${key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}

export function checkOptions(raw: Readonly<Record<string, unknown>>, canDrawScreen: boolean): Options {
  const entries = Object.entries<Declaration>(declarations).map(([key, { read }]) => {
    try {
      return [key, read(raw[key])];
    } catch (error) {
      if (!(error instanceof WrongValue)) throw error;
      throw new UsageError(`${longName(key)} takes ${error.message}, not "${raw[key]}".`);
    }
  });
  const values = Object.fromEntries(entries) as Values;
  if (values.json && values.format && values.format !== "json")
    throw new UsageError(`--json contradicts --format ${values.format}.`);
  if (values.speed && !values.replay && !values.demo) throw new UsageError("--speed needs --replay or --demo.");
  const wanted = values.json ? "json" : (values.format ?? "tui");
  const format = wanted === "tui" && !canDrawScreen ? "plain" : wanted;
  const demoOverrides = values.demo === "project" && { all: true, interval: values.interval ?? demoIntervalSeconds };
  return { ...values, ...demoOverrides, format, once: values.once || format === "line" };
}

/** Whether to open the screen. `--once` on a terminal only prints the summary, unless `--log` or `--stay` is given. */
export function wantsScreen({ format, once, log, stay }: Options): boolean {
  return format === "tui" && (!once || log || stay);
}

/** Whether a status line is the only output, with no summary file and no hooks. */
export function wantsOnlyLine({ format, summary, onDone, notify }: Options): boolean {
  return format === "line" && !summary && !onDone && !notify;
}

function flag(help: string): Declaration<boolean> {
  return { help, read: (typed) => typed === true };
}

function choice<Word extends string>(
  value: string,
  choices: readonly Word[],
  help: string,
): Declaration<Word | undefined> {
  // Commander refuses any other word.
  return { value, help, choices, read: (typed) => choices.find((word) => word === typed) };
}

function globList(value: string, help: string): Declaration<string[]> {
  const read = (typed: unknown): string[] => {
    const globs = Array.isArray(typed) ? typed.map(String) : [];
    if (globs.includes("")) throw new WrongValue("a name or a glob");
    return globs;
  };
  return { value, help: `${help}; repeatable`, isRepeatable: true, read };
}

interface Conversion<Value> {
  /** Converts the typed text, or returns `null` if it is not a valid value. */
  readonly read: (text: string) => Value | null;
  /** Describes a valid value, to complete the sentence "--option takes …". */
  readonly wanted: (text: string) => string;
}

function converted<Value>(
  value: string,
  help: string,
  { read, wanted }: Conversion<Value>,
): Declaration<Value | undefined> {
  const convert = (typed: unknown): Value | undefined => {
    const result = typed === undefined ? undefined : read(String(typed));
    if (result === null) throw new WrongValue(wanted(String(typed)));
    return result;
  };
  return { value, help, read: convert };
}

function positive(value: number | null, most = Number.MAX_VALUE): number | null {
  return value !== null && value > 0 && value <= most ? value : null;
}
