import { againstOf, type Chroot, type ChrootInBuild, isMain, type Snapshot } from "../../model/snapshot.ts";
import type { LogRole } from "../../model/vocabulary.ts";
import { helpRows } from "../help.ts";
import { type Command, movementOf } from "../keys.ts";
import { bodyRows } from "../layout.ts";
import type { Size } from "../terminal/terminal.ts";
import { type Content, findChroot } from "./content.ts";
import { copyOf, patchCopyOf } from "./copying.ts";
import { changeList, clamp, keepSelection, runInList, typeFilter } from "./list-moves.ts";
import { commandOn, focusOf, kindOf } from "./page-kinds.ts";
import {
  blockersPage,
  causesPage,
  changesPage,
  firstStack,
  gridPage,
  mapPages,
  notify,
  pop,
  push,
  type Stack,
  toggle,
} from "./pages.ts";
import { type WebPage, webPageOf } from "./web-pages.ts";

/** All that a transition may know besides the stack. */
export interface KeyContext {
  readonly snapshot: Snapshot;
  /** The content of the page on top of the stack. */
  readonly content: Content;
  readonly size: Size;
  readonly logsOf: (chroot: Chroot) => readonly LogRole[];
}

/** A side effect that a key asks for, besides its change to the stack. */
export type Effect =
  | { readonly kind: "quit" }
  | { readonly kind: "refresh" }
  | { readonly kind: "mouse" }
  | { readonly kind: "browse"; readonly page: WebPage }
  | { readonly kind: "copy"; readonly text: string }
  | { readonly kind: "viewer"; readonly command: Command };

export interface KeyResult {
  readonly stack: Stack;
  readonly effect?: Effect;
}

export const noLogNotice = "There is no log to show.";
const nothingFailedNotice = "Nothing has failed here.";

export function press(before: Stack, key: string, context: KeyContext): KeyResult {
  const { content, snapshot } = context;
  if (before.prompt?.kind === "filter" && "listing" in content) return { stack: typeFilter(before, key, content) };
  const stack = { ...before, prompt: null, awaitsLog: before.awaitsLog && key !== "esc" };
  if (before.prompt?.kind === "quit")
    return ["y", "Y", "q"].includes(key) ? { stack, effect: { kind: "quit" } } : { stack };

  const command = commandOn(key, content);
  if (command === "quit") {
    // The help page has no room for a question.
    const withoutHelp = content.kind === "help" ? pop(stack) : stack;
    return snapshot.hasPipedBuild
      ? { stack: { ...withoutHelp, prompt: { kind: "quit" } } }
      : { stack: withoutHelp, effect: { kind: "quit" } };
  }
  if (content.kind === "help") return { stack: runInHelp(stack, command, content.top, context) };
  return command === undefined ? { stack } : run(stack, command, context);
}

function run(stack: Stack, command: Command, context: KeyContext): KeyResult {
  const { content, snapshot } = context;
  switch (command) {
    case "help":
      return { stack: push(stack, { kind: "help", top: 0 }) };
    case "mouse":
      return { stack, effect: { kind: "mouse" } };
    case "refresh":
      return {
        stack: notify(stack, snapshot.isDone ? "All is finished." : "Asked for news."),
        effect: { kind: "refresh" },
      };
    case "copy":
    case "patch": {
      const { text, notice } = command === "copy" ? copyOf(content, snapshot) : patchCopyOf(failureNear(content));
      return { stack: notify(stack, notice), effect: text === undefined ? undefined : { kind: "copy", text } };
    }
    case "browse": {
      const page = webPageOf(focusOf(content), snapshot);
      return page ? { stack, effect: { kind: "browse", page } } : { stack: notify(stack, "This has no web page.") };
    }
    case "changes": {
      const failed = failureNear(content);
      if (!failed) return { stack: notify(stack, nothingFailedNotice) };
      return { stack: toggle(keepSelection(stack, content), changesPage(failed)) };
    }
    default:
      return content.kind === "log"
        ? runInLog(stack, command, content, context)
        : { stack: runInOverview(stack, command, context) };
  }
}

/** Handles a key on the help page. Any key that does not scroll the page closes it. */
function runInHelp(stack: Stack, command: Command | undefined, top: number, { size }: KeyContext): Stack {
  const movement = movementOf(command, bodyRows(size));
  if (movement === undefined) return pop(stack);
  const lastTop = Math.max(0, helpRows(size) - bodyRows(size));
  return { ...stack, page: { kind: "help", top: clamp(top + movement, 0, lastTop) } };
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

/**
 * Leaves the source build's log, with which `--log` starts on a new build, once that build has gone well. The screen
 * then waits for the log of a chroot.
 */
export function leaveSourceLog(stack: Stack): Stack {
  if (stack.page.kind !== "log") return stack;
  const { build, chroot } = stack.page.entry;
  return isMain({ build, chroot }) ? stack : firstStack(true);
}

/** Opens the log for `--log` once it is known which log holds the cause, or sooner if a long read is the only delay. */
export function openAwaitedLog(stack: Stack, context: KeyContext): Stack {
  const { snapshot, content } = context;
  const entry = focusOf(content);
  if (!stack.awaitsLog || !entry || (!snapshot.isReady && entry.chroot.readingShare === null)) return stack;
  return openLog(stack, entry, context) ?? { ...stack, awaitsLog: !snapshot.isDone };
}

function runInOverview(stack: Stack, command: Command, context: KeyContext): Stack {
  const { content, snapshot } = context;
  const focus = focusOf(content);
  const showLog = (entry: ChrootInBuild | undefined): Stack =>
    (entry && openLog(stack, entry, context)) ?? notify(stack, noLogNotice);
  switch (command) {
    case "back": {
      const isFiltered = "listing" in content && (content.filter !== "" || content.only !== null);
      return isFiltered ? changeList(stack, { filter: "", only: null }) : pop(stack);
    }
    case "open": {
      const { open } = kindOf(content);
      if (!open || !("listing" in content)) return showLog(focus);
      const key = content.listing.keyAt(content.listing.selected);
      return key === null ? stack : push(keepSelection(stack, content), open(content, key));
    }
    case "log":
    case "other-log":
      return showLog(focus);
    case "cause": {
      const failed = failureNear(content);
      return failed ? showLog(failed) : notify(stack, nothingFailedNotice);
    }
    case "causes":
      return toggle(stack, causesPage);
    case "blockers":
      return toggle(stack, blockersPage);
    case "news":
      if (!againstOf(snapshot)) return notify(stack, "--against names what to compare with.");
      return "listing" in content ? runInList(stack, command, content) : stack;
    case "project":
      return snapshot.projects.length > 0 ? toggle(stack, gridPage) : notify(stack, "No project is being watched.");
    default:
      return "listing" in content ? runInList(stack, command, content) : stack;
  }
}

/** Finds the failed chroot that `e`, `d` and `p` act on: the focused one, or else the page's nearest failure. */
function failureNear(content: Content): ChrootInBuild | undefined {
  return [focusOf(content), kindOf(content).nearestFailure?.(content)].find((entry) => entry?.chroot.failure);
}

function runInLog(
  stack: Stack,
  command: Command,
  page: Extract<Content, { kind: "log" }>,
  { logsOf }: KeyContext,
): KeyResult {
  if (command === "back" || command === "log") return { stack: pop(stack) };
  const { chroot } = page.entry;
  const causeLog = chroot.failure?.logRole;
  const seeksCause = command === "cause" && causeLog && causeLog !== page.role;
  if (command !== "other-log" && !seeksCause) return { stack, effect: { kind: "viewer", command } };
  const roles = logsOf(chroot);
  const role = seeksCause && roles.includes(causeLog) ? causeLog : roles[(roles.indexOf(page.role) + 1) % roles.length];
  const hasOther = role !== undefined && role !== page.role;
  return { stack: hasOther ? { ...stack, page: { ...page, role } } : notify(stack, "This chroot has no other log.") };
}

function openLog(stack: Stack, entry: ChrootInBuild, { content, logsOf }: KeyContext): Stack | null {
  const { build, chroot } = entry;
  const available = logsOf(chroot);
  const hasBuilt = chroot.phases.length === 0 || chroot.phases.some(({ name }) => name === "building");
  const preferredRole = chroot.failure?.logRole ?? (hasBuilt ? "builder" : "backend");
  const role = available.includes(preferredRole) ? preferredRole : available[0];
  if (!role) return null;
  const isOfChroots = content.kind === "chroots" || content.kind === "chroot";
  const from = isOfChroots ? changeList(stack, { selected: chroot.key }) : keepSelection(stack, content);
  const page = { kind: "log", entry: { build, chroot }, role } as const;
  return toggle({ ...from, awaitsLog: false }, page);
}
