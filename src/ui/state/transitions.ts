import type { ChrootInBuild, Snapshot } from "../../model/snapshot.ts";
import type { LogRole } from "../../model/vocabulary.ts";
import { placeOf } from "../../report/causes.ts";
import { type Command, commandOf, movementOf } from "../keys.ts";
import { windowAround } from "../layout.ts";
import { type Content, findChroot, focusOf, type GridContent, type ListContent } from "./content.ts";
import { knownFailure } from "./failures.ts";
import {
  causesPage,
  chrootsPage,
  gridPage,
  isList,
  type ListState,
  mapPages,
  notify,
  pop,
  push,
  type Stack,
  toggle,
} from "./pages.ts";
import { isCharacter, typeInto } from "./typing.ts";

/** All that a transition may know besides the stack. */
export interface Context {
  readonly snapshot: Snapshot;
  /** That of the top page. */
  readonly content: Content;
  readonly listRows: number;
  readonly logsOf: (chrootKey: string) => readonly LogRole[];
}

/** What a key asks for beyond the stack. */
export type Effect =
  | { readonly kind: "quit" }
  | { readonly kind: "copy"; readonly text: string }
  | { readonly kind: "viewer"; readonly command: Command };

export interface Outcome {
  readonly stack: Stack;
  readonly effect?: Effect;
}

export const noLogNotice = "There is no log to show.";

export function press(before: Stack, key: string, context: Context): Outcome {
  const { content, snapshot } = context;
  if (before.prompt?.kind === "filter" && "listing" in content)
    return { stack: typeFilter(before, key, content, context) };
  const stack = { ...before, prompt: null, awaitsLog: before.awaitsLog && key !== "esc" };
  if (before.prompt?.kind === "quit")
    return ["y", "Y", "q"].includes(key) ? { stack, effect: { kind: "quit" } } : { stack };

  const command = commandOf(key, content.kind);
  // The help page has no room for a question, so any key closes it.
  const withoutHelp = content.kind === "help" ? pop(stack) : stack;
  if (command === undefined) return { stack: withoutHelp };
  if (command === "quit" && snapshot.hasPipedBuild) return { stack: { ...withoutHelp, prompt: { kind: "quit" } } };
  if (command === "quit") return { stack: withoutHelp, effect: { kind: "quit" } };
  if (command === "help") return { stack: push(stack, { kind: "help" }) };
  if (command === "copy") return copyCause(stack, focusOf(content));
  if (content.kind === "log") return runInLog(stack, command, content, context);
  return { stack: runInOverview(stack, command, context) };
}

/** Brings the stack up to date with a new snapshot. */
export function followSnapshot(stack: Stack, snapshot: Snapshot): Stack {
  const startsOnGrid = snapshot.projects.some(({ coversAll }) => coversAll);
  const prompt = stack.prompt?.kind === "quit" && !snapshot.hasPipedBuild ? null : stack.prompt;
  return mapPages({ ...stack, prompt }, (page, depth) => {
    if (depth === 0 && startsOnGrid && page.kind !== "grid") return gridPage;
    return "entry" in page ? { ...page, entry: findChroot(snapshot, page.entry) ?? page.entry } : page;
  });
}

/** `--log` waits until it is known which log holds the cause, unless a long read is what holds that up. */
export function openAwaitedLog(stack: Stack, context: Context): Stack {
  const { snapshot, content } = context;
  const entry = focusOf(content);
  if (!stack.awaitsLog || !entry || (!snapshot.isReady && entry.chroot.readingShare === null)) return stack;
  return openLog(stack, entry, context) ?? { ...stack, awaitsLog: !snapshot.isDone };
}

function runInOverview(stack: Stack, command: Command, context: Context): Stack {
  const { content, snapshot } = context;
  const focus = focusOf(content);
  const showLog = (entry: ChrootInBuild | undefined): Stack =>
    (entry && openLog(stack, entry, context)) ?? notify(stack, noLogNotice);
  switch (command) {
    case "back": {
      const isFiltered = "listing" in content && (content.filter !== "" || content.showsOnlyFailures);
      return isFiltered ? changeList(stack, { filter: "", showsOnlyFailures: false }) : pop(stack);
    }
    case "open":
      return "listing" in content ? openSelected(stack, content) : showLog(focus);
    case "log":
    case "other-log":
      return showLog(focus);
    case "cause": {
      const failed = [focus, ...candidatesOf(content)].find((entry) => entry?.chroot.failure);
      return failed ? showLog(failed) : notify(stack, "Nothing has failed here.");
    }
    case "causes":
      return toggle(stack, causesPage);
    case "project":
      return snapshot.projects.length > 0 ? toggle(stack, gridPage) : notify(stack, "No project is being watched.");
    default:
      return "listing" in content ? runInList(stack, command, content, context) : stack;
  }
}

function runInList(stack: Stack, command: Command | undefined, content: ListContent, { listRows }: Context): Stack {
  const { items, selected, keyAt } = content.listing;
  const movement = movementOf(command, windowAround(selected, items.length, listRows).count);
  if (movement !== undefined)
    return changeList(stack, { selected: keyAt(clamp(selected + movement, 0, items.length - 1)) });
  if (command === "filter") return { ...stack, prompt: { kind: "filter" } };
  if (command === "failures") return changeList(stack, { showsOnlyFailures: !content.showsOnlyFailures });
  if (content.kind !== "grid" || (command !== "left" && command !== "right")) return stack;
  return moveAcross(keepSelection(stack, content), content, command === "left" ? -1 : 1);
}

/** Left of the first column, the whole row is selected again. */
function moveAcross(stack: Stack, { table: { columns }, column }: GridContent, step: number): Stack {
  const index = clamp(columns.findIndex(({ name }) => name === column) + step, -1, columns.length - 1);
  return stack.page.kind === "grid"
    ? { ...stack, page: { ...stack.page, column: columns[index]?.name ?? null } }
    : stack;
}

function typeFilter(stack: Stack, key: string, content: ListContent, context: Context): Stack {
  if (key === "enter") return { ...stack, prompt: null };
  const filter = typeInto(content.filter, key);
  if (filter === null) return changeList({ ...stack, prompt: null }, { filter: "" });
  if (filter !== content.filter || isCharacter(key)) return changeList(stack, { filter });
  return runInList(stack, commandOf(key, content.kind), content, context);
}

function openSelected(before: Stack, content: ListContent): Stack {
  const key = content.listing.keyAt(content.listing.selected);
  if (key === null) return before;
  const stack = keepSelection(before, content);
  if (content.kind === "causes") return push(stack, chrootsPage({ kind: "cause", key }));
  const entry = content.kind === "grid" && content.column === null ? undefined : focusOf(content);
  return push(stack, entry ? { kind: "chroot", entry } : chrootsPage({ kind: "package", key }));
}

/** Where `e` looks for a failure when the selected chroot has none. */
function candidatesOf(content: Content): (ChrootInBuild | undefined)[] {
  if (content.kind === "chroots") return content.listing.items.slice(0, 1);
  return content.kind === "grid" ? [content.listing.items[content.listing.selected]?.lead] : [];
}

function runInLog(
  stack: Stack,
  command: Command,
  page: Extract<Content, { kind: "log" }>,
  { logsOf }: Context,
): Outcome {
  if (command === "back" || command === "log") return { stack: pop(stack) };
  const { chroot } = page.entry;
  const causeLog = chroot.failure?.logRole;
  const seeksCause = command === "cause" && causeLog && causeLog !== page.role;
  if (command !== "other-log" && !seeksCause) return { stack, effect: { kind: "viewer", command } };
  const roles = logsOf(chroot.key);
  const role = seeksCause && roles.includes(causeLog) ? causeLog : roles[(roles.indexOf(page.role) + 1) % roles.length];
  const hasOther = role !== undefined && role !== page.role;
  return { stack: hasOther ? { ...stack, page: { ...page, role } } : notify(stack, "This chroot has no other log.") };
}

function openLog(stack: Stack, entry: ChrootInBuild, { content, logsOf }: Context): Stack | null {
  const { build, chroot } = entry;
  const available = logsOf(chroot.key);
  const hasBuilt = chroot.phases.length === 0 || chroot.phases.some(({ name }) => name === "building");
  const fitting = chroot.failure?.logRole ?? (hasBuilt ? "builder" : "backend");
  const role = available.includes(fitting) ? fitting : available[0];
  if (!role) return null;
  const isOfChroots = content.kind === "chroots" || content.kind === "chroot";
  const from = isOfChroots ? changeList(stack, { selected: chroot.key }) : keepSelection(stack, content);
  return push({ ...from, awaitsLog: false }, { kind: "log", entry: { build, chroot }, role });
}

function copyCause(stack: Stack, entry: ChrootInBuild | undefined): Outcome {
  const failure = entry && knownFailure(entry.chroot);
  if (!failure) return { stack: notify(stack, "There is no cause to copy.") };
  const text = [failure.summary, placeOf(failure) ?? entry.build.url].filter(Boolean).join("\n");
  return { stack: notify(stack, "Copied the cause and its link."), effect: { kind: "copy", text } };
}

/** The top row becomes a choice, so that the way back leads to it even if it has moved. */
function keepSelection(stack: Stack, content: Content): Stack {
  return "listing" in content
    ? changeList(stack, { selected: content.listing.keyAt(content.listing.selected) })
    : stack;
}

function changeList(stack: Stack, change: Partial<ListState>): Stack {
  return isList(stack.page) ? { ...stack, page: { ...stack.page, ...change } } : stack;
}

function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(most, value));
}
