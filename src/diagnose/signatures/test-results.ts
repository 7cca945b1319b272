import { nearby, type Signature, streamed } from "./signature.ts";

export const failedTests = { remedy: "skip-tests", nextStep: null } as const;

const nodeTitle = /^✖ (.*) \([\d.]+ms\)$/;

/** Signatures for the line in which each runner says that one test failed. */
const failures = streamed({ rank: "test", kind: "test", ...failedTests }, [
  {
    sample: "2/3 Test #2: parse ............................***Failed    0.01 sec",
    needle: ["***Failed", "***Exception", "***Timeout", "***Not Run"],
    pattern: /Test +#\d+: .*\*\*\*(?:Failed|Exception|Timeout|Not Run(?! \(Disabled))/,
    runner: "ctest",
    item: /Test +#\d+: (.+?) ?\.*\*{3}/,
  },
  {
    sample: "The following tests FAILED:\n\t  2 - parse (Failed)",
    needle: "tests FAILED:",
    pattern: /^The following tests FAILED:/,
    cause: [/^\s+\d+ - /],
    runner: "ctest",
    item: /^\s+\d+ - (.+?) \([\w ]+\)/,
    itemAt: "list",
  },
  {
    // Meson prints this line.
    sample: "2/3 hello:unit / parse   FAIL            0.01s   exit status 1",
    needle: [" FAIL  ", " ERROR  ", " TIMEOUT ", "UNEXPECTEDPASS"],
    pattern: /^ *\d+\/\d+ .* (?<!EXPECTED )(?:FAIL |ERROR |TIMEOUT|UNEXPECTEDPASS) +\d+\.\d+ ?s/,
    runner: "meson",
    item: /^ *\d+\/\d+ (.+?) +[A-Z]+ +\d+\.\d+ ?s/,
  },
  {
    // Automake, lit, DejaGnu and Qt Test print these lines.
    sample: "FAIL: test-parse",
    needle: ["FAIL: ", "XPASS: ", "FAIL!  : ", "TIMEOUT: ", "UNRESOLVED: ", "ERROR: "],
    pattern:
      /^(?:FAIL|XPASS|FAIL! {2}): +(?!\d+$)\S|^(?:TIMEOUT|UNRESOLVED): .* :: |^ERROR: \S+ - (?:exited with status|missing test plan|too few tests|Bail out)/,
    runner: "automake",
    item: /: +(.+?)(?:\.(?:sh|test|py|pl))?(?: \(\d+ of \d+\)|(?<=\(\)) .*)?$/,
  },
  {
    sample: "ERROR: test-parse",
    needle: "ERROR: ",
    pattern: /^ERROR: [\w./-]+$/,
    stages: ["%check"],
    runner: "automake",
    item: /: (.+)/,
  },
  {
    // Autotest prints this line.
    sample: " 12: parse empty input                   FAILED (parse.at:8)",
    needle: "FAILED (",
    pattern: /FAILED \(\S+\.at:\d+\)$/,
    runner: "automake",
    item: /^ *(\S.*?) +FAILED/,
  },
  {
    sample: "tests/test_sum.py::test_zero FAILED   [ 50%]",
    needle: [" FAILED", " ERROR"],
    pattern: /^\[gw\d+\] \[ *\d+%\] (?:FAILED|ERROR) \S+::|^\S+::\S.* (?:FAILED|ERROR)(?: +\[ *\d+%\])?$/,
    runner: "pytest",
    item: /^\[gw.*?(?:FAILED|ERROR) (.+)|^(.+) (?:FAILED|ERROR)/,
  },
  {
    sample: "_____ test_zero _____\nE       assert 1 == 0",
    needle: ["_ test", "_ Test", "_ ERROR "],
    pattern: /^_+ (?:[Tt]est|ERROR ).* _+$/,
    stages: ["%check"],
    cause: [/^E {2,}\S/],
    subject: /^_+ (?:ERROR (?:collecting|at \w+ of) )?(.+?) _+$/,
    runner: "pytest",
    item: /^_+ (?:ERROR (?:collecting|at \w+ of) )?(.+?) _+$/,
  },
  {
    sample: "FAILED tests/test_sum.py::test_zero - assert 1 == 0",
    needle: ["FAILED ", "ERROR "],
    pattern: /^(?:FAILED|ERROR) \S+(?:::|\.py\b)/,
    runner: "pytest",
    item: /^\w+ (.+?)(?: - .*)?$/,
  },
  {
    // Python's unittest and Cargo print this line.
    sample: "test tests::zero ... FAILED",
    needle: ["... FAIL", "... ERROR"],
    pattern: /^test.* \.\.\. (?:FAIL|FAILED|ERROR)$/,
    runner: "cargo",
    item: /^(?:test )?(.+) \.\.\. /,
  },
  {
    sample: "--- FAIL: TestSum (0.00s)\n    sum_test.go:7: got 1, want 0",
    needle: "--- FAIL: ",
    pattern: /^ *--- FAIL: /,
    continues: /^ +(?:--- FAIL|\S+\.go:\d+: )|^panic: /,
    runner: "go",
    item: /^--- FAIL: (\S+)/,
  },
  {
    sample: "panic: test timed out after 10m0s",
    needle: "panic: ",
    pattern: /^panic: /,
    stages: ["%check"],
  },
  {
    // Runners that speak TAP print this line.
    sample: "not ok 2 - parses an empty file",
    needle: "not ok",
    pattern: /^ *not ok\b(?!.*# *(?:TODO|SKIP))/i,
    runner: "node",
    item: /^ *not ok (?:\d+ )?(?:- )?(.+)/,
  },
  {
    // node:test prints this list.
    sample: "✖ failing tests:\n✖ is zero (0.8ms)\n  AssertionError [ERR_ASSERTION]: 1 == 0",
    needle: "failing tests:",
    pattern: /^✖ failing tests:$/,
    cause: [/^ *\w*Error\b/, /^✖ .*ms\)$/],
    subject: nodeTitle,
    runner: "node",
    item: nodeTitle,
    itemAt: "list",
    between: /^(?:\s|test at )/,
  },
  {
    // Perl's prove prints these lines.
    sample: "t/parse.t (Wstat: 256 (exited 1) Tests: 2 Failed: 1)",
    needle: ["(Wstat: ", "Dubious, test"],
    pattern: /^\S+ +\(Wstat: (?!0 Tests: \d+ Failed: 0)|^Dubious, test returned/,
    subject: /^(\S+\.t) \.+/,
    runner: "prove",
    item: /^(\S+) +\(Wstat/,
  },
  {
    // GoogleTest prints this line.
    sample: "[  FAILED  ] Sum.Zero (0 ms)",
    needle: "[  FAILED  ]",
    pattern: /^\[ {2}FAILED {2}\] \D/,
    runner: "gtest",
    item: /\] ([^\s,]+)/,
  },
  {
    // Surefire, Gradle and Ant print these lines.
    sample: "[ERROR] org.example.SumTest.zero -- Time elapsed: 0.01 s <<< FAILURE!\njava.lang.AssertionError: not 0",
    needle: ["<<< FAILURE", "<<< ERROR", " FAILED"],
    pattern: /^(?!.*Tests run: ).*<<< (?:FAILURE|ERROR)!|^\S+ > .* FAILED$|\[junit\] +T(?:est|EST) \S+ FAILED/,
    continues: /^ *[\w.]+(?:Error|Exception|Failure)\b/,
    runner: "surefire",
    item: /^(?:\[ERROR\] )?(\S+ > .+(?= FAILED)|[^\s[]\S*)/,
  },
  {
    sample: "[ERROR] The forked VM terminated without properly saying goodbye. VM crash or System.exit called?",
    needle: "The forked VM terminated",
    pattern: /^\[ERROR\] .*The forked VM terminated without properly saying goodbye/,
    remedy: undefined,
    nextStep:
      "The JVM that runs the tests ended early. Read the dump files in target/surefire-reports, or run the tests in Maven's own with -DforkCount=0.",
  },
  {
    // µnit prints this line.
    sample: "/sum/zero                            [ FAIL  ]",
    needle: ["[ ERROR ]", "[ FAIL  ]"],
    pattern: /^\/\S+ +\[ (?:ERROR|FAIL ) \]$/,
    runner: "other",
    item: /^(\S+)/,
  },
  {
    // Jest and Vitest print this line.
    sample: " FAIL  test/sum.test.js\n  ● is zero\n    expect(received).toBe(expected)",
    needle: [".test.js", ".test.ts", "pec.js", "pec.ts"],
    pattern: /^ ?FAIL {1,2}\S+\.(?:test|spec)\.[jt]s/,
    cause: [/^ {4}(?:expect\(|Cannot find )|^ *\w*Error: /],
    subject: /^ {2}● (.*)/,
    runner: "node",
    item: /FAIL +(.+?)(?: \([\d.]+ m?s\))?$/,
  },
  {
    // PostgreSQL's pg_regress and CPython's regrtest print these lines.
    sample: "test parse                        ... FAILED       12 ms",
    needle: ["... FAILED", " failed:"],
    pattern: /^(?:test)? +\S+ +\.\.\. FAILED\b|^\d+ tests? failed:$/,
    continues: /^ +test/,
    runner: "other",
    item: /(\S+) +\.\.\. FAILED/,
  },
  {
    // PHP's run-tests prints this line.
    sample: "FAIL sums to zero [tests/001.phpt]",
    needle: ".phpt]",
    pattern: /(?<![X\w])FAIL .*\[\S+\.phpt\]/,
    runner: "other",
    item: /\[(\S+\.phpt)\]/,
  },
  {
    sample: "rspec ./spec/sum_spec.rb:4 # Sum is zero",
    needle: ["rspec ./", "rspec './"],
    pattern: /^rspec '?\.\/\S+ # /,
    runner: "ruby",
    item: /^rspec '?([^\s']+)/,
  },
  {
    // Runners that projects write for themselves print lines like these.
    sample: "features/parse ............ FAILED (14/15 passed)",
    needle: [" FAILED", "[FAIL]", "[FAILED]", "[FAILURE]", "[ FAIL ]", "Failed test-", ". FAIL", ": FAIL", ". failed"],
    pattern:
      /^ *[\w./-].*?(?:\.\. (?:FAIL|failed)\b|[.: ] FAILED\b(?!:))|^ *[\w./:-]+ FAILED(?:$|: \()|^ *(?!Result)[\w./-]+: FAIL$|^==== \S+ .* FAILED$|\[(?:FAIL|FAILED|FAILURE| FAIL )\]|^Failed test-\S+: /,
    unless: /expected|XFAIL|TODO|ignored|known|\b0 FAILED|^checking |^test result: /i,
    stages: ["%check"],
    runner: "other",
    item: /^ *(?:\[ ?FAIL\w* ?\]:? +(.+)|Failed (\S+):|==== (\S+)|(.*?\w[).]?)[ .:]{0,200}\[? ?(?:FAIL|failed))/,
    isTentative: true,
  },
]);

const runnerErrors = nearby(
  { rank: "clue", kind: "test", nextStep: "The runner found no tests. Point it at them, or check imports instead." },
  [
    {
      sample: "===== no tests ran in 0.01s =====",
      pattern: /^=* ?no tests ran in |^NO TESTS RAN|^No tests were found|^ERROR: file or directory not found: /,
    },
    {
      sample: "pytest: error: unrecognized arguments: --cov",
      pattern: /^(?:pytest|__main__\.py|.* -m pytest): error: unrecognized arguments: /,
      kind: "dependency",
      nextStep: "Remove that option from pytest's configuration, or add its plugin to BuildRequires.",
    },
  ],
);

export const testResults: readonly Signature[] = [...failures, ...runnerErrors];
