import type { Page } from "./state/pages.ts";

export type PageKind = Page["kind"];

export const keyGroups = ["Move", "Lists", "Screen", "A chroot", "The log", "Mouse"] as const;
export type KeyGroup = (typeof keyGroups)[number];

export interface Binding {
  readonly group: KeyGroup;
  /** Each command, with the keys that give it. */
  readonly commands: Readonly<Record<string, readonly string[]>>;
  readonly pages: readonly PageKind[];
  /** The keys and what they do, for the help page and the manual. Together they fit 38 columns. */
  readonly help: readonly [keys: string, meaning: string];
  /** The same in a word or two, for the footer. */
  readonly hint: readonly [keys: string, meaning: string];
}

const lists = ["chroots", "grid", "causes", "changes"] as const;
const overviews = [...lists, "chroot"] as const;
const everywhere = [...overviews, "log"] as const;
const scrolled = [...lists, "log", "help"] as const;

/** Every key. What it does, its hint, its help and its row in docs/screens.md all come from here. */
export const bindings = {
  select: {
    group: "Move",
    commands: { up: ["up", "k"], down: ["down", "j"] },
    pages: scrolled,
    help: ["↑ ↓ j k", "select a row, or scroll"],
    hint: ["↑↓", "select"],
  },
  sideways: {
    group: "Move",
    commands: { left: ["left"], right: ["right"] },
    pages: ["grid", "log"],
    help: ["← →", "across the grid or the log"],
    hint: ["←→", "across"],
  },
  page: {
    group: "Move",
    commands: { "page-up": ["pgup", "b", "ctrl-b"], "page-down": ["pgdn", " ", "ctrl-f"] },
    pages: scrolled,
    help: ["pgup pgdn", "by a page"],
    hint: ["pgdn", "page"],
  },
  halfPage: {
    group: "Move",
    commands: { "half-page-up": ["ctrl-u"], "half-page-down": ["ctrl-d"] },
    pages: scrolled,
    help: ["^u ^d", "by half a page"],
    hint: ["^d", "half page"],
  },
  ends: {
    group: "Move",
    commands: { start: ["home", "g"], end: ["end", "G"] },
    pages: scrolled,
    help: ["g G", "to the start, to the end"],
    hint: ["gG", "ends"],
  },
  open: {
    group: "Move",
    commands: { open: ["enter"] },
    pages: overviews,
    help: ["enter", "open what is selected"],
    hint: ["enter", "details"],
  },
  back: {
    group: "Move",
    commands: { back: ["esc"] },
    pages: [...everywhere, "help"],
    help: ["esc", "clear the filter, or go back"],
    hint: ["esc", "back"],
  },
  filter: {
    group: "Lists",
    commands: { filter: ["/"] },
    pages: lists,
    help: ["/", "filter by name or cause"],
    hint: ["/", "filter"],
  },
  failures: {
    group: "Lists",
    commands: { failures: ["x"] },
    pages: ["chroots", "grid"],
    help: ["x", "failures only"],
    hint: ["x", "failures"],
  },
  causes: {
    group: "Lists",
    commands: { causes: ["c"] },
    pages: overviews,
    help: ["c", "the failures by cause"],
    hint: ["c", "causes"],
  },
  project: {
    group: "Lists",
    commands: { project: ["a"] },
    pages: overviews,
    help: ["a", "all packages of the project"],
    hint: ["a", "packages"],
  },
  refresh: {
    group: "Screen",
    commands: { refresh: ["r", "ctrl-l"] },
    pages: everywhere,
    help: ["r", "refresh and redraw now"],
    hint: ["r", "refresh"],
  },
  help: {
    group: "Screen",
    commands: { help: ["?"] },
    pages: everywhere,
    help: ["?", "these keys"],
    hint: ["?", "help"],
  },
  quit: {
    group: "Screen",
    commands: { quit: ["q"] },
    pages: [...everywhere, "help"],
    help: ["q", "quit; the build goes on"],
    hint: ["q", "quit"],
  },
  log: {
    group: "A chroot",
    commands: { log: ["l"] },
    pages: everywhere,
    help: ["l", "its log"],
    hint: ["l", "log"],
  },
  cause: {
    group: "A chroot",
    commands: { cause: ["e"] },
    pages: everywhere,
    help: ["e", "the cause, in its log"],
    hint: ["e", "error"],
  },
  changes: {
    group: "A chroot",
    commands: { changes: ["d"] },
    pages: everywhere,
    help: ["d", "what changed since it built"],
    hint: ["d", "changes"],
  },
  copy: {
    group: "A chroot",
    commands: { copy: ["y"] },
    pages: everywhere,
    help: ["y", "copy bug report or dnf lines"],
    hint: ["y", "copy"],
  },
  patch: {
    group: "A chroot",
    commands: { patch: ["p"] },
    pages: everywhere,
    help: ["p", "copy the patch for the spec"],
    hint: ["p", "patch"],
  },
  browse: {
    group: "A chroot",
    commands: { browse: ["o"] },
    pages: everywhere,
    help: ["o", "open its page in a browser"],
    hint: ["o", "browser"],
  },
  otherLog: {
    group: "The log",
    commands: { "other-log": ["tab"] },
    pages: everywhere,
    help: ["tab", "the next log"],
    hint: ["tab", "other log"],
  },
  search: {
    group: "The log",
    commands: { search: ["/"], "next-match": ["n"], "previous-match": ["N"] },
    pages: ["log"],
    help: ["/ n N", "search, next, previous"],
    hint: ["/", "search"],
  },
  regex: {
    group: "The log",
    commands: { regex: ["ctrl-r"] },
    pages: ["log"],
    help: ["^r", "search by regular expression"],
    hint: ["^r", "regex"],
  },
  matchesOnly: {
    group: "The log",
    commands: { "matches-only": ["&"] },
    pages: ["log"],
    help: ["&", "matching lines only"],
    hint: ["&", "only"],
  },
  finding: {
    group: "The log",
    commands: { "previous-finding": ["{"], "next-finding": ["}"] },
    pages: ["log"],
    help: ["{ }", "previous or next finding"],
    hint: ["{ }", "finding"],
  },
  stage: {
    group: "The log",
    commands: { "previous-stage": ["["], "next-stage": ["]"] },
    pages: ["log"],
    help: ["[ ]", "previous or next stage"],
    hint: ["[ ]", "stage"],
  },
  goTo: {
    group: "The log",
    commands: { "go-to": [":"] },
    pages: ["log"],
    help: [":", "go to a line"],
    hint: [":", "line"],
  },
  follow: {
    group: "The log",
    commands: { follow: ["f"] },
    pages: ["log"],
    help: ["f", "follow the end"],
    hint: ["f", "follow"],
  },
  wrap: {
    group: "The log",
    commands: { wrap: ["w"] },
    pages: ["log"],
    help: ["w", "wrap long lines"],
    hint: ["w", "wrap"],
  },
  wheel: {
    group: "Mouse",
    commands: {},
    pages: scrolled,
    help: ["wheel", "select a row, or scroll"],
    hint: ["wheel", "scroll"],
  },
  click: {
    group: "Mouse",
    commands: {},
    pages: everywhere,
    help: ["click", "select, open, press a hint"],
    hint: ["click", "select"],
  },
  mouse: {
    group: "Mouse",
    commands: { mouse: ["m"] },
    pages: everywhere,
    help: ["m", "off and on, to select text"],
    hint: ["m", "mouse"],
  },
} as const satisfies Record<string, Binding>;

export type BindingName = keyof typeof bindings;
export type Command = { [Name in BindingName]: keyof (typeof bindings)[Name]["commands"] }[BindingName];

export function bindingsOn(page: PageKind): Binding[] {
  return Object.values<Binding>(bindings).filter(({ pages }) => pages.includes(page));
}

export function bindingsIn(name: KeyGroup): Binding[] {
  return Object.values<Binding>(bindings).filter(({ group }) => group === name);
}

/** The key that stands for a binding when its hint is clicked; none where it has two directions. */
export function soleKeyOf({ commands, hint: [shown] }: Binding): string | undefined {
  return Object.values(commands).flat().includes(shown) ? shown : undefined;
}

export function commandOf(key: string, page: PageKind): Command | undefined {
  const commands = bindingsOn(page).flatMap(({ commands }) => Object.entries(commands));
  return commands.find(([, keys]) => keys.includes(key))?.[0] as Command | undefined;
}

/** How far a command moves through a list or a log; `undefined` for any other. */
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
