/**
 * What a command in the shell's trace means for a failure. rpmbuild runs `sh -e`, so the last command is the one that
 * failed, unless it only passes on the failure of an earlier one.
 * - `excuse`: the `:` of `cmd || :`
 * - `relay`: fails because something before it did: `exit 1`, a test of `$?`, a search of a test log
 * - `dump`: prints a file, such as `config.log`
 * - `chore`: bookkeeping and cleaning up, which can stand between a failure and its relay
 * - `runner`: runs programs that can print traces of their own
 */
export type Role = "excuse" | "relay" | "dump" | "chore" | "runner" | "work";

const roles: readonly (readonly [Role, RegExp])[] = [
  ["excuse", /^(?::|true)(?: (?!'RUN)|$)/],
  [
    "relay",
    /^(?:(?:exit|return) (?!0)|exit$|false$|[ef]?grep |(?:test|'?\[\[?'?) (?:-[nz] |\S+ '?(?:-eq|-ne|-gt|==?|!=)'? ))/,
  ],
  ["dump", /^(?:cat|tail|head|xargs (?:-\S+ )*(?:cat|tail)|find .*-exec (?:cat|tail)) /],
  [
    "chore",
    /^(?:\w+=(?:\S*|'[^']*')$|(?:echo|printf|export|local|set|trap|for|case|test|'?\[\[?'?|cd|pushd|popd|ls|find|rm|sleep|wait|tee|exit|return|p?kill\w*|pg_ctl|\w*(?:clean_?up|stop|teardown)\w*)(?: |$))/,
  ],
  [
    "runner",
    /^(?:(?:env|time|timeout|setarch|x[vw]fb-run|dbus-run-session) (?:.*[ /])?)?(?:g?make|ninja(?:-build)?|ctest|cmake --build|meson (?:compile|test))(?: |$)/,
  ],
];

/** Classifies a command, given as its trace without the leading `+ `. */
export function roleOf(command: string): Role {
  const start = command.slice(0, 200);
  const bare = start.startsWith("/") ? start.replace(/^\/[\w/]*\//, "") : start;
  for (const row of roles) if (row[1].test(bare)) return row[0];
  return "work";
}

const commandStart = /^\+ (?:[a-z_./:%[]|[A-Z_][A-Z_\d]*=|'[[%./])/;
const diffLine = /^(?:-(?!- |-+$)|\? |@@ )/;

/** Whether a line that looks like a trace belongs to a test runner's diff, whose added lines start with `+ ` too. */
export function isAddedLine(text: string, previousText: string): boolean {
  return !commandStart.test(text) || diffLine.test(previousText);
}
