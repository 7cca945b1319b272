import { exception } from "./interpreters.ts";
import { type Signature, streamed } from "./signature.ts";
import { failedTests } from "./test-results.ts";

/** Signatures for the lines in which a test runner says why a test failed. */
export const testDetails: readonly Signature[] = streamed({ rank: "test-detail", kind: "test", ...failedTests }, [
  {
    sample: "===== FAILURES =====\n_____ test_zero _____\nE       assert 1 == 0",
    needle: ["= FAILURES =", "= ERRORS =", "loading conftest"],
    pattern: /^=+ (?:FAILURES|ERRORS) =+$|^ImportError while loading conftest/,
    cause: [/^E {2,}(?!File "| |\^|Traceback )\S/, exception],
    reach: 400,
    subject: /^_+ (?:ERROR (?:collecting|at \w+ of) )?(.*[^_ ].*) _+$/,
  },
  {
    // Python's unittest prints this report.
    sample: "FAIL: test_zero (test_sum.SumTest.test_zero)\n-----\nAssertionError: 1 != 0",
    needle: ["FAIL: ", "ERROR: "],
    pattern: /^(?:FAIL|ERROR): \w+ \([\w.]+\)/,
    cause: [
      /^(?!ImportError: Failed to import test module)(?:[a-z_]\w*\.)*[A-Z]\w*(?:Error|Exception)\b/,
      /^[\w.]+: (?<!FAIL: |ERROR: )/,
    ],
    reach: 100,
    subject: /^(?:FAIL|ERROR): (\w+) \(/,
    runner: "unittest",
    item: /^\w+: (.+)/,
  },
  {
    sample: "  1) Failure:\nSumTest#test_zero [test/sum_test.rb:5]:\nExpected: 0\n  Actual: 1",
    needle: ["Failure:", "Error:"],
    pattern: /^(?: *\d+\) )?(?:Failure|Error):$/,
    next: /^\S.*[#(].*:$/,
    cause: [/^(?!(?: *\d+\) )?(?:Failure|Error):$|\S.*[#(].*:$)/],
    subject: /^(\S.*#.*?)(?: \[.*\])?:$/,
    continues: /^ +Actual: /,
    runner: "ruby",
    item: /^(\S.*[#(].*?)(?: \[.*\])?:$/,
    itemAt: "next",
  },
  {
    // Ruby's test-unit prints this report.
    sample: "Failure: test_zero(SumTest): <0> expected but was <1>",
    needle: ["Failure: test", "Error: test"],
    pattern: /^(?:Failure|Error): test.*\([\w:]+\)/,
    runner: "ruby",
    item: /: (test.*?\([\w:]+\))/,
  },
  {
    // RSpec prints this report.
    sample: "     Failure/Error: expect(sum).to eq(0)\n       expected: 0\n            got: 1",
    needle: "Failure/Error:",
    pattern: /^ *Failure\/Error:/,
    subject: /^ +\d+\) (.*)/,
    continues: /^ +[^\s#(]/,
  },
  {
    // Perl's Test::More prints this report.
    sample: "#   Failed test 'sums to zero'\n#   at t/sum.t line 4.",
    needle: "Failed test",
    pattern: /^ *# +Failed test\b/,
    continues: /^ *# {2,}(?!Failed test)\S/,
  },
  {
    // Cargo prints this report.
    sample:
      "---- tests::zero stdout ----\nthread 'tests::zero' panicked at src/lib.rs:5:9:\nassertion failed: sum() == 0",
    needle: " stdout ----",
    pattern: /^---- .* stdout ----$/,
    cause: [/^thread '.*' (?:\(\d+\) )?panicked at |^Error: |^error(?:\[E\d+\])?: /],
    continues: /^(?!note: |stack backtrace|failures:|---- )/,
  },
  {
    // GoogleTest prints this report.
    sample: "sum_test.cc:7: Failure\nExpected equality of these values:",
    needle: ": Failure",
    pattern: /^(?:\S+:\d+|unknown file): Failure$/,
    subject: /\[ RUN +\] (\S+)/,
    continues: /^[^[]/,
  },
  {
    // Catch2, C++'s doctest and Boost.Test print these reports.
    sample: "sum_test.cpp:7: FAILED:\n  REQUIRE( sum() == 0 )",
    needle: [": FAILED:", "ERROR: CHECK", "ERROR: REQUIRE", 'error: in "'],
    pattern: /\S:\d+: FAILED:$|\S:\d+: (?:FATAL )?ERROR: (?:CHECK|REQUIRE)|\(\d+\): (?:fatal )?error: in "/,
    continues: /^ {2}\S/,
    runner: "catch",
    item: /^(\S+[:(]\d+)/,
  },
  {
    // GLib's assertions print this report.
    sample: "ERROR:../tests/sum.c:7:test_zero: assertion failed (sum () == 0): (1 == 0)",
    needle: ["assertion failed", "should not be reached"],
    pattern: /ERROR:\S+:\d+:\w+: (?:assertion failed|code should not be reached)/,
  },
  {
    // Python's doctest prints this report.
    sample: "Failed example:\n    sum()",
    needle: "Failed example:",
    pattern: /^Failed example:$/,
    subject: /^File ".*", line \d+, in (\S+)/,
    runner: "other",
    item: /^File ".*", line \d+, in (\S+)/,
    itemAt: "above",
    isTentative: true,
  },
  {
    // R's testthat prints this report.
    sample: "  ── Failure ('test-sum.R:2:3'): is zero ─────\n  1 not equal to 0.",
    needle: [" Failure (", " Error ("],
    pattern: /^ *(?:──|--) (?:Failure|Error) \(.*\): /,
    detail: /\w/,
    runner: "testthat",
    item: /\): (.*?)[ ─-]*$/,
  },
  {
    // Check, the test framework for C, prints this report.
    sample: "sum.c:7:F:core:test_zero:0: Assertion 'sum() == 0' failed",
    needle: [":0: Assertion", ":0: Failure", "(after this point)"],
    pattern: /^\S+:\d+:[FE]:[^:]+:\w+(?::0: Assertion|:0: Failure|:\d+: \(after this point\))/,
    runner: "other",
    item: /:[FE]:([^:]+:\w+)/,
  },
  {
    // PHPUnit and JUnit print this report.
    sample: "There was 1 failure:\n1) SumTest::testZero\nFailed asserting that 1 is 0.",
    needle: ["There was 1 ", "There were "],
    pattern: /^There (?:was 1|were \d+) (?:failure|error)s?:$/,
    cause: [/^ *[\w.\\]*(?:Error|Exception)\b|^Failed asserting/, /^ *1\) /],
    subject: /^ *1\) (.*)/,
    runner: "phpunit",
    item: /^\d+\) (\S.*)/,
    itemAt: "list",
    between: /^(?!--$|FAILURES!|ERRORS!|\+ )/,
  },
]);
