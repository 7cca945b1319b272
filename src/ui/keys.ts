export const keyGroups = ["Move", "Lists", "Screen", "A chroot", "The log", "Mouse"] as const;
export type KeyGroup = (typeof keyGroups)[number];

export interface Binding {
  readonly group: KeyGroup;
  /** Each command, with the keys that give it. */
  readonly commands: Readonly<Record<string, readonly string[]>>;
  /** The keys and what they do, for the help page and the manual. Together they fit 38 columns. */
  readonly help: readonly [keys: string, meaning: string];
  /** The keys and what they do in a word or two, for the footer. */
  readonly hint: readonly [keys: string, meaning: string];
}

/** The table of all keys. Each key's command, hint, help text and row in docs/screens.md come from here. */
export const bindings = {
  select: {
    group: "Move",
    commands: { up: ["up", "k"], down: ["down", "j"] },
    help: ["↑ ↓ j k", "select a row, or scroll"],
    hint: ["↑↓", "select"],
  },
  sideways: {
    group: "Move",
    commands: { left: ["left"], right: ["right"] },
    help: ["← →", "across the grid or the log"],
    hint: ["←→", "across"],
  },
  page: {
    group: "Move",
    commands: { "page-up": ["pgup", "ctrl-b"], "page-down": ["pgdn", " ", "ctrl-f"] },
    help: ["pgup pgdn", "by a page"],
    hint: ["pgdn", "page"],
  },
  halfPage: {
    group: "Move",
    commands: { "half-page-up": ["ctrl-u"], "half-page-down": ["ctrl-d"] },
    help: ["^u ^d", "by half a page"],
    hint: ["^d", "half page"],
  },
  ends: {
    group: "Move",
    commands: { start: ["home", "g"], end: ["end", "G"] },
    help: ["g G", "to the start, to the end"],
    hint: ["gG", "ends"],
  },
  open: {
    group: "Move",
    commands: { open: ["enter"] },
    help: ["enter", "open what is selected"],
    hint: ["enter", "details"],
  },
  back: {
    group: "Move",
    commands: { back: ["esc"] },
    help: ["esc", "clear the filter, or go back"],
    hint: ["esc", "back"],
  },
  filter: {
    group: "Lists",
    commands: { filter: ["/"] },
    help: ["/", "filter by name or cause"],
    hint: ["/", "filter"],
  },
  failures: {
    group: "Lists",
    commands: { failures: ["x"] },
    help: ["x", "failures only"],
    hint: ["x", "failures"],
  },
  unfinished: {
    group: "Lists",
    commands: { unfinished: ["u"] },
    help: ["u", "unfinished only"],
    hint: ["u", "unfinished"],
  },
  news: {
    group: "Lists",
    commands: { news: ["n"] },
    help: ["n", "only what --against finds"],
    hint: ["n", "news"],
  },
  causes: {
    group: "Lists",
    commands: { causes: ["c"] },
    help: ["c", "the failures by cause"],
    hint: ["c", "causes"],
  },
  blockers: {
    group: "Lists",
    commands: { blockers: ["b"] },
    help: ["b", "the failures by blocker"],
    hint: ["b", "blockers"],
  },
  project: {
    group: "Lists",
    commands: { project: ["a"] },
    help: ["a", "all packages of the project"],
    hint: ["a", "packages"],
  },
  refresh: {
    group: "Screen",
    commands: { refresh: ["r", "ctrl-l"] },
    help: ["r", "refresh and redraw now"],
    hint: ["r", "refresh"],
  },
  help: {
    group: "Screen",
    commands: { help: ["?"] },
    help: ["?", "these keys"],
    hint: ["?", "help"],
  },
  quit: {
    group: "Screen",
    commands: { quit: ["q"] },
    help: ["q", "quit; the build goes on"],
    hint: ["q", "quit"],
  },
  log: {
    group: "A chroot",
    commands: { log: ["l"] },
    help: ["l", "its log"],
    hint: ["l", "log"],
  },
  cause: {
    group: "A chroot",
    commands: { cause: ["e"] },
    help: ["e", "the cause, in its log"],
    hint: ["e", "error"],
  },
  changes: {
    group: "A chroot",
    commands: { changes: ["d"] },
    help: ["d", "what changed since it built"],
    hint: ["d", "changes"],
  },
  copy: {
    group: "A chroot",
    commands: { copy: ["y"] },
    help: ["y", "copy bug report or dnf lines"],
    hint: ["y", "copy"],
  },
  patch: {
    group: "A chroot",
    commands: { patch: ["p"] },
    help: ["p", "copy the patch for the spec"],
    hint: ["p", "patch"],
  },
  browse: {
    group: "A chroot",
    commands: { browse: ["o"] },
    help: ["o", "open its page in a browser"],
    hint: ["o", "browser"],
  },
  otherLog: {
    group: "The log",
    commands: { "other-log": ["tab"] },
    help: ["tab", "the next log"],
    hint: ["tab", "other log"],
  },
  search: {
    group: "The log",
    commands: { search: ["/"], "next-match": ["n"], "previous-match": ["N"] },
    help: ["/ n N", "search, next, previous"],
    hint: ["/", "search"],
  },
  pageUp: {
    group: "The log",
    commands: { "page-up": ["b"] },
    help: ["b", "back by a page, as in less"],
    hint: ["b", "page up"],
  },
  regex: {
    group: "The log",
    commands: { regex: ["ctrl-r"] },
    help: ["^r", "search by regular expression"],
    hint: ["^r", "regex"],
  },
  matchesOnly: {
    group: "The log",
    commands: { "matches-only": ["&"] },
    help: ["&", "matching lines only"],
    hint: ["&", "only"],
  },
  finding: {
    group: "The log",
    commands: { "previous-finding": ["{"], "next-finding": ["}"] },
    help: ["{ }", "previous or next finding"],
    hint: ["{ }", "finding"],
  },
  stage: {
    group: "The log",
    commands: { "previous-stage": ["["], "next-stage": ["]"] },
    help: ["[ ]", "previous or next stage"],
    hint: ["[ ]", "stage"],
  },
  goTo: {
    group: "The log",
    commands: { "go-to": [":"] },
    help: [":", "go to a line"],
    hint: [":", "line"],
  },
  follow: {
    group: "The log",
    commands: { follow: ["f"] },
    help: ["f", "follow the end"],
    hint: ["f", "follow"],
  },
  wrap: {
    group: "The log",
    commands: { wrap: ["w"] },
    help: ["w", "wrap long lines"],
    hint: ["w", "wrap"],
  },
  wheel: {
    group: "Mouse",
    commands: {},
    help: ["wheel", "select a row, or scroll"],
    hint: ["wheel", "scroll"],
  },
  click: {
    group: "Mouse",
    commands: {},
    help: ["click", "select, open, press a hint"],
    hint: ["click", "select"],
  },
  mouse: {
    group: "Mouse",
    commands: { mouse: ["m"] },
    help: ["m", "off and on, to select text"],
    hint: ["m", "mouse"],
  },
} as const satisfies Record<string, Binding>;

export type BindingName = keyof typeof bindings;
export type Command = { [Name in BindingName]: keyof (typeof bindings)[Name]["commands"] }[BindingName];

export function bindingsIn(name: KeyGroup): Binding[] {
  return Object.values<Binding>(bindings).filter(({ group }) => group === name);
}

/** The key that a click on a binding's hint presses, or `undefined` if the hint shows no single key, as with `↑↓`. */
export function soleKeyOf({ commands, hint: [shown] }: Binding): string | undefined {
  return Object.values(commands).flat().includes(shown) ? shown : undefined;
}

export function commandOf(key: string, names: readonly BindingName[]): Command | undefined {
  const commands = names.flatMap((name) => Object.entries<readonly string[]>(bindings[name].commands));
  return commands.find(([, keys]) => keys.includes(key))?.[0] as Command | undefined;
}

/** How many rows a command moves through a list or a log, or `undefined` if the command is not a movement. */
export function movementOf(command: Command | undefined, pageRows: number): number | undefined {
  const movements: Partial<Record<Command, number>> = {
    down: 1,
    up: -1,
    "page-down": pageRows,
    "page-up": -pageRows,
    "half-page-down": Math.ceil(pageRows / 2),
    "half-page-up": -Math.ceil(pageRows / 2),
    end: Number.POSITIVE_INFINITY,
    start: Number.NEGATIVE_INFINITY,
  };
  return command && movements[command];
}
