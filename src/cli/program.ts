import { Command, Option } from "commander";
import packageJson from "../../package.json" with { type: "json" };

export const { version } = packageJson;
export const formats = ["tui", "plain", "json", "line"] as const;
export const demos = ["single", "matrix"] as const;
export const defaultReplaySpeed = 10;

export interface HelpSection {
  readonly title: string;
  readonly rows: readonly (readonly [term: string, meaning: string])[];
}

/** What `--help` and the man page say after the options. */
export const helpSections: readonly HelpSection[] = [
  {
    title: "Targets",
    rows: [
      ["9000123, or a build's URL", "every chroot of that build"],
      ["owner/project, or its URL", "its unfinished builds, else its latest"],
      ["a log or results URL", "that chroot, without the API"],
      ["a file or a directory", "a log, plain or gzipped, and its sibling"],
      ["-", "a piped log, or the output of copr-cli build"],
    ],
  },
  {
    title: "Examples",
    rows: [
      ["copr-watch --demo", "see it work, offline"],
      ["copr-watch 9000123", "watch a build"],
      ["copr-cli build --nowait P x.src.rpm | copr-watch", "submit and watch"],
      ["copr-watch --log builder-live.log.gz", "open a log at its cause"],
      ["copr-watch --fail-fast --timeout 2h 9000123", "gate a CI job"],
      ["copr-watch --format line @group/project", "for a tmux status bar"],
    ],
  },
  {
    title: "Exit codes",
    rows: [
      ["0", "everything succeeded, or was skipped or forked"],
      ["1", "a target is missing, deleted, unreachable or not a Copr log"],
      ["2", "wrong usage"],
      ["4", "a chroot failed or was canceled"],
      ["8", "no verdict yet"],
      ["124", "--timeout ran out"],
    ],
  },
];

const collect = (value: string, earlier: readonly string[] = []): string[] => [...earlier, value];

/** The one definition behind `--help`, the man page and the completions. Values are checked in `options.ts`. */
export function createProgram(): Command {
  return new Command("copr-watch")
    .description("Watch Fedora Copr builds, and see the line that made one fail.")
    .usage("[options] <target>...")
    .argument("[targets...]")
    .addOption(new Option("--format <format>", "tui on a terminal, else plain").choices(formats))
    .option("--json", "the same as --format json")
    .option("--once", "report the present state and exit")
    .option("--stay", "keep the screen after the verdict; for a project, keep watching for new builds")
    .option("--wait", "wait for a file or URL that does not exist yet")
    .option("--interval <seconds>", "poll each log and API route at this period, instead of adapting")
    .option("--timeout <duration>", "give up after 90s, 30m, 2h; a bare number is seconds")
    .option("-r, --chroot <glob>", "watch only these chroots; repeatable", collect)
    .option("-p, --package <name>", "watch only this package; repeatable", collect)
    .option("--fail-fast", "exit at the first failed chroot")
    .option("--allow-fail <glob>", "chroots whose failure changes neither that nor the exit code; repeatable", collect)
    .option("--notify", "ring and notify at a build's first failure and at its verdict")
    .option(
      "--on-done <command>",
      "run this shell command once per finished build, with COPR_WATCH_* variables and JSON on stdin",
    )
    .option("--log", "open the log viewer; in plain format, stream the builder log")
    .option("--replay", "play a finished log as if it were live")
    .option("--speed <n>", `replay at n times the recorded pace (default: ${defaultReplaySpeed})`)
    .addOption(
      new Option("--demo [kind]", "play a made-up build, offline, in about 20 s").choices(demos).preset("single"),
    )
    .option(
      "--copr-url <url>",
      "the instance for ids and project names (default: copr_url in ~/.config/copr, else Fedora's)",
    )
    .version(version, "-V, --version", "print the version")
    .helpOption("-h, --help", "print this help")
    .addHelpText("after", () => helpSections.map(formatSection).join("\n"));
}

function formatSection({ title, rows }: HelpSection): string {
  const width = Math.max(...rows.map(([term]) => term.length));
  return `\n${title}:\n${rows.map(([term, meaning]) => `  ${term.padEnd(width)}  ${meaning}`).join("\n")}`;
}
