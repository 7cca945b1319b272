import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Cause } from "../../../src/model/cause.ts";
import { BuilderParser } from "../../../src/parse/builder/parser.ts";
import * as builder from "../../support/logs/builder.ts";
import { makeTask } from "../../support/logs/task.ts";

export { builder };
export const { lines, lineOf } = builder;
export const task = makeTask();

/** A parser that has caught up with a log that may still grow. */
export function readLive(log: string | Buffer, options?: { midLine: boolean }): BuilderParser {
  const parser = new BuilderParser(options);
  parser.push(Buffer.from(log));
  parser.pause();
  return parser;
}

export function readWhole(log: string | Buffer): BuilderParser {
  const parser = readLive(log);
  parser.end();
  return parser;
}

export function causeOf(log: string | Buffer): Cause {
  const { cause } = readWhole(log).state;
  if (cause === null) throw new Error(`This log did not fail:\n${log.slice(-2000)}`);
  return cause;
}

/** A whole Copr log in which a section prints this and fails. */
export function failingIn(section: builder.Section, ...output: readonly string[]): string {
  const start = builder.untilBuild(task).replace(/Executing\(%build\).*/s, "");
  const opening = section === "%prep" ? lines(...output) : builder.section(section, ...output);
  return start + opening + builder.sectionFailure(task, section);
}

export interface Fixture {
  readonly name: string;
  readonly stage: string;
  readonly kind: string;
  readonly causeText: string;
  readonly log: string;
}

const readFixture = (file: string): string =>
  readFileSync(join(import.meta.dirname, "../../../fixtures/failures", file), "utf8");

export const fixtures: readonly Fixture[] = JSON.parse(readFixture("index.json")).map(
  (label: Omit<Fixture, "log">) => ({
    ...label,
    log: readFixture(`${label.name}.log`),
  }),
);
