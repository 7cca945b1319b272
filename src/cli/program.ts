import { Command, Option } from "commander";
import packageJson from "../../package.json" with { type: "json" };
import { type Declaration, declarations, longName } from "./options.ts";

export const { version } = packageJson;

export interface HelpSection {
  readonly title: string;
  readonly rows: readonly (readonly [term: string, meaning: string])[];
}

/** What `--help` and the man page say after the options. */
export const helpSections: readonly HelpSection[] = [
  {
    title: "Targets",
    rows: [
      ["none", "the spec in this directory, else all your projects"],
      ["9000123, or a build's URL", "every chroot of that build"],
      ["owner/project, or its URL", "its unfinished builds, else its latest; see --all"],
      ["project", "that project of the username in ~/.config/copr"],
      ["owner/, @group, or its URL", "the same as for a project, across all of theirs"],
      ["a .spec file", "the same for that package in your projects"],
      ["a pull or merge request URL", "Packit's latest builds for it"],
      ["a Packit dashboard URL", "the build of that job"],
      ["a log or results URL", "that chroot, without the API"],
      ["a file or a directory", "a log, plain or gzipped, and its sibling"],
      ["results_NAME", "the newest build of fedpkg mockbuild"],
      ["-", "a piped log, or the output of copr-cli build"],
    ],
  },
  {
    title: "Examples",
    rows: [
      ["copr-watch", "watch what you are building"],
      ["copr-watch --demo", "see it work, offline"],
      ["copr-watch 9000123", "watch a build"],
      ["copr-cli build --nowait P x.src.rpm | copr-watch", "submit and watch"],
      ["copr-watch --log builder-live.log.gz", "open a log at its cause"],
      ["copr-watch --fail-fast --timeout 2h 9000123", "gate a CI job"],
      ["copr-watch --all --once @group/project", "sort its failures by cause"],
      ["copr-watch --format line USER/", "for a tmux status bar"],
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

/**
 * Builds the command that `--help`, the man page and the completions describe. `checkOptions` checks the values later.
 */
export function createProgram(): Command {
  const program = new Command("copr-watch")
    .description("Watch Fedora Copr builds, and see the line that made one fail.")
    .usage("[options] [<target>...]")
    .argument("[targets...]");
  for (const [key, declaration] of Object.entries(declarations)) program.addOption(toOption(key, declaration));
  return program
    .version(version, "-V, --version", "print the version")
    .helpOption("-h, --help", "print this help")
    .addHelpText("after", () => helpSections.map(formatSection).join("\n"));
}

function toOption(key: string, { short, value, help, choices, preset, isRepeatable }: Declaration): Option {
  const option = new Option(`${short ? `${short}, ` : ""}${longName(key)}${value ? ` ${value}` : ""}`, help);
  // Commander would otherwise take `--no-cache` for the opposite of a `--cache`.
  option.negate = false;
  if (choices) option.choices(choices);
  if (preset) option.preset(preset);
  if (isRepeatable) option.argParser((text, earlier: readonly string[] = []) => [...earlier, text]);
  return option;
}

function formatSection({ title, rows }: HelpSection): string {
  const width = Math.max(...rows.map(([term]) => term.length));
  return `\n${title}:\n${rows.map(([term, meaning]) => `  ${term.padEnd(width)}  ${meaning}`).join("\n")}`;
}
