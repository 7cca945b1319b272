import { type Signature, streamed } from "./signature.ts";
import { failedTests } from "./test-results.ts";

/** The title of a failed Mocha test. Newer versions give each enclosing suite a line of its own, above this one. */
const mochaTitle = /^(?: {2}\d+\) +| {7,})(?!at )(\w.*):$/;

/** Signatures for the line in which a runner says how many tests failed. No row fits a count of zero. */
export const testTotals: readonly Signature[] = streamed({ rank: "test-total", kind: "test", ...failedTests }, [
  {
    sample: "===== 2 failed, 15 passed, 1 error in 6.01s =====",
    needle: [" failed", " error in ", " errors in ", " error, ", " errors, "],
    pattern:
      /^(?:=+ )?(?=(?:\d+ \w+, )*\d+ (?:failed|error))(?:(\d+) failed)?(?:,? ?\d+ (?!error)\w+)*(?:,? ?(\d+) errors?)?(?:, \d+ [\w ]+)* in [\d.]+ ?s/,
    runner: "pytest",
  },
  {
    sample: "FAILED (failures=1, errors=2, skipped=3)",
    needle: "FAILED (",
    pattern: /^FAILED \((?=.*(?:failures|errors)=)(?=(?:.*(?<!expected )failures=(\d+))?)(?=(?:.*errors=(\d+))?)/,
    runner: "unittest",
  },
  {
    sample: "85% tests passed, 3 tests failed out of 20",
    needle: "failed out of",
    pattern: /^\d+% tests passed, ([1-9]\d*) tests? failed out of/,
    runner: "ctest",
  },
  {
    sample: "Fail:               3",
    needle: ["Fail:  ", "Timeout:  ", "Unexpected Pass: "],
    pattern: /^(?:Fail: |Timeout: |Unexpected Pass:) +([1-9]\d*)$/,
    runner: "meson",
    isPartial: true,
  },
  {
    // Automake repeats its totals in test-suite.log under another heading, so `beside` keeps them from counting twice.
    sample: "# FAIL:  2\nTestsuite summary for hello 1",
    needle: ["# FAIL: ", "# XPASS: ", "# ERROR: "],
    pattern: /^# (?:FAIL|XPASS|ERROR): +([1-9]\d*)$/,
    beside: /^Testsuite summary/,
    runner: "automake",
    isPartial: true,
  },
  {
    // Older Automake, Autotest and DejaGnu print these totals.
    sample: "2 of 15 tests failed",
    needle: [" failed", "unexpected failures"],
    pattern: /^([1-9]\d*) (?:of \d+ tests? failed$|failed unexpectedly)|^# of unexpected failures\s+(\d+)/,
    runner: "automake",
    isPartial: true,
  },
  {
    // minitest, test-unit, RSpec, Hspec and ExUnit print this total.
    sample: "116 runs, 259 assertions, 2 failures, 1 errors, 0 skips",
    needle: " failure",
    pattern:
      /^\d+ (?:runs|tests?|examples?), (?:\d+ assertions, )?(?=.*\b[1-9]\d* (?:failure|error))(\d+) failures?(?:.*?, (\d+) error)?/,
    runner: "ruby",
  },
  {
    sample: "Failed 2/5 test programs. 3/40 subtests failed.",
    needle: "test programs",
    pattern: /^Failed (\d+)\/\d+ test programs/,
    runner: "prove",
  },
  {
    sample: "test result: FAILED. 4 passed; 2 failed; 0 ignored",
    needle: "result: FAILED",
    pattern: /^test result: FAILED\. \d+ passed; (\d+) failed/,
    runner: "cargo",
    isPartial: true,
  },
  {
    sample: " 2 FAILED TESTS",
    needle: "FAILED TEST",
    pattern: /^ *(\d+) FAILED TESTS?$/,
    runner: "gtest",
    isPartial: true,
  },
  {
    sample: "[ERROR] Tests run: 50, Failures: 1, Errors: 2, Skipped: 0",
    needle: "Tests run: ",
    pattern:
      /^(?:\[ERROR\] )?Tests run: \d+, Failures: (?!0, Errors: 0)(\d+), Errors: (\d+), Skipped: \d+(?:, Flakes: \d+)?$/,
    runner: "surefire",
    isPartial: true,
  },
  {
    sample: "Tests: 20, Assertions: 31, Errors: 1, Failures: 2.",
    needle: ", Assertions: ",
    pattern: /^Tests: \d+, Assertions: \d+(?=, (?:Errors|Failures))(?:, Errors: (\d+))?(?:, Failures: (\d+))?/,
    runner: "phpunit",
  },
  {
    // Jest, Vitest, node:test and tape print these totals.
    sample: "Tests:       2 failed, 8 passed, 10 total",
    needle: [" failed", "# fail "],
    pattern: /^ *Tests:? +([1-9]\d*) failed|^# fail +([1-9]\d*)$/,
    runner: "node",
  },
  {
    // lit and EUnit print this total.
    sample: "  Failed           :  3 (0.10%)",
    needle: "  Failed",
    pattern: /^ {2}Failed *: +([1-9]\d*)(?:$| \(|\. +Skipped)/,
    stages: ["%check"],
    runner: "automake",
  },
  {
    sample: "  2 failing\n  1) Sum is zero:\n     AssertionError: 1 == 0",
    needle: " failing",
    pattern: /^ {2}([1-9]\d*) failing$/,
    cause: [/^ *\w*(?:Error|Exception)\b/, /^ *1\) /],
    subject: mochaTitle,
    runner: "mocha",
    item: mochaTitle,
    itemAt: "list",
    between: /^(?!\+ |npm |error: |g?make)/,
  },
  {
    sample: "[ FAIL 2 | WARN 0 | SKIP 1 | PASS 40 ]",
    needle: "[ FAIL ",
    pattern: /\[ FAIL ([1-9]\d*) \| WARN/,
    runner: "testthat",
  },
  {
    sample: "test cases:  9 |  7 passed | 2 failed",
    needle: "test cases: ",
    pattern: /test cases: +\d+ \|.* ([1-9]\d*) failed(?! as expected)/,
    runner: "catch",
  },
  {
    // Check, JUnit, HUnit, tcltest, busted and doctest print these totals.
    sample: "50%: Checks: 4, Failures: 1, Errors: 1",
    needle: ["Failures: ", "\tFailed\t", " failure"],
    pattern:
      /^(?:\d+%: Checks|Tests run|Cases): \d+(?=.*(?:Failures|Errors): [1-9])(?=(?:.*Errors: (\d+))?).* Failures: (\d+)(?:, Errors: \d+)?$|\tFailed\t([1-9]\d*)$|^\d+ success\w* \/ (?!0 failures \/ 0)(\d+) failures? \/ (\d+) error|^\*{3}Test Failed\*{3} (\d+) failure/,
    stages: ["%check"],
    runner: "other",
  },
  {
    sample: "# Ran 220 tests, 10 skipped, 18 failed.",
    needle: [" failed", " Failed"],
    pattern:
      /^[#* ]*(?:Ran \d+ tests?,.* ([1-9]\d*) failed|([1-9]\d*) (?:out of \d+ tests|Tests? in \d+ Categor\w+|tests?) [Ff]ailed(?!:)|(?:\w+: )?\d+ (?:tests? )?passed, ([1-9]\d*) (?:tests? )?failed)/,
    stages: ["%check"],
    runner: "other",
  },
]);
