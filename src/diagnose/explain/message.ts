import type { LogLine } from "../../text/log-line.ts";
import type { Statement } from "../needs/read.ts";
import { linesAbove, linesBelow, type Sighting, takeWhile } from "../sighting.ts";
import { exception } from "../signatures/interpreters.ts";
import { isNoise, isWrapperLine } from "../signatures/noise.ts";
import { capture, matches } from "../signatures/table.ts";

const maxContinuedLines = 24;
const maxStatementLength = 4000;
const maxProbeLines = 12;
const maxMentionDistance = 12;

const chain = /^(?:E +)?(?:During handling of the above exception|The above exception was the direct cause)/;
const frame = /^\s|^Traceback /;

/** The sighted line, followed by the lines that complete its message. */
export function messageOf(sighting: Sighting): LogLine[] {
  const { detail, continues } = sighting.signature ?? {};
  const below = linesBelow(sighting);
  if (detail !== undefined) return [sighting.line, ...below.filter(({ text }) => matches(detail, text)).slice(0, 1)];
  // A line that ends in a colon has only announced its message.
  const isHeading = continues === undefined && sighting.line.text.endsWith(":");
  if (isHeading) return [sighting.line, ...below.slice(0, 1).filter(({ text }) => !isNoise(text))];
  const goesOn = ({ text }: LogLine): boolean =>
    continues !== undefined && matches(continues, text) && !isWrapperLine(text);
  return [sighting.line, ...takeWhile(below.slice(0, maxContinuedLines), goesOn)];
}

/** The test, patch or macro that the message is about. */
export function subjectOf(sighting: Sighting): string | undefined {
  const pattern = sighting.signature?.subject;
  return pattern && linesAbove(sighting).flatMap(({ text }) => capture(pattern, text) ?? [])[0];
}

/** Collects all the text around a sighting that may name what is missing. */
export function statementOf(sighting: Sighting, packageName: string | null): Statement {
  const subject = subjectOf(sighting);
  const lines = [...(sighting.heading ? [sighting.heading] : []), ...messageOf(sighting), ...mentioned(sighting)];
  const message = joined([...new Set([...lines, ...chainedTo(sighting)])]);
  return { packageName, message: subject ? `${subject}: ${message}` : message, probe: probeOf(sighting) };
}

function mentioned(sighting: Sighting): LogLine[] {
  const pattern = sighting.signature?.mentions;
  if (pattern === undefined) return [];
  const near = [...linesBelow(sighting).slice(0, 1), ...linesAbove(sighting).slice(0, maxMentionDistance)];
  return near.filter(({ text }) => matches(pattern, text)).slice(0, 1);
}

/** The exception that Python was handling when it raised this one. */
function chainedTo(sighting: Sighting): LogLine[] {
  const [link, earlier] = linesAbove(sighting).filter(({ text }) => !frame.test(text));
  return link && earlier && chain.test(link.text) && matches(exception, earlier.text) ? [earlier] : [];
}

function probeOf(sighting: Sighting): string | null {
  const pattern = sighting.signature?.probe;
  if (pattern === undefined) return null;
  const above = linesAbove(sighting).slice(0, maxProbeLines);
  return joined(above.slice(0, above.findIndex(({ text }) => matches(pattern, text)) + 1).reverse());
}

/** Joins lines and collapses their spaces. Tabs stay, since some tools mark the entries of a list with them. */
function joined(lines: readonly LogLine[]): string {
  return lines
    .map(({ text }) => text)
    .join(" ")
    .slice(0, maxStatementLength)
    .replace(/ +/g, " ")
    .replace(/^ /, "");
}
