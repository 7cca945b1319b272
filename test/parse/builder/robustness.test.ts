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
const logs = [builder.succeeded(task), builder.failed(task), ...fixtures.map(({ log }) => log)];

describe("a log as people save it has the cause of the clean one", () => {
  const eachLine = (change: (line: string) => string) => (log: string) => log.replace(/^.*(?=\n)/gm, change);
  const gist = (log: string) => {
    const { verdict, stage, cause } = readWhole(log);
    return { verdict, stage, kind: cause?.kind, summary: cause?.summary };
  };
  const cleanGists = logs.map(gist);
  const prefixed = (prefix: string) => eachLine((line) => prefix + line);

  test.each<[string, (log: string) => string]>([
    ["CRLF", eachLine((line) => `${line}\r`)],
    ["a byte order mark", (log) => `\ufeff${log}`],
    ["blank lines between all lines", eachLine((line) => `${line}\n`)],
    ["trailing spaces", eachLine((line) => `${line}  `)],
    ["prose and a code fence", (log) => `It fails:\n\n\`\`\`\n${log}\`\`\`\n\nI cannot see why. Thanks!\n`],
    ["no final newline", (log) => log.trimEnd()],
    ["colours", eachLine((line) => `\x1b[1m${line.replace(":", "\x1b[0m:")}\x1b[K`)],
    ["three loggers' prefixes", prefixed("rpm\tBuild\t2026-06-08T10:48:47.1234567Z 10:48:47 DEBUG util.py:459:  ")],
  ])("with %s", (_, change) => {
    expect(logs.map((log) => gist(change(log)))).toEqual(cleanGists);
  });

  test.each(prefixes)("with the prefix $sample", ({ sample }) => {
    const read = (log: string) => {
      const { cause, ...rest } = readWhole(log);
      return { ...rest, summary: cause?.summary, line: cause?.line };
    };
    const failing = builder.untilBuild(task) + builder.ninja(1, 2, 9);
    for (const log of [builder.succeeded(task), failing, failingIn("%check", "FAIL: old", "+ ./run", "oops")]) {
      expect(read(prefixed(sample)(log))).toEqual(read(log));
    }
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
    fc.assert(property, { seed: 3, numRuns: 120 });
  });

  // A pattern that backtracks badly would never let this end.
  test.each([" ", "a", "1", "/a", ":1", "a.", "_", "=", "'", " a", "#", "(a", "a-"])(
    "of endless %j hides no later failure",
    (unit) => {
      const filler = unit.repeat(4000 / unit.length);
      const hostile = samples.flatMap((sample) => [
        `${sample.slice(0, -1)}${filler}!`,
        `${filler.slice(0, 600)}${sample}`,
      ]);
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
