import { indented, nearby, type Signature, streamed } from "./signature.ts";

const check = /^checking /;
const cmakeError = /^ *(CMake Error.*)/;

const errors = streamed({ rank: "error", kind: "configure", nextStep: null }, [
  {
    sample: "configure: error: C compiler cannot create executables",
    needle: "configure: error",
    pattern: /configure: error: (?:.*compiler cannot create executables|no acceptable C compiler)/,
    nextStep: "Add the compiler to BuildRequires. If it is there, config.log names the flag that it refuses.",
  },
  {
    sample: "configure: error: cannot guess build type; you must specify one",
    needle: "configure: error",
    pattern: /configure: error: (?:cannot guess build type|.*config\.sub \S+ failed)/,
    nextStep: "config.guess and config.sub are older than this architecture. Use %configure, or run autoreconf -fi.",
  },
  {
    sample: "configure: error: Package requirements (frob >= 2) were not met:\nPackage 'frob' not found",
    needle: "configure: error",
    pattern: /configure: error: Package requirements .*:$/,
    continues: /^(?:No package|Package|Requested) /,
    probe: check,
  },
  {
    sample: "configure: error:\n*** Frob is required",
    needle: "configure: error",
    pattern: /configure: error:(?: .*:| [*=-]+)?$(?<!: in [`'].*':)/,
    detail: /[a-z]/i,
    probe: check,
  },
  {
    sample: "configure: error: frob.h is required",
    needle: "configure: error",
    pattern: /configure: error: (?!in [`'])/,
    probe: check,
  },
  {
    sample: "configure.ac:9: error: possibly undefined macro: AC_FROB",
    needle: ": error: ",
    pattern: /(?:configure\.(?:ac|in)|\.am|\.m4)(?::\d+)?: error: /,
    item: /error: (.*)/,
    nextStep: "Add the package that has this macro or file to BuildRequires, or run autoreconf -fi.",
  },
  {
    sample:
      "CMake Error at /usr/share/cmake/Modules/FindPkgConfig.cmake:607 (message):\n  A required package was not found",
    needle: "CMake Error",
    pattern: /^ *CMake Error at \S*FindPkgConfig\.cmake/,
    subject: /^-- [Cc]hecking for (?:one of the )?modules? '([^']+)'/,
    continues: indented,
    probe: /^-- [Cc]hecking for /,
  },
  {
    sample:
      "CMake Error at CMakeLists.txt:3 (add_subdirectory):\n  The source directory ext/frob does not contain a CMakeLists.txt",
    needle: "CMake Error",
    pattern: /^ *CMake Error at .*\((?:add_subdirectory|ADD_SUBDIRECTORY)\):$/,
    continues: indented,
    item: cmakeError,
    nextStep: "Check that directory. If it is a git submodule, ship it as a source, or use the system's library.",
  },
  {
    sample: "CMake Error at /usr/share/cmake/Modules/CMakeTestCCompiler.cmake:67 (message):\n  The C compiler",
    needle: "CMake Error",
    pattern: /^ *CMake Error at \S*CMakeTest\w+Compiler\.cmake/,
    continues: indented,
    nextStep: "The compiler refuses its flags, or lacks a part. Its own message is further down in this error.",
  },
  {
    sample:
      'CMake Error at cmake_install.cmake:46 (file):\n  file INSTALL cannot find "hello.1": No such file or directory.',
    needle: "CMake Error",
    pattern: /^ *CMake Error at \S*cmake_install\.cmake/,
    continues: indented,
    kind: "packaging",
    nextStep: "Check that %build makes this file, and that it is installed below DESTDIR.",
  },
  {
    sample:
      "CMake Error at /usr/share/cmake/Modules/FeatureSummary.cmake:464 (message):\n  feature_summary() Error: REQUIRED",
    needle: "CMake Error",
    pattern: /^ *CMake Error at \S*FeatureSummary\.cmake/,
    continues: indented,
    probe: /^-- The following REQUIRED packages have not/,
  },
  {
    sample: "CMake Error: The following variables are used in this project, but they are set to NOTFOUND.",
    needle: "CMake Error",
    pattern: /^CMake Error: The following variables are used/,
    continues: /^Please set them|^\S+(?: \(ADVANCED\))?$/,
  },
  {
    sample: "CMake Error at CMakeLists.txt:4 (find_package):\n  Could NOT find Frob (missing: FROB_LIBRARY)",
    needle: "CMake Error",
    pattern: /^ *CMake Error(?: at | in |:| \(dev\))/,
    continues: indented,
    probe: /^-- (?:Looking|Checking) for /,
    item: cmakeError,
  },
  {
    sample: 'meson.build:1:0: ERROR: Unknown options: "frob"',
    needle: "ERROR: ",
    pattern:
      /^(?:\S+:\d+:\d+: )?ERROR: (?:Unknown options?: (?<option>.*[^.])|Value .* for (?:combo )?option |Option ".*" value )/,
    nextStep:
      "Correct $<option|the options> in the arguments of %meson; this version of the project has other options.",
  },
  {
    sample: 'meson.build:3:0: ERROR: Dependency "frob" not found, tried pkgconfig',
    needle: "ERROR: ",
    pattern: /^\S*meson(?:\.build|_options\.txt|\.options):\d+:\d+: ERROR: /,
    probe: /^(?:Run-time dependency|Has header|Library|Program) /,
  },
  {
    sample: "Project ERROR: Unknown module(s) in QT: svg",
    needle: "Project ERROR",
    pattern: /^Project ERROR: /,
  },
]);

const scripts = nearby({ rank: "clue", kind: "configure", nextStep: null }, [
  {
    // waf prints these lines.
    sample: "The configuration failed\n(complete log in /builddir/build/BUILD/hello-1/build/config.log)",
    pattern: /^(?:The configuration failed|Could not find the program |could not configure a )/,
    subject: /^Checking for (.*?) +: (?:not found|no)/,
    probe: /^Checking for /,
  },
  {
    sample: "Error: could not load cache",
    pattern: /^Error: (?:could not load cache|\S+ is not a directory$|not a CMake build directory)/,
    nextStep: "CMake has not configured that directory. Run %cmake first, and in the same directory.",
  },
  {
    sample: "*** extconf.rb failed ***",
    pattern: /^\*\*\* extconf\.rb failed|^Could not create Makefile due to some reason, probably lack/,
    probe: /^checking /,
  },
  {
    sample: "libtool: Version mismatch error.  This is libtool 2.4.6, but the",
    pattern: /^libtool: Version mismatch error/,
    continues: /^libtool: definition of/,
    nextStep: "Run autoreconf -fi before configure.",
  },
  {
    sample:
      "./configure: line 4120: syntax error near unexpected token `FROB,'\n./configure: line 4120: `PKG_CHECK_MODULES(FROB, frob)'",
    pattern: /configure: line \d+: syntax error near unexpected token/,
    continues: /configure: line \d+: `/,
    nextStep: "A macro in configure.ac was not expanded. Add the package that has it to BuildRequires.",
  },
]);

export const configure: readonly Signature[] = [...errors, ...scripts];
