import { expect, test } from "vitest";
import { diagnose } from "../../src/diagnose/diagnose.ts";
import { LogContent } from "../../src/watch/log/content.ts";
import { builder, makeTask } from "../support/logs.ts";

const task = makeTask();
const burst = Array.from({ length: 3 }, () => [100, "cc a.c\n"] as const);

/** Whether the log streams after each growth, which comes this many milliseconds after the one before. */
function streamsAfter(...growths: readonly (readonly [ms: number, text: string])[]): boolean[] {
  const content = new LogContent("builder", "builder-live.log", diagnose);
  let now = 0;
  return [[0, builder.untilBuild(task)] as const, ...growths]
    .map(([ms, text]) => {
      now += ms;
      content.push(Buffer.from(text));
      content.catchUp(false, now, now);
      return content.isStreaming;
    })
    .slice(1);
}

test("a log streams while lines of one stage follow each other closely", () => {
  expect(streamsAfter(...burst, [1000, "cc b.c\n"], [50, "cc c.c\n"])).toEqual([false, false, true, false, false]);
});

test("a new stage and a verdict are news, however fast they come", () => {
  const install = builder.section("%install", "+ make install");
  const failure = builder.sectionFailure(task, "%install");
  expect(streamsAfter(...burst, [50, install]).slice(-2)).toEqual([true, false]);
  expect(streamsAfter([50, install], ...burst, [50, failure]).slice(-2)).toEqual([true, false]);
});
