import { crate, goModule } from "./languages.js";

const pytest = "%check\npython3 -m pytest -p no:cacheprovider";
const script = (body) => `#!/bin/sh\n${body}\n`;
/** A test that passes, and prints what failing builds print. */
const noisy = script("echo 'probe.c:1:1: error: expected failure'\necho 'write: No space left on device'");
const failing = script("echo 'got 1, want 0'\nexit 1");

const automake = {
  "configure.ac": "AC_INIT([hello], [1])\nAM_INIT_AUTOMAKE([foreign])\nAC_CONFIG_FILES([Makefile])\nAC_OUTPUT\n",
  "Makefile.am": "TESTS = noisy known sum\nXFAIL_TESTS = known\n",
  noisy,
  known: failing,
  sum: script("set -x\ntest 1 = 0"),
};

const innerSpec = `Name: inner\nVersion: 1\nRelease: 1\nSummary: Inner\nLicense: MIT\n%description\nInner.
%prep\n%build\n%{?broken:cp absent.c .}\n%install\n%files\n`;
const innerBuild = "rpmbuild -bb -D '_topdir /builddir/hello' -D '_buildhost builder' inner.spec";

export const testing = [
  {
    name: "mocha",
    files: {
      "test/sum.js": `describe("Sum", () => {\n  it("is one", () => {});
  it("is zero", () => require("node:assert").equal(1, 0));\n  it("rounds", () => null.round());\n});\n`,
    },
    sections: "%check\nmocha",
    expected: ["%check", "test", "AssertionError"],
    findingCount: 2,
  },
  {
    name: "phpunit",
    files: {
      "SumTest.php": `<?php class SumTest extends PHPUnit\\Framework\\TestCase {
  function testZero() { $this->assertSame(0, 1); }\n  function testRound() { frob(); }\n}\n`,
    },
    sections: "%check\nphpunit SumTest.php",
    expected: ["%check", "test", "Call to undefined function"],
    findingCount: 2,
  },
  {
    name: "testthat",
    files: { "test-sum.R": 'test_that("is zero", expect_equal(1, 0))\ntest_that("rounds", stop("no"))\n' },
    sections: `%check\nRscript -e 'testthat::test_dir(".", reporter = "check")'`,
    expected: ["%check", "test", "is zero"],
    findingCount: 2,
  },
  {
    name: "pytest-assertion",
    files: {
      "test_sum.py": `def test_noisy():\n    print("OSError: [Errno 28] No space left on device")\n
def test_zero():\n    assert sum([1]) == 0\n`,
    },
    sections: `${pytest} -v -s`,
    expected: ["%check", "test", "E       assert 1 == 0"],
  },
  {
    name: "pytest-collection",
    files: { "test_sum.py": "import frob\n" },
    sections: pytest,
    expected: ["%check", "dependency", "E   ModuleNotFoundError"],
    missing: ["python3dist(frob)"],
  },
  {
    name: "unittest-diff",
    files: {
      "test_words.py": `import unittest\n\nclass WordsTest(unittest.TestCase):
    def test_first(self):\n        self.assertEqual("make\\n", "make check\\n")
    def test_second(self):\n        self.assertEqual(1, 2)\n`,
    },
    sections: "%check\npython3 -m unittest -v",
    expected: ["%check", "test", "AssertionError: 'make"],
    findingCount: 2,
  },
  {
    name: "automake-with-log-dump",
    files: automake,
    sections:
      "%build\nautoreconf -i\n./configure -q\n%check\nmake -s check || { cat noisy.log test-suite.log; exit 1; }",
    expected: ["%check", "test", "FAIL: sum"],
  },
  {
    name: "automake-verbose",
    files: automake,
    sections: "%build\nautoreconf -i\n./configure -q\n%check\nmake -s check VERBOSE=1",
    expected: ["%check", "test", "FAIL: sum"],
  },
  {
    name: "ctest",
    files: {
      "CMakeLists.txt": `cmake_minimum_required(VERSION 3.20)\nproject(hello NONE)\nenable_testing()
add_test(noisy ../noisy)\nadd_test(sum ../sum)\n`,
      noisy,
      sum: failing,
    },
    sections: "%build\ncmake -B build\n%check\nctest --test-dir build --verbose",
    expected: ["%check", "test", "***Failed"],
  },
  {
    name: "meson-test",
    files: { "meson.build": "project('hello')\ntest('sum', find_program('sum'))\n", sum: failing },
    sections: "%build\nmeson setup build\n%check\nmeson test -C build --print-errorlogs",
    expected: ["%check", "test", "sum FAIL"],
  },
  {
    name: "googletest",
    files: { "sum.cc": "#include <gtest/gtest.h>\nTEST(Sum, Zero) { EXPECT_EQ(1, 0); }\n" },
    sections: "%build\ng++ sum.cc -lgtest_main -lgtest -o sum\n%check\n./sum",
    expected: ["%check", "test", "sum.cc:2: Failure"],
  },
  {
    name: "cargo-test",
    files: { "Cargo.toml": crate(), "src/lib.rs": "#[test]\nfn zero() {\n    assert_eq!(1, 0);\n}\n" },
    sections: "%check\ncargo test --offline",
    expected: ["%check", "test", "panicked at"],
  },
  {
    name: "go-test",
    files: {
      "go.mod": goModule,
      "sum_test.go": 'package hello\n\nimport "testing"\n\nfunc TestSum(t *testing.T) { t.Error("got 1, want 0") }\n',
    },
    sections: "%check\ngo test",
    expected: ["%check", "test", "--- FAIL: TestSum"],
  },
  {
    name: "minitest",
    files: {
      "sum_test.rb":
        "require 'minitest/autorun'\nclass SumTest < Minitest::Test\n  def test_zero = assert_equal(0, 1)\nend\n",
    },
    sections: "%check\nruby sum_test.rb",
    expected: ["%check", "test", "Expected: 0"],
  },
  {
    name: "rspec",
    files: { "spec/sum_spec.rb": "describe 'sum' do\n  it('is zero') { expect(1).to eq(0) }\nend\n" },
    sections: "%check\nrspec",
    expected: ["%check", "test", "Failure/Error:"],
  },
  {
    name: "prove",
    files: { "t/sum.t": "use Test::More tests => 1;\nis(1, 0, 'sums to zero');\n" },
    sections: "%check\nprove",
    expected: ["%check", "test", "Failed test 'sums to zero'"],
  },
  {
    name: "prove-module",
    files: { "t/sum.t": "use Test::Frob;\n" },
    sections: "%check\nprove",
    expected: ["%check", "dependency", "Can't locate Test/Frob.pm"],
    missing: ["perl(Test::Frob)"],
  },
  {
    name: "node-test",
    files: { "sum.test.js": "require('node:test')('sums to zero', () => require('node:assert').equal(1, 0));\n" },
    sections: "%check\nnode --test --test-reporter=tap",
    expected: ["%check", "test", "not ok 1"],
  },
  {
    name: "test-after-tolerated-test",
    files: { flaky: script("echo 'FAIL: flaky'\nexit 1"), crash: script("kill -SEGV $$") },
    sections: "%check\n./flaky || :\n./crash",
    expected: ["%check", "test", "Segmentation fault"],
  },
  {
    name: "test-status-kept-for-later",
    files: { sum: script("echo 'FAIL: sum'\nexit 1") },
    sections: "%check\n./sum || status=$?\ntouch done\nexit $status",
    expected: ["%check", "test", "FAIL: sum"],
  },
  {
    name: "test-in-pipeline",
    files: { sum: script("echo 'FAIL: sum'\necho '1 failures'") },
    sections: "%check\n./sum | tee log\ngrep -q '^0 failures' log",
    expected: ["%check", "test", "FAIL: sum"],
  },
  {
    name: "test-runs-rpmbuild",
    files: { "inner.spec": innerSpec, sum: script("echo 'FAIL: sum'\nexit 1") },
    sections: `%check\n${innerBuild}\n! ${innerBuild} -D 'broken 1'\n./sum`,
    expected: ["%check", "test", "FAIL: sum"],
  },
];
