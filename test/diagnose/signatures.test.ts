import { expect, test } from "vitest";
import { isSound, pinpoint } from "../../src/diagnose/sighting.ts";
import { echoes } from "../../src/diagnose/signatures/echoes.ts";
import {
  fits,
  hasCompany,
  nearbySignatures,
  signatures,
  streamedSignatures,
} from "../../src/diagnose/signatures/table.ts";
import { toLogLine } from "../../src/text/log-line.ts";

const firstLine = (sample: string) => sample.split("\n")[0] ?? "";

test.each(signatures)("the sample $sample fits its own row before any other", (signature) => {
  const rivals = "needle" in signature ? streamedSignatures : nearbySignatures;
  const surroundings = signature.sample.split("\n").map((text, index) => toLogLine(index + 1, text));
  const line = toLogLine(1, firstLine(signature.sample));
  const [stage = "%build"] = signature.stages ?? [];
  const fitting = rivals.filter((row) => fits(row, line.text, stage) && hasCompany(row, () => surroundings));
  expect(fitting.find((row) => isSound({ signature: row, line, surroundings }))?.sample).toBe(signature.sample);
  expect(pinpoint({ signature, line, surroundings })).not.toBeNull();
});

test.each([...streamedSignatures, ...echoes])(
  "the sample $sample holds a needle of its row",
  ({ sample, needle, pattern }) => {
    expect(firstLine(sample)).toMatch(pattern);
    expect([needle].flat().some((text) => firstLine(sample).includes(text))).toBe(true);
  },
);

test.each([
  "gcc -O2 -Wall -Werror=format-security -c error.c",
  "hello.c:3:1: warning: undefined reference to frob is likely",
  '  441 |   puts("hello.c:1:1: error: oops");',
  "conftest.c:9:10: fatal error: frob.h: No such file or directory",
  "-- Performing Test HAVE_FROB - Failed",
  "XFAIL: known-bug",
  "# FAIL:  0",
  "not ok 3 - rounds up # TODO not written yet",
  "2/3 hello / known   EXPECTEDFAIL   0.01s   exit status 1",
  "3/3 Test #3: slow ......***Not Run (Disabled)   0.00 sec",
  "t/todo.t (Wstat: 0 Tests: 2 Failed: 0)",
  '    with pytest.raises(OSError, match="No space left on device"):',
])("%s is no evidence", (text) => {
  expect(streamedSignatures.filter((row) => fits(row, text, "%check")).map(({ sample }) => sample)).toEqual([]);
});
