// Remedies that a tool has printed itself.
import { basename } from "node:path/posix";
import type { Remedy } from "../../model/remedy.ts";
import { listSome } from "../../text/words.ts";
import { tidy } from "../explain/summary.ts";
import { linesBelow, type Sighting, takeWhile } from "../sighting.ts";
import { byHand, type FailureFacts } from "./advice.ts";

const maxFiles = 5;
const linesOfMessage = 12;

// hello.h:33:1: note: 'std::deque' is defined in header '<deque>'; did you forget to '#include <deque>'?
// hello.c:1:1: note: include '<stdlib.h>' or provide a declaration of 'exit'
const includeNote =
  /^(?<file>[^\s:]+):\d+:\d+: note: (?:.*(?:forget to|fixable by adding) .{1,3}#include |include (?:the header |.{1,3}))(?<header><[\w./]+>)/;

/** A sentence that tells the reader what to set, pass or use. */
const instruction =
  /(?:^|[.:;!?] +)(?<sentence>(?:Override by setting|(?:Please )?[Uu]se (?:-|\S+ instead)|(?:Please )?(?:[Ss]et|[Pp]ass|[Ss]pecify) (?:--?\w|[A-Z]+_[A-Z_]+)|(?:Re-?run|Try(?: again)?|Reconfigure|Configure) with -|To disable [\w ]+, (?:use|pass) ).{3,160}?)(?:\.(?: |$)|$)/;

export function printedRemedy({ sighting, items }: FailureFacts, message: string): Remedy | null {
  const includes = [...new Set([sighting, ...items.map((item) => item.sighting)].flatMap(includesFor))];
  if (includesFor(sighting).length > 0) return byHand(`Add ${listSome(includes, maxFiles)}.`);
  const sentence = instruction.exec(message)?.groups?.sentence;
  return sentence === undefined ? null : byHand(`The message has the remedy: ${tidy(sentence)}.`);
}

export function includesFor(sighting: Sighting): string[] {
  const own = takeWhile(linesBelow(sighting).slice(0, linesOfMessage), ({ text }) => !text.includes(": error: "));
  const { file, header } = own.map(({ text }) => includeNote.exec(text)?.groups).find(Boolean) ?? {};
  return file === undefined || file.startsWith("/usr/") ? [] : [`#include ${header} to ${basename(file)}`];
}
