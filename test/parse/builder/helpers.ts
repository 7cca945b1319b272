import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { BuilderLog } from "../../../src/model/builder-log.ts";
import type { Cause } from "../../../src/model/cause.ts";
import type { Digest } from "../../../src/model/digest.ts";
import { decode } from "../../support/decode.ts";
import * as builder from "../../support/logs/builder.ts";
import { makeTask } from "../../support/logs/task.ts";

export { builder };
export const { lines, lineOf } = builder;
export const task = makeTask();

function read(log: string | Buffer, isOver: boolean): BuilderLog {
  const last = decode(log).digests(isOver).at(-1)?.builder;
  if (!last) throw new Error(`This is no builder log:\n${log.slice(0, 2000)}`);
  return last;
}

/** The last task of a log that may still grow. */
export const readLive = (log: string | Buffer) => read(log, false);

export const readWhole = (log: string | Buffer) => read(log, true);

/** Each task's verdict. Where it has both logs, the backend's comes first. */
export const verdictsOf = (log: string | Buffer, isOver: boolean) => decode(log).digests(isOver).map(verdictIn);

const verdictIn = (digest: Digest) =>
  [digest.backend, digest.builder].flatMap((each) => (each ? (each.verdict ?? "none") : [])).join("+");

/** The verdicts that the log would have, were it over after any of its lines. */
export function verdictsOfCuts(log: string): Set<string> {
  const decoder = decode("");
  return new Set(
    log.split(/(?<=\n)/).flatMap((line) => {
      decoder.push(Buffer.from(line));
      return decoder.digests(true).map(verdictIn);
    }),
  );
}

export function causeOf(log: string | Buffer): Cause {
  const { cause } = readWhole(log);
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
  readonly missing?: readonly string[];
  readonly findingCount?: number;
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
