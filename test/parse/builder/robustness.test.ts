import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { echoes } from "../../../src/diagnose/signatures/echoes.ts";
import { signatures } from "../../../src/diagnose/signatures/table.ts";
import { counters } from "../../../src/parse/builder/progress.ts";
import { markers } from "../../../src/parse/builder/rows.ts";
import { prefixes } from "../../../src/text/prefixes.ts";
import { decode } from "../../support/decode.ts";
import { makeTask } from "../../support/logs/task.ts";
import { builder, causeOf, failingIn, fixtures, lines, readWhole, task } from "./helpers.ts";

const samples = [...markers, ...signatures, ...echoes, ...counters].map(({ sample }) => sample);
const coprLogs = [builder.succeeded(task), builder.failed(task)];

describe("a log as people save it has the cause of the clean one", () => {
  const eachLine = (change: (line: string) => string) => (log: string) => log.replace(/^.*(?=\n)/gm, change);
  const gist = (log: string) => {
    const { verdict, stage, cause } = readWhole(log);
    return { verdict, stage, kind: cause?.kind, summary: cause?.summary };
  };
  const prefixed = (prefix: string) => eachLine((line) => prefix + line);

  const changes: [string, (log: string) => string][] = [
    ["no final newline", (log) => log.trimEnd()],
    ["CRLF", eachLine((line) => `${line}\r`)],
    ["a byte order mark", (log) => `\ufeff${log}`],
    ["blank lines between all lines", eachLine((line) => `${line}\n`)],
    ["trailing spaces", eachLine((line) => `${line}  `)],
    ["prose and a code fence", (log) => `It fails:\n\n\`\`\`\n${log}\`\`\`\n\nI cannot see why. Thanks!\n`],
    ["colours", eachLine((line) => `\x1b[1m${line.replace(":", "\x1b[0m:")}\x1b[K`)],
    ["three loggers' prefixes", prefixed("rpm\tBuild\t2026-06-08T10:48:47.1234567Z 10:48:47 DEBUG util.py:459:  ")],
  ];

  test.each(changes)("with %s", (_, change) => {
    expect(coprLogs.map((log) => gist(change(log)))).toEqual(coprLogs.map(gist));
  });

  test("with all of these at once, for every kind of failure", () => {
    const inOrder = changes.map(([, change]) => change).reverse();
    const saved = fixtures.map(({ log }) => inOrder.reduce((text, change) => change(text), log));
    expect(saved.map(gist)).toEqual(fixtures.map(({ log }) => gist(log)));
  });

  const building = builder.untilBuild(task) + builder.ninja(1, 2, 9);
  const failing = builder.section("%check", "FAIL: old", "+ ./run", "oops") + builder.sectionFailure(task, "%check");
  const readWith = (change: (log: string) => string) => {
    const decoder = decode("");
    return [building, failing].map((part) => {
      decoder.push(Buffer.from(change(part)));
      const log = decoder.digests(false)[0]?.builder;
      return { ...log, cause: [log?.cause?.line, log?.cause?.summary] };
    });
  };
  const unprefixed = readWith((log) => log);

  test.each(prefixes)("with the prefix $sample", ({ sample }) => {
    expect(readWith(prefixed(sample))).toEqual(unprefixed);
  });

  test("with GitHub's mark on the error", () => {
    const log = builder.failed(task);
    expect(gist(log.replace(builder.compileCause, "##[error]$&"))).toEqual(gist(log));
  });

  test("with only its tail", () => {
    const log = builder.failed(task);
    expect(causeOf(log.slice(log.indexOf("[4/10]") + 9)).summary).toBe(causeOf(log).summary);
  });
});

describe("unruly input", () => {
  test("never reaches the terminal", () => {
    const junk = fc.uint8Array({ maxLength: 40 }).map((bytes) => Buffer.from(bytes).toString("latin1"));
    const line = fc.tuple(fc.constantFrom(...samples), fc.oneof(junk, fc.constant("\x1b]0;x\x07\u202e\x9b")));
    const property = fc.property(fc.array(line, { maxLength: 20 }), (pairs) => {
      const parser = decode(lines("Start: buildsrpm", ...pairs.map((pair) => pair.join(""))));
      const { summary = "", excerpt = [] } = parser.explain() ?? {};
      expect([summary, ...excerpt, ...parser.tail(20)].join("")).not.toMatch(/[\x00-\x08\x0a-\x1f\x7f-\x9f\u202e]/);
      expect(summary.length).toBeLessThanOrEqual(200);
      expect(excerpt.length).toBeLessThanOrEqual(20);
    });
    fc.assert(property, { seed: 3, numRuns: 50 });
  });

  // A pattern that backtracks badly would never let this end.
  test.each([" ", "a", "1", "/a", ":1", "a.", "_", "=", "'", " a", "#", "(a", "a-"])(
    "of endless %j hides no later failure",
    (unit) => {
      const filler = unit.repeat(4000 / unit.length);
      // Signatures see only the first 700 characters of a line.
      const hostile = [
        ...[...markers, ...counters, ...prefixes].map(({ sample }) => `${sample.slice(0, -1)}${filler}!`),
        ...[...signatures, ...echoes].map(({ sample }) => `${sample.slice(0, -1)}${filler.slice(0, 700)}!`),
        ...samples.map((sample) => `${filler.slice(0, 600)}${sample}`),
      ];
      const log = failingIn("%build", ...hostile) + builder.failed(makeTask({ id: 7 }));
      expect(causeOf(log)).toMatchObject({
        kind: "compile",
        line: log.split(builder.compileCause)[0]?.split("\n").length,
      });
    },
  );

  test("of one huge line costs only that line", () => {
    const log = failingIn("%build", "+ make", "x".repeat(3_000_000), builder.compileCause);
    expect(causeOf(log).kind).toBe("compile");
  });
});
