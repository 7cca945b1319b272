import { nearby, type Signature, streamed } from "./signature.ts";

export const fixTheTest = "Fix or skip that test. If it depends on timing, submit the build once more first.";

/** The line in which each runner says that one test failed. */
const failures = streamed({ rank: "test", kind: "test", nextStep: fixTheTest }, [
  {
    sample: "2/3 Test #2: parse ............................***Failed    0.01 sec",
    needle: ["***Failed", "***Exception", "***Timeout", "***Not Run"],
    pattern: /Test +#\d+: .*\*\*\*(?:Failed|Exception|Timeout|Not Run(?! \(Disabled))/,
  },
  {
    sample: "The following tests FAILED:\n\t  2 - parse (Failed)",
    needle: "tests FAILED:",
    pattern: /^The following tests FAILED:/,
    cause: [/^\s+\d+ - /],
  },
  {
    // Meson
    sample: "2/3 hello:unit / parse   FAIL            0.01s   exit status 1",
    needle: [" FAIL  ", " ERROR  ", " TIMEOUT ", "UNEXPECTEDPASS"],
    pattern: /^ *\d+\/\d+ .* (?<!EXPECTED )(?:FAIL|ERROR|TIMEOUT|UNEXPECTEDPASS) +\d+\.\d+ ?s/,
  },
  {
    // Automake, lit, DejaGnu and Qt Test
    sample: "FAIL: test-parse",
    needle: ["FAIL: ", "XPASS: ", "FAIL!  : ", "TIMEOUT: ", "UNRESOLVED: "],
    pattern: /^(?:FAIL|XPASS|FAIL! {2}): +(?!\d+$)\S|^(?:TIMEOUT|UNRESOLVED): .* :: /,
  },
  {
    sample: "ERROR: test-parse - exited with status 139",
    needle: "ERROR: ",
    pattern: /^ERROR: \S+ - (?:exited with status|missing test plan|too few tests|Bail out)/,
  },
  { sample: "ERROR: test-parse", needle: "ERROR: ", pattern: /^ERROR: [\w./-]+$/, stages: ["%check"] },
  {
    // Autotest
    sample: " 12: parse empty input                   FAILED (parse.at:8)",
    needle: "FAILED (",
    pattern: /FAILED \(\S+\.at:\d+\)$/,
  },
  {
    // pytest
    sample: "FAILED tests/test_sum.py::test_zero - assert 1 == 0",
    needle: ["FAILED ", " FAILED", "ERROR "],
    pattern:
      /^(?:\[gw\d+\] \[ *\d+%\] )?(?:FAILED|ERROR) \S+(?:::|\.py\b)|^\S+::\S.* (?:FAILED|ERROR)(?: +\[ *\d+%\])?$/,
  },
  {
    // unittest and Cargo
    sample: "test tests::zero ... FAILED",
    needle: ["... FAIL", "... ERROR"],
    pattern: /^test.* \.\.\. (?:FAIL|FAILED|ERROR)$/,
  },
  {
    sample: "--- FAIL: TestSum (0.00s)\n    sum_test.go:7: got 1, want 0",
    needle: "--- FAIL: ",
    pattern: /^ *--- FAIL: /,
    continues: /^ +(?:--- FAIL|\S+\.go:\d+: )|^panic: /,
  },
  {
    sample: "panic: test timed out after 10m0s",
    needle: "panic: ",
    pattern: /^panic: /,
    stages: ["%check"],
  },
  {
    // TAP
    sample: "not ok 2 - parses an empty file",
    needle: "not ok",
    pattern: /^ *not ok\b(?!.*# *(?:TODO|SKIP))/i,
  },
  {
    // Perl's prove
    sample: "t/parse.t (Wstat: 256 (exited 1) Tests: 2 Failed: 1)",
    needle: ["(Wstat: ", "Dubious, test"],
    pattern: /^\S+ +\(Wstat: (?!0 Tests: \d+ Failed: 0)|^Dubious, test returned/,
    subject: /^(\S+\.t) \.+/,
  },
  {
    // GoogleTest
    sample: "[  FAILED  ] Sum.Zero (0 ms)",
    needle: "[  FAILED  ]",
    pattern: /^\[ {2}FAILED {2}\] \D/,
  },
  {
    // Surefire, Gradle and Ant
    sample: "[ERROR] org.example.SumTest.zero -- Time elapsed: 0.01 s <<< FAILURE!\njava.lang.AssertionError: not 0",
    needle: ["<<< FAILURE", "<<< ERROR", " FAILED"],
    pattern: /^(?!.*Tests run: ).*<<< (?:FAILURE|ERROR)!|^\S+ > .* FAILED$|\[junit\] +T(?:est|EST) \S+ FAILED/,
    continues: /^ *[\w.]+(?:Error|Exception|Failure)\b/,
  },
  {
    // Jest and Vitest
    sample: " FAIL  test/sum.test.js",
    needle: [".test.js", ".test.ts", "pec.js", "pec.ts"],
    pattern: /^ ?FAIL {1,2}\S+\.(?:test|spec)\.[jt]s/,
  },
  {
    // PostgreSQL's pg_regress and CPython's regrtest
    sample: "test parse                        ... FAILED       12 ms",
    needle: ["... FAILED", " failed:"],
    pattern: /^(?:test)? +\S+ +\.\.\. FAILED\b|^\d+ tests? failed:$/,
    continues: /^ +test/,
  },
]);

const misfires = nearby(
  { rank: "clue", kind: "test", nextStep: "The runner found no tests. Point it at them, or check imports instead." },
  [
    {
      sample: "===== no tests ran in 0.01s =====",
      pattern: /^=* ?no tests ran in |^NO TESTS RAN|^No tests were found|^ERROR: file or directory not found: /,
    },
    {
      sample: "pytest: error: unrecognized arguments: --cov",
      pattern: /^(?:pytest|__main__\.py|.* -m pytest): error: unrecognized arguments: /,
      nextStep: "Remove that option from pytest's configuration, or add its plugin to BuildRequires.",
    },
  ],
);

export const testResults: readonly Signature[] = [...failures, ...misfires];
