import type { Page } from "./state/pages.ts";

export type PageKind = Page["kind"];

interface Binding {
  /** Each command, with the keys that give it. */
  readonly commands: Readonly<Record<string, readonly string[]>>;
  readonly pages: readonly PageKind[];
  /** The keys and what they do, for the help page. */
  readonly help: readonly [keys: string, meaning: string];
  /** The same in a word or two, for the footer and a small help page. */
  readonly hint: readonly [keys: string, meaning: string];
}

const lists = ["chroots", "grid", "causes"] as const;
const overviews = [...lists, "chroot"] as const;
const everywhere = [...overviews, "log"] as const;

/** Every key, in the order of the help page. What a key does, its hint and its help all come from here. */
export const bindings = {
  select: {
    commands: { up: ["up", "k"], down: ["down", "j"] },
    pages: [...lists, "log"],
    help: ["↑ ↓ j k", "select a row, or scroll"],
    hint: ["↑↓", "select"],
  },
  sideways: {
    commands: { left: ["left"], right: ["right"] },
    pages: ["grid", "log"],
    help: ["← →", "select a chroot of the grid, or scroll sideways"],
    hint: ["←→", "across"],
  },
  open: {
    commands: { open: ["enter"] },
    pages: overviews,
    help: ["enter", "open what is selected"],
    hint: ["enter", "details"],
  },
  back: {
    commands: { back: ["esc"] },
    pages: everywhere,
    help: ["esc", "clear the filter, or go back"],
    hint: ["esc", "back"],
  },
  filter: {
    commands: { filter: ["/"] },
    pages: lists,
    help: ["/", "in a list: filter by name or cause"],
    hint: ["/", "filter"],
  },
  failures: {
    commands: { failures: ["x"] },
    pages: ["chroots", "grid"],
    help: ["x", "show failures only"],
    hint: ["x", "failures"],
  },
  causes: {
    commands: { causes: ["c"] },
    pages: overviews,
    help: ["c", "list the failures by cause"],
    hint: ["c", "causes"],
  },
  project: {
    commands: { project: ["a"] },
    pages: overviews,
    help: ["a", "show all packages of the project"],
    hint: ["a", "all"],
  },
  log: { commands: { log: ["l"] }, pages: everywhere, help: ["l", "open the log viewer"], hint: ["l", "log"] },
  cause: {
    commands: { cause: ["e"] },
    pages: everywhere,
    help: ["e", "jump to the cause in its log"],
    hint: ["e", "error"],
  },
  copy: {
    commands: { copy: ["y"] },
    pages: everywhere,
    help: ["y", "copy the cause and its link"],
    hint: ["y", "copy"],
  },
  search: {
    commands: { search: ["/"], "next-match": ["n"], "previous-match": ["N"] },
    pages: ["log"],
    help: ["/ n N", "in a log: search, next, previous"],
    hint: ["/", "search"],
  },
  regex: {
    commands: { regex: ["ctrl-r"] },
    pages: ["log"],
    help: ["ctrl-r", "search by regular expression"],
    hint: ["^r", "regex"],
  },
  matchesOnly: {
    commands: { "matches-only": ["&"] },
    pages: ["log"],
    help: ["&", "show matching lines only"],
    hint: ["&", "only"],
  },
  finding: {
    commands: { "previous-finding": ["{"], "next-finding": ["}"] },
    pages: ["log"],
    help: ["{ }", "previous or next finding"],
    hint: ["{ }", "finding"],
  },
  goTo: { commands: { "go-to": [":"] }, pages: ["log"], help: [":", "go to a line"], hint: [":", "line"] },
  otherLog: {
    commands: { "other-log": ["tab"] },
    pages: everywhere,
    help: ["tab", "switch between the two logs"],
    hint: ["tab", "other log"],
  },
  stage: {
    commands: { "previous-stage": ["["], "next-stage": ["]"] },
    pages: ["log"],
    help: ["[ ]", "previous or next stage"],
    hint: ["[ ]", "stage"],
  },
  follow: {
    commands: { follow: ["f"] },
    pages: ["log"],
    help: ["f", "follow the end of the log"],
    hint: ["f", "follow"],
  },
  wrap: { commands: { wrap: ["w"] }, pages: ["log"], help: ["w", "wrap long lines"], hint: ["w", "wrap"] },
  ends: {
    commands: { start: ["home", "g"], end: ["end", "G"] },
    pages: [...lists, "log"],
    help: ["g G", "go to the start, the end"],
    hint: ["gG", "ends"],
  },
  page: {
    commands: { "page-up": ["pgup", "b", "ctrl-b"], "page-down": ["pgdn", " ", "ctrl-f"] },
    pages: [...lists, "log"],
    help: ["pgup pgdn", "move by a page"],
    hint: ["pgdn", "page"],
  },
  halfPage: {
    commands: { "half-page-up": ["ctrl-u"], "half-page-down": ["ctrl-d"] },
    pages: [...lists, "log"],
    help: ["ctrl-u ctrl-d", "move by half a page"],
    hint: ["^d", "half page"],
  },
  help: { commands: { help: ["?"] }, pages: everywhere, help: ["?", "show these keys"], hint: ["?", "help"] },
  quit: {
    commands: { quit: ["q"] },
    pages: [...everywhere, "help"],
    help: ["q", "quit; the build goes on"],
    hint: ["q", "quit"],
  },
} as const satisfies Record<string, Binding>;

export type BindingName = keyof typeof bindings;
export type Command = { [Name in BindingName]: keyof (typeof bindings)[Name]["commands"] }[BindingName];

export function bindingsOn(page: PageKind): Binding[] {
  return Object.values<Binding>(bindings).filter(({ pages }) => pages.includes(page));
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
