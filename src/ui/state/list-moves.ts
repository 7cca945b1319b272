import { oneLine } from "../../text/sanitize.ts";
import { type Command, movementOf } from "../keys.ts";
import { firstShown } from "../layout.ts";
import type { Content, GridContent, ListContent } from "./content.ts";
import { commandOn } from "./page-kinds.ts";
import { isList, type ListState, type Stack } from "./pages.ts";
import { isCharacter, typeInto } from "./typing.ts";

/**
 * A filter is cut to this length, which exceeds any name or summary, because each of its words is tried on every row.
 */
const longestFilter = 300;

export function runInList(stack: Stack, command: Command | undefined, content: ListContent): Stack {
  const { selected, count } = content.listing;
  const movement = movementOf(command, count);
  if (movement !== undefined) return select(stack, content, selected + movement);
  if (command === "filter") return { ...stack, prompt: { kind: "filter" } };
  if (command === "failures" || command === "unfinished" || command === "news")
    return changeList(stack, { only: content.only === command ? null : command });
  if (content.kind !== "grid" || (command !== "left" && command !== "right")) return stack;
  return moveAcross(keepSelection(stack, content), content, command === "left" ? -1 : 1);
}

export function typeFilter(stack: Stack, key: string, content: ListContent): Stack {
  if (key === "enter") return { ...stack, prompt: null };
  const filter = typeInto(content.filter, key);
  if (filter === null) return changeList({ ...stack, prompt: null }, { filter: "" });
  if (filter !== content.filter || isCharacter(key)) return setFilter(stack, filter);
  return runInList(stack, commandOn(key, content), content);
}

export function pasteIntoFilter(stack: Stack, text: string): Stack {
  return stack.prompt?.kind === "filter" && isList(stack.page)
    ? setFilter(stack, stack.page.filter + oneLine(text))
    : stack;
}

/**
 * Selects the row, or the cell of the grid, that was clicked. Returns `null` if it was selected already, and so is to
 * be opened.
 */
export function pick(stack: Stack, content: ListContent, index: number, column: string | null): Stack | null {
  const isSameColumn = content.kind !== "grid" || content.column === column;
  if (index === content.listing.selected && isSameColumn) return null;
  return selectColumn(select({ ...stack, prompt: null }, content, index), column);
}

/**
 * Pins the selection, which by default is whichever row is on top, so that going back finds the same item even if it
 * has moved.
 */
export function keepSelection(stack: Stack, content: Content): Stack {
  return "listing" in content ? select(stack, content, content.listing.selected) : stack;
}

export function changeList(stack: Stack, change: Partial<ListState>): Stack {
  return isList(stack.page) ? { ...stack, page: { ...stack.page, ...change } } : stack;
}

export function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(most, value));
}

function select(stack: Stack, { listing: { items, first, count, keyAt } }: ListContent, index: number): Stack {
  const selected = clamp(index, 0, items.length - 1);
  return changeList(stack, { selected: keyAt(selected), top: firstShown(selected, items.length, count, first) });
}

function setFilter(stack: Stack, filter: string): Stack {
  return changeList(stack, { filter: filter.slice(0, longestFilter) });
}

/** Moves the grid's selection sideways. Left of the first column, the whole row is selected again. */
function moveAcross(stack: Stack, { table: { columns }, column }: GridContent, step: number): Stack {
  const index = clamp(columns.findIndex(({ name }) => name === column) + step, -1, columns.length - 1);
  return selectColumn(stack, columns[index]?.name ?? null);
}

function selectColumn(stack: Stack, column: string | null): Stack {
  return stack.page.kind === "grid" ? { ...stack, page: { ...stack.page, column } } : stack;
}
