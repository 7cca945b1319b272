import { anyLine, indented, nearby, type Signature, streamed } from "./signature.ts";

const addBuildRequires = "Add what it looks for to BuildRequires, or turn that feature off.";

const errors = streamed({ rank: "error", kind: "configure", nextStep: addBuildRequires }, [
  {
    sample: "configure: error: C compiler cannot create executables",
    needle: "configure: error",
    pattern: /configure: error: (?:.*compiler cannot create executables|no acceptable C compiler)/,
    nextStep: "Add the compiler to BuildRequires. If it is there, config.log names the flag that it refuses.",
  },
  {
    sample: "configure: error: Package requirements (frob >= 2) were not met:\nPackage 'frob' not found",
    needle: "configure: error",
    pattern: /configure: error:(?: .*:)?$(?<!: in [`'].*':)/,
    detail: anyLine,
  },
  {
    sample: "configure: error: frob.h is required",
    needle: "configure: error",
    pattern: /configure: error: (?!in [`'])/,
  },
  {
    sample: "configure.ac:9: error: possibly undefined macro: AC_FROB",
    needle: ": error: ",
    pattern: /(?:configure\.(?:ac|in)|\.am|\.m4)(?::\d+)?: error: /,
    nextStep: "Add the package that has this macro or file to BuildRequires, or run autoreconf -fi.",
  },
  {
    sample:
      "CMake Error at CMakeLists.txt:1 (cmake_minimum_required):\n  Compatibility with CMake < 3.5 has been removed.",
    needle: "CMake Error",
    pattern: /^ *CMake Error at .*\((?:cmake_minimum_required|cmake_policy|CMAKE_MINIMUM_REQUIRED)\):$/,
    continues: indented,
    nextStep: "Patch the CMake version that the project asks for, or pass -DCMAKE_POLICY_VERSION_MINIMUM=3.5.",
  },
  {
    sample:
      "CMake Error at /usr/share/cmake/Modules/FindPkgConfig.cmake:607 (message):\n  A required package was not found",
    needle: "CMake Error",
    pattern: /^ *CMake Error at \S*FindPkgConfig\.cmake/,
    subject: /^-- +(?:No p|P)ackage '([^']+)'/,
    continues: indented,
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
    sample: "CMake Error at CMakeLists.txt:4 (find_package):\n  Could NOT find Frob (missing: FROB_LIBRARY)",
    needle: "CMake Error",
    pattern: /^ *CMake Error(?: at | in |:| \(dev\))/,
    continues: indented,
    nextStep: "Add what CMake misses to BuildRequires, or correct the options given to %cmake.",
  },
  {
    sample: 'meson.build:1:0: ERROR: Unknown options: "frob"',
    needle: "ERROR: ",
    pattern: /^(?:\S+:\d+:\d+: )?ERROR: (?:Unknown options?:|Value .* for (?:combo )?option |Option ".*" value )/,
    nextStep: "Correct the options given to %meson; this version of the project has others.",
  },
  {
    sample: 'meson.build:3:0: ERROR: Dependency "frob" not found, tried pkgconfig',
    needle: "ERROR: ",
    pattern: /^\S*meson(?:\.build|_options\.txt|\.options):\d+:\d+: ERROR: /,
  },
  {
    sample: "Project ERROR: Unknown module(s) in QT: svg",
    needle: "Project ERROR",
    pattern: /^Project ERROR: /,
  },
]);

const probes = nearby({ rank: "clue", kind: "dependency", nextStep: "Add pkgconfig(NAME) for it to BuildRequires." }, [
  {
    sample: "Package 'frob', required by 'virtual:world', not found",
    pattern:
      /No package '\S+' found|Package '\S+'(?:, required by '\S+',)? not found|was not found in the pkg-config search path/,
  },
  {
    sample: "ERROR: dependency ‘frob’ is not available for package ‘hello’",
    pattern: /^ERROR: dependenc(?:y|ies) .* not available for package|there is no package called /,
    nextStep: "Add that R package to BuildRequires.",
  },
]);

export const configure: readonly Signature[] = [...errors, ...probes];
