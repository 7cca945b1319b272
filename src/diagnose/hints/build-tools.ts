// Hints about CMake, Meson, Autotools, and the places that sources come from.
import { about, type Hint } from "./hint.ts";

const cmake = about(
  ["cmake"],
  [
    {
      sample:
        "CMake Error at CMakeLists.txt:1 (cmake_minimum_required):\n  Compatibility with CMake < 3.5 has been removed from CMake.",
      pattern: /Compatibility with CMake < 3\.5 has been removed/,
      advice:
        "CMake 4 refuses projects that ask for less than 3.5. Raise cmake_minimum_required, or pass -DCMAKE_POLICY_VERSION_MINIMUM=3.5.",
    },
    {
      sample:
        "CMake Error at CMakeLists.txt:3 (cmake_policy):\n  Policy CMP0026 may not be set to OLD behavior because this version of CMake",
      pattern: /Policy (?<policy>CMP\d+) may not be set to OLD/,
      advice:
        "CMake 4 has dropped the old behaviour of $<policy>. Remove that cmake_policy call, and port the code: cmake --help-policy $<policy> says how.",
    },
  ],
);

export const buildTools: readonly Hint[] = [
  ...cmake,
  {
    sample:
      "meson.build:2:0: ERROR: Automatic wrap-based subproject downloading is disabled\nERROR: Subproject frob is buildable: NO",
    pattern: /wrap-based subproject downloading is disabled/,
    beside: /^ERROR: Subproject (?<name>\S+) is buildable: NO/,
    advice:
      "Meson may not download the subproject $<name>. Ship it as a source in subprojects/, use the system's library, or turn that feature off.",
  },
  {
    sample: "configure.ac:9: error: possibly undefined macro: AM_GNU_GETTEXT",
    pattern: /macro: AM_(?:GNU_GETTEXT|ICONV)/,
    about: ["gettext-devel"],
    advice:
      "gettext-devel has this macro, since 0.25 outside aclocal's path. With it in BuildRequires, run autoreconf -fi -I %{_datadir}/gettext/m4.",
  },
  {
    sample: "error: Couldn't download https://files.example.org/packages/source/h/hello-world/hello-world-1.tar.gz",
    pattern: /Couldn't download \S+\/packages\/source\/\w\/[^/]+\/(?<name>[\w.-]*[A-Z.-][\w.-]*?)-\d[^-/]*\.tar\.gz/,
    advice:
      "Check the version, and the file name: since PEP 625, an sdist's is in lower case with underscores. Give %{pypi_source} that spelling of $<name>.",
  },
  {
    sample:
      "*** ERROR: ./usr/src/debug/hello-1/src/lib.rs has shebang which doesn't start with '/' ([deny(missing_docs)])",
    pattern: /\.rs has shebang which doesn't start with/,
    advice:
      "That line is a Rust attribute, in a file that is marked executable. Add to %prep: find . -name '*.rs' -exec chmod -x {} +",
  },
];
