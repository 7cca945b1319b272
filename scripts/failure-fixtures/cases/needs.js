import { crate, goModule } from "./languages.js";

const oldFrob = { "frob.pc": "Name: frob\nDescription: Frob\nVersion: 1.5.3\n" };
const findFrob = "%build\nexport PKG_CONFIG_PATH=$PWD";
const cmake = (body) => `cmake_minimum_required(VERSION 3.16)\nproject(hello C)\n${body}\n`;
const meson = (body) => `project('hello', 'c')\n${body}\n`;
const autoconf = (body) => `AC_INIT([hello], [1])\nAC_PROG_CC\n${body}\nAC_OUTPUT\n`;
const sphinx = "%build\npython3 -m sphinx . html";

/** Projects that lack something, or have it in the wrong version. */
export const needs = [
  {
    name: "autoconf-too-old",
    files: { ...oldFrob, "configure.ac": autoconf("PKG_CHECK_MODULES([FROB], [frob >= 1.5.4])") },
    sections: `${findFrob}\nautoreconf -i\n./configure`,
    expected: ["%build", "configure", "configure: error"],
    missing: ["pkgconfig(frob) >= 1.5.4"],
  },
  {
    name: "autoconf-header",
    files: { "configure.ac": autoconf("AC_CHECK_HEADER([frob/frob.h], [], [AC_MSG_ERROR([a header is missing])])") },
    sections: "%build\nautoreconf -i\n./configure",
    expected: ["%build", "configure", "configure: error"],
    missing: ["frob/frob.h"],
  },
  {
    name: "cmake-pkg-config",
    files: { "CMakeLists.txt": cmake("find_package(PkgConfig)\npkg_check_modules(FROB REQUIRED frob>=2 knob)") },
    sections: "%build\ncmake -B build",
    expected: ["%build", "configure", "CMake Error"],
    missing: ["pkgconfig(frob) >= 2", "pkgconfig(knob)"],
    findingCount: 2,
  },
  {
    name: "cmake-too-old",
    files: { "CMakeLists.txt": cmake("find_package(Perl 99.1 REQUIRED)") },
    sections: "%build\ncmake -B build",
    expected: ["%build", "configure", "CMake Error"],
    missing: ["Perl >= 99.1"],
  },
  {
    name: "meson-too-old",
    files: { ...oldFrob, "meson.build": meson("dependency('frob', version: '>= 1.5.4')") },
    sections: `${findFrob}\nmeson setup build`,
    expected: ["%build", "configure", "ERROR: "],
    missing: ["pkgconfig(frob) >= 1.5.4"],
  },
  {
    name: "meson-program",
    files: { "meson.build": meson("find_program('frobgen')") },
    sections: "%build\nmeson setup build",
    expected: ["%build", "configure", "ERROR: "],
    missing: ["/usr/bin/frobgen"],
  },
  {
    name: "gcc-several-files",
    files: {
      "a.c": "#include <frob.h>\n",
      "b.c": "int b(void) { return one + two; }\n",
      "c.c": "#include <knob/knob.h>\n",
      Makefile: "all: a.o b.o c.o\n",
    },
    sections: "%build\nmake -k",
    expected: ["%build", "compile", "frob.h: No such"],
    missing: ["frob.h", "knob/knob.h"],
    findingCount: 3,
  },
  {
    name: "gcc-own-header",
    files: { "hello.c": '#include "parser.h"\n' },
    sections: "%build\ngcc -c hello.c",
    expected: ["%build", "compile", "parser.h: No such"],
  },
  {
    name: "cargo-too-old",
    files: { "Cargo.toml": crate('rust-version = "1.999"\n'), "src/main.rs": "fn main() {}\n" },
    sections: "%build\ncargo build --offline",
    expected: ["%build", "dependency", "rustc"],
    missing: ["rust >= 1.999"],
  },
  {
    name: "go-several-files",
    files: { "go.mod": goModule, "a.go": "package a\n\nvar A = one\n", "b.go": "package a\n\nvar B = two\n" },
    sections: "%build\ngo build",
    expected: ["%build", "compile", "undefined: one"],
    findingCount: 2,
  },
  {
    name: "bundler-gem",
    files: { Gemfile: 'gem "frob", ">= 2.1"\n' },
    sections: "%build\nbundle install --local",
    expected: ["%build", "dependency", "Could not find gem"],
    missing: ["rubygem(frob) >= 2.1"],
  },
  {
    name: "perl-too-old",
    files: { "Makefile.PL": "use File::Spec 99;\n" },
    sections: "%build\nperl Makefile.PL",
    expected: ["%build", "dependency", "version 99 required"],
    missing: ["perl(File::Spec) >= 99"],
  },
  {
    name: "pytest-modules",
    files: { "test_a.py": "import frob\n", "test_b.py": "import yaml_frob.loader\n", "test_c.py": "import frob\n" },
    sections: "%check\npython3 -m pytest",
    expected: ["%check", "dependency", "No module named 'frob'"],
    missing: ["python3dist(frob)", "python3dist(yaml-frob)"],
    findingCount: 3,
  },
  {
    name: "sphinx-extension",
    files: { "conf.py": "extensions = ['frob_doc']\n", "index.rst": "Hello\n" },
    sections: sphinx,
    expected: ["%build", "dependency", "Could not import extension"],
    missing: ["python3dist(frob-doc)"],
  },
  {
    name: "sphinx-theme",
    files: { "conf.py": "html_theme = 'frob_theme'\n", "index.rst": "Hello\n" },
    sections: sphinx,
    expected: ["%build", "dependency", "no theme named"],
    missing: ["python3dist(frob-theme)"],
  },
  {
    name: "r-packages",
    files: { DESCRIPTION: "Package: hello\nVersion: 1.0\nImports: frob, knob\n", NAMESPACE: "" },
    sections: "%install\nmkdir lib\nR CMD INSTALL -l lib .",
    expected: ["%install", "dependency", "are not available"],
    missing: ["R(frob)", "R(knob)"],
    findingCount: 2,
  },
  {
    name: "cabal-packages",
    files: {
      "hello.cabal":
        "cabal-version: 2.0\nname: hello\nversion: 1\nbuild-type: Simple\nlibrary\n  build-depends: frob >=2.1, knob\n",
      "Setup.hs": "import Distribution.Simple\nmain = defaultMain\n",
    },
    sections: "%build\nrunghc Setup.hs configure",
    expected: ["%build", "dependency", "Encountered missing"],
    missing: ["ghc-frob-devel >= 2.1", "ghc-knob-devel"],
    findingCount: 2,
  },
  {
    name: "dune-library",
    files: { "dune-project": "(lang dune 2.0)\n", dune: "(executable (name a) (libraries frob))\n", "a.ml": "" },
    sections: "%build\ndune build",
    expected: ["%build", "dependency", 'Library "frob"'],
    missing: ["frob"],
  },
  {
    name: "erlang-include",
    files: { "hello.erl": '-module(hello).\n-include_lib("frob/include/frob.hrl").\n' },
    sections: "%build\nerlc hello.erl",
    expected: ["%build", "dependency", "can't find include lib"],
    missing: ["frob/include/frob.hrl"],
  },
  {
    name: "vala-package",
    files: { "hello.vala": "void main() {}\n" },
    sections: "%build\nvalac --pkg frob-1.0 hello.vala",
    expected: ["%build", "dependency", "not found in specified Vala"],
    missing: ["frob-1.0.vapi"],
  },
];
