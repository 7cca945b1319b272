// How C toolchains and build systems report a missing pkg-config module, CMake package, header or library.
import { packageWith } from "./known-libraries.ts";
import { addIt, asSaid, isNamedAfter, type Meaning, type Naming, provided, something, type Wording } from "./need.ts";
import { command } from "./tools.ts";

export const pkgconfig = provided((said) => `pkgconfig(${said})`);
const cmakePackage = provided((said) => `cmake(${said})`);

const addItsPackage = "Add the package that has $<names> to BuildRequires: dnf provides '*/$<name>' names it.";

/** For a header or library whose package is known, `missing` keeps the log's name and the advice names the package. */
function inKnownPackage(name: string, file: string): Meaning | undefined {
  const known = packageWith(file);
  return known === undefined ? undefined : { name, nextStep: addIt, packageName: known, providers: [known] };
}

export const file: Naming = (said) => inKnownPackage(said, said) ?? { name: said, nextStep: addItsPackage };

export const library: Naming = (said) => {
  const stem = said.replace(/^lib/, "");
  const nextStep =
    "Add the -devel or -static package that has $<names> to BuildRequires: dnf provides '*/$<name>.*' names it.";
  return inKnownPackage(`lib${stem}`, `-l${stem}`) ?? { name: `lib${stem}`, nextStep };
};

const generatedHeader =
  /^\.|^\/builddir\/|^(?:config|version)\.h$|(?:^|\/)(?:moc|ui)_|\.(?:moc|pb\.h|c|cc|cpp|inc|def)$/;
/** Headers of other packages that projects include in quotes, as if they were their own. */
const foreignHeader = /^(?:frameobject|structmember|jni|EXTERN|tcl|mpi|hdf5|cuda\w*)\.h$/;

const header: Naming = (said, context) => {
  const [top = "", ...rest] = said.split("/");
  const includer = `/${context.message.slice(0, context.message.indexOf(":"))}`;
  const isBeside = rest.length === 0 ? !foreignHeader.test(said) && !packageWith(said) : includer.includes(`/${top}/`);
  const isOwn =
    generatedHeader.test(said) ||
    isNamedAfter(top.replace(/\.\w+$/, ""), context) ||
    (isBeside && context.message.includes(`"${said}"`));
  if (!isOwn) return file(said, context);
  const nextStep =
    "$<said> looks like the package's own header. Check the include path, and that it is generated before it is used: make -j1 shows a race.";
  return { name: said, isOwn, nextStep };
};

export const native: readonly Wording[] = [
  {
    sample: "Package 'frob' has version '1.5.3', required version is '>= 1.5.4'",
    gives: ["pkgconfig(frob) >= 1.5.4"],
    pattern: /Package '(?<name>[^' ]+)' has version '(?<found>[^']+)', required version is '(?<wanted>[^']+)'/,
    naming: pkgconfig,
    alone: "clue",
  },
  {
    sample: "Requested 'frob >= 1.5.4' but version of Frob is 1.5.3",
    gives: ["pkgconfig(frob) >= 1.5.4"],
    pattern: /(?:Requested|requires) '(?<name>[^' ]+) (?<wanted>[^']+)' but version of .{1,80}? is (?<found>\d\S*)/,
    naming: pkgconfig,
    alone: "clue",
  },
  {
    sample: "Package dependency requirement 'frob >= 2' could not be satisfied.",
    gives: ["pkgconfig(frob) >= 2"],
    pattern: /Package dependency requirement '(?<name>[^' ]+) (?<wanted>[^']+)' could not/,
    naming: pkgconfig,
  },
  {
    sample: "Package 'frob', required by 'virtual:world', not found",
    gives: ["pkgconfig(frob)"],
    pattern:
      /(?:No package '(?=\S+' found)|[Pp]ackage '(?=\S+'(?:, required by '\S+',)? not found(?! in specified))|Package (?=\S+ was not found in the pkg-config)|The system library `)(?<name>[\w.+-]+)/,
    naming: pkgconfig,
    alone: "clue",
  },
  {
    sample: "The following required packages were not found: - frob>=2 - knob",
    gives: ["pkgconfig(frob) >= 2", "pkgconfig(knob)"],
    pattern: /required packages were not found:(?<list>(?: - \S+)+)/,
    entry: /- (?<name>[\w.+-]+)(?<wanted>[<>=]\S+)?/,
    naming: pkgconfig,
  },
  {
    sample: "None of the required 'frob;frob2' found",
    gives: ["pkgconfig(frob)"],
    pattern: /None of the required '(?<name>[\w.+-]+)(?<wanted>[<>=][^;']+)?/,
    naming: pkgconfig,
  },
  {
    sample: "ERROR: Invalid version of dependency, need 'frob' ['>= 1.5.4'] found '1.5.3'.",
    gives: ["pkgconfig(frob) >= 1.5.4"],
    pattern:
      /Invalid version(?: of dependency)?, need '(?<name>[^']+)' \['(?<wanted>[^']+)'.*?\] found '(?<found>[^']+)'/,
    naming: pkgconfig,
  },
  {
    sample: 'ERROR: Dependency "frob" not found, tried pkgconfig and cmake',
    gives: ["pkgconfig(frob)"],
    pattern:
      /(?:[Dd]ependency ["'](?=\S+ not found(?:, | \()tried pkg-?config)|Dependency lookup for (?=\S+ with method 'pkg-?config' failed: (?!Pkg-config)))(?<name>[\w.+-]+)/,
    naming: pkgconfig,
  },
  {
    sample: "ERROR: Dependency 'frob' is required but not found.",
    gives: ["frob"],
    pattern: /[Dd]ependency ["'](?<name>[\w.+-]+)["'] (?:is required but )?not found(?!(?:, | \()tried pkg)/,
    naming: something,
  },
  {
    sample: "ERROR: Meson version is 0.63.3 but project requires >= 1.1",
    gives: ["meson >= 1.1"],
    pattern: /Meson version is (?<found>\S+) but project requires (?<wanted>[<>=]* ?[\d.]*\d)/,
    name: "meson",
    naming: something,
  },
  {
    sample: "CMake 3.28 or higher is required. You are running version 3.26.5",
    gives: ["cmake >= 3.28"],
    pattern: /CMake (?<wanted>[\d.]+) or higher is required\. You are running version (?<found>[\d.]*\d)/,
    name: "cmake",
    naming: something,
  },
  {
    sample:
      'Could not find a configuration file for package "Frob" that is compatible with requested version "10". The following configuration files were considered but not accepted: /usr/lib64/cmake/FrobConfig.cmake, version: 9.1.0',
    gives: ["cmake(Frob) >= 10"],
    pattern:
      /configuration file for package "(?<name>[^"]+)" that (?:is compatible with|exactly matches) requested version (?:range )?"(?<wanted>[^"]*)"(?:.*?, version: (?<found>\d\S*))?/,
    naming: cmakePackage,
  },
  {
    sample: 'Could not find a package configuration file provided by "Frob" (requested version 2.1) with any of',
    gives: ["cmake(Frob) >= 2.1"],
    pattern:
      /package configuration file provided by "(?!QT")(?<name>[^"]+)"(?: \(requested version (?<wanted>[\d.]+)\))?/,
    naming: cmakePackage,
  },
  {
    // Projects that accept several versions of Qt ask for it by this alias. CMake 4.4 lists .cps files first.
    sample:
      'configuration file provided by "QT" with any of the following names: Qt6.cps qt6.cps Qt6Config.cmake qt6-config.cmake',
    gives: ["cmake(Qt6)"],
    pattern: /provided by "QT" .*?following names: (?:\S+\.cps )*(?<name>\w+)Config\.cmake/,
    naming: cmakePackage,
  },
  {
    sample: "No rule to make target '/usr/lib64/libfrob.so', needed by 'hello'.",
    gives: ["/usr/lib64/libfrob.so"],
    pattern: /(?:No rule to make target [`']|ninja: error: '|references the file ")(?<name>\/usr\/[^'"\s]+)/,
    naming: asSaid("Add the package that has $<names> to BuildRequires: dnf provides $<name> names it."),
  },
  {
    sample: 'Target "hello" links to: Frob::core but the target was not found.',
    gives: ["Frob::core"],
    pattern: /(?:links to:|links to target|contains:) "?(?<name>[\w+-]+::[\w:+-]+)"? but the target was not found/,
    naming: asSaid("No find_package has defined $<names>. Add its package to BuildRequires, or look for it first."),
  },
  {
    sample: "Could not find FROB_LIB using the following names: frob, frob2",
    gives: ["frob"],
    pattern: /Could not find \S+ using the following (?:names|files): (?<name>[\w./+-]+)/,
    naming: something,
  },
  {
    sample: 'CMake was unable to find a build program corresponding to "Ninja".',
    gives: ["/usr/bin/ninja"],
    pattern: /build program corresponding to "(?:Unix )?(?<name>Ninja|Make)/,
    naming: (said, context) => command(said.toLowerCase(), context),
  },
  {
    sample: "Makefile.am:1: error: Libtool library used but 'LIBTOOL' is undefined",
    gives: ["/usr/bin/libtool"],
    pattern: /Libtool library used but/,
    name: "libtool",
    naming: command,
  },
  {
    sample:
      "The following REQUIRED packages have not been found: * KF6Crash (required version >= 6.1), Handles crashes * Frob",
    gives: ["KF6Crash >= 6.1", "Frob"],
    pattern: /REQUIRED packages have not been found:(?<list>.*)/,
    entry: / \* (?<name>[\w+-]+)(?: \(required version (?<wanted>[^)]+)\))?/,
    naming: something,
  },
  {
    sample:
      "they are set to NOTFOUND. Please set them or make sure they are set and tested correctly in the CMake files: FROB_LIB",
    gives: ["FROB_LIB"],
    pattern: /set and tested correctly in the CMake files: (?:\S*\/)?(?<name>\w+)/,
    naming: asSaid("CMake has found nothing for $<names>. Add the package that it looks for there to BuildRequires."),
  },
  {
    sample: "configure: error: The pkg-config script could not be found or is too old.",
    gives: ["/usr/bin/pkg-config"],
    pattern: /The pkg-config script could not be found|Pkg-config (?:binary )?for machine .{1,40} not found/,
    name: "pkg-config",
    naming: command,
  },
  {
    sample: "ERROR: frob >= 2.1 not found using pkg-config",
    gives: ["pkgconfig(frob) >= 2.1"],
    pattern: /ERROR: (?<name>[\w.+-]+)(?: (?<wanted>>= \S+))? not found using pkg-config/,
    naming: pkgconfig,
    alone: "clue",
  },
  {
    sample: 'Expected Config file at "/usr/lib64/cmake/Qt6Svg/Qt6SvgConfig.cmake" does NOT exist',
    gives: ["cmake(Qt6Svg)"],
    pattern: /Expected Config file at "[^"]*\/(?<name>\w+)Config\.cmake" does NOT exist/,
    naming: cmakePackage,
  },
  {
    sample: 'Could NOT find Frob: Found unsuitable version "1.2", but required is at least "2.0" (found /usr/lib)',
    gives: ["Frob >= 2.0"],
    pattern:
      /Could NOT find (?<name>[\w+-]+): Found unsuitable version "(?:(?<found>\d[^"]*)|[^"]*)", (?:but )?required (?:is at least|is exact version|range is) "(?<wanted>[^"]+)"/,
    naming: something,
  },
  {
    sample: 'Could NOT find Frob (missing: FROB_LIBRARY) (Required is at least version "2")',
    gives: ["Frob >= 2"],
    pattern: /Could NOT find (?<name>[\w+-]+)(?:.{0,300}?Required is at least version "(?<wanted>[^"]+)")?/,
    naming: asSaid(
      "CMake finds no $<names>. Add the package that provides it to BuildRequires, or turn that feature off.",
    ),
  },
  {
    sample: "Project ERROR: Unknown module(s) in QT: svg charts",
    gives: ["svg", "charts"],
    pattern: /Unknown module\(s\) in QT: (?<list>.+)/,
    entry: /(?<name>\S+)/,
    naming: asSaid("Add the -devel package of these Qt modules to BuildRequires: $<names>."),
  },
  {
    sample: "Project ERROR: frob development package not found",
    gives: ["pkgconfig(frob)"],
    pattern: /Project ERROR: (?<name>\S+) development package not found/,
    naming: pkgconfig,
  },
  {
    sample: "hello.c:1:10: fatal error: frob/frob.h: No such file or directory 1 | #include <frob/frob.h>",
    gives: ["frob/frob.h"],
    pattern: /:\d+: fatal error: '?(?<name>[^\s':]+)(?:: No such file or directory|' file not found)/,
    naming: header,
  },
  {
    sample: "ERROR: C header 'frob.h' not found",
    gives: ["frob.h"],
    pattern: /header '(?<name>[^' ]+)' not (?:found|usable)/,
    naming: file,
  },
  {
    sample: "/usr/bin/ld: cannot find -lfrob: No such file or directory",
    gives: ["libfrob"],
    pattern:
      /(?:(?:cannot find|unable to find library) -l|library not found: |(?:shared or static|static|C) library ')(?<name>[\w.+-]+)/,
    naming: library,
  },
  {
    sample: "./hello: error while loading shared libraries: libfrob.so.1: cannot open shared object file",
    gives: ["libfrob.so.1"],
    pattern: /(?:error while loading shared libraries|ImportError|OSError): (?<name>lib[^\s:]+): cannot open shared/,
    naming: asSaid(
      "Add the package that has $<names> to BuildRequires. If this package builds it, put its directory in LD_LIBRARY_PATH.",
    ),
    alone: "root",
  },
  {
    sample: "ERROR: Program 'frobgen' not found or not executable",
    gives: ["/usr/bin/frobgen"],
    pattern: /(?:Program(?:\(s\))? \[?'(?=.{1,200} not found)|Could not find the program \[')(?<name>[\w./+-]+)/,
    naming: command,
  },
  {
    sample: "No CMAKE_CXX_COMPILER could be found.",
    gives: ["/usr/bin/c++"],
    pattern:
      /No CMAKE_CXX_COMPILER could be found|Unknown compiler\(s\): \[\['(?:c|g)\+\+'|could not configure a C\+\+ comp/,
    name: "c++",
    naming: command,
  },
  {
    sample: "configure: error: no acceptable C compiler found in $PATH",
    gives: ["/usr/bin/cc"],
    pattern:
      /no acceptable C compiler|No CMAKE_C_COMPILER could be|Unknown compiler\(s\): \[\['g?cc'|not configure a C comp/,
    name: "cc",
    naming: command,
  },
  {
    sample: "configure.ac:9: error: possibly undefined macro: AX_FROB",
    gives: ["AX_FROB"],
    pattern:
      /(?:(?:possibly undefined|undefined or overquoted) macro: |syntax error near unexpected token .* `\s*(?=[A-Z]+_\w+\())(?<name>\w+)/,
    naming: asSaid("Add the package whose m4 files define $<names> to BuildRequires, and run autoreconf -fi."),
  },
  {
    sample: "error: Package `frob-1.0' not found in specified Vala API directories",
    gives: ["frob-1.0.vapi"],
    pattern: /Package [`'](?<name>[^' ]+)' not found in specified Vala API/,
    naming: provided((said) => `${said}.vapi`, { nextStep: addItsPackage }),
    alone: "clue",
  },
  {
    sample: "Couldn't find include 'Frob-1.0.gir' (search path: '['/usr/share/gir-1.0']')",
    gives: ["Frob-1.0.gir"],
    pattern: /(?:Couldn't find include|Could not find GIR file) '(?<name>[^' ]+)'/,
    naming: file,
    alone: "clue",
  },
];
