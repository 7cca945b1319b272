import { anyLine, nearby, type Signature, streamed } from "./signature.ts";

const compilerCrashed = "The compiler crashed. Report it, and meanwhile try without LTO or with less optimization.";

/** Needles for Go's errors. `.go:` alone is too short for one, so these spell out how a line number can begin. */
const goLocations = [..."123456789"].flatMap((first) => [..."0123456789:"].map((second) => `.go:${first}${second}`));

/** Errors to ignore: a feature test is meant to fail sometimes, and a documentation tool complains without failing. */
const probe =
  /conftest|_configtest|CMakeTmp|CMakeScratch|meson-private|^ *(?:\/tmp\/tmp|<stdin>|configure:\d)|\.(?:md|dox|rst):\d/;

/** The file that a compiler's message opens with. */
const sourceFile = /^ *(?:vet: |\[\w+\] )? *([^\s:(]+)/;

const errors = streamed({ rank: "error", kind: "compile", nextStep: null }, [
  {
    sample: "hello.c:1:10: fatal error: frob.h: No such file or directory",
    needle: "fatal error: ",
    pattern: /:\d+: fatal error: (?:\S+: No such file or directory|'\S+' file not found)/,
    unless: probe,
    mentions: /# *include/,
    item: sourceFile,
  },
  {
    sample: "hello.c:9:1: internal compiler error: Segmentation fault",
    needle: [
      "internal compiler",
      "error in backend",
      "frontend command failed",
      "signal terminated",
      "rustc interrupted",
      "unexpectedly panicked",
      "impossible' happened",
      "unable to execute command",
    ],
    pattern:
      /: internal compiler error: |^fatal error: error in backend|error: clang frontend command failed|unable to execute command: (?:Segm|Abort|Illegal|Bus)|(?:fault|instruction|error|Aborted) signal terminated program|^error: (?:rustc interrupted by SIG|the compiler unexpectedly panicked)|panic! \(the 'impossible' happened/,
    blame: "unknown",
    nextStep: compilerCrashed,
  },
  {
    sample:
      "  process didn't exit successfully: `rustc --crate-name hello` (signal: 11, SIGSEGV: invalid memory reference)",
    needle: "(signal: ",
    pattern: /^ +process didn't exit successfully: `\S*rustc .*\(signal: \d+, SIG/,
    blame: "unknown",
    nextStep: compilerCrashed,
  },
  {
    sample: "go tool compile: exit status 2\nunexpected fault address 0x10\nfatal error: fault",
    needle: "go tool ",
    pattern: /^go tool (?:compile|link|asm|cgo): (?:exit status 2|signal: (?!killed))/,
    cause: [/^fatal error: |^panic: |signal: /],
    subject: /^(go tool \w+): /,
    detail: /^\[signal SIG/,
    blame: "unknown",
    nextStep: compilerCrashed,
  },
  {
    sample: "/usr/include/frob/frob.h:4:10: error: 'knob' does not name a type",
    needle: ": error: ",
    pattern: /^(?<header>\/usr\/(?:include|lib\w*)\/[^\s:]+)(?::\d+)+: error: (?!.*\[-Werror)/,
    item: sourceFile,
    nextStep:
      "The error is in $<header>, which another package owns. Check how the code uses it, the -std flag, and that package's version.",
  },
  {
    sample: "hello.c:2:7: error: unused variable 'count' [-Werror=unused-variable]",
    needle: "[-Werror",
    pattern: /:\d+: error: .*\[-Werror(?:=|,-W)(?<warning>[\w+-]+)=?\d?\]/,
    unless: probe,
    item: sourceFile,
    nextStep:
      "A warning is treated as an error. Patch $<items|the code>, or pass -Wno-error=$<warning> to the compiler.",
  },
  {
    // javac names the symbol three lines down.
    sample: "Hello.java:2: error: cannot find symbol\n  symbol:   class Frob",
    needle: "cannot find symbol",
    pattern: /\.java:\d+: error: cannot find symbol/,
    detail: /^ *(?:\[javac\])? +symbol: /,
    item: /([^\s:]+\.java):/,
  },
  {
    // Besides GCC, this row fits clang, javac, GHC, Swift, Zig, bison and Vala, which prints a range.
    sample: "hello.c:4:10: error: 'count' undeclared (first use in this function)",
    needle: "error: ",
    pattern: /:\d+(?:[.-]\d+){0,3}: (?:fatal )?error: (?!\[GHC|\[-W)/,
    unless: probe,
    item: sourceFile,
  },
  {
    sample: "Hello.hs:3:8: error: [GHC-88464]\n    Variable not in scope: frob",
    needle: ": error:",
    pattern: /^\S+:[\d(),:-]+: error:(?: \[[^\]]+\])*$/,
    detail: anyLine,
    item: sourceFile,
  },
  {
    sample: "cc1: fatal error: hello.c: No such file or directory",
    needle: "error: ",
    pattern: /^(?:\S*\/)?(?:gcc|g\+\+|cc|c\+\+|cc1|cc1plus): (?:fatal )?error: (?<path>\S+): No such file/,
    isOftenSurvived: true,
    nextStep: "The compiler is given $<path>, which is not there. Correct that path, or the flag or macro before it.",
  },
  {
    sample: "gcc: error: unrecognized command-line option '-mfrob'",
    needle: "error: ",
    pattern:
      /^(?:\S*[/-])?(?:gcc|g\+\+|cc|c\+\+|cc1|cc1plus|clang|clang\+\+|gfortran|f951|lto1)(?:-\d+)?: (?:fatal )?error: (?!linker command failed|no input files)|^<command-line>: (?:fatal )?error: /,
    isOftenSurvived: true,
    nextStep: "Correct the compiler's flags or inputs; a flag may not exist for this architecture or compiler.",
  },
  {
    sample: "cc1: sorry, unimplemented: 64-bit mode not compiled in",
    needle: "sorry, unimpl",
    pattern: /^\S+: sorry, unimplemented: /,
  },
  {
    sample: "hello.te:9:ERROR 'syntax error' at token 'frob' on line 3120:",
    needle: ":ERROR '",
    pattern: /^\S+:\d+:ERROR '/,
    nextStep: "Correct the SELinux policy; this chroot's selinux-policy may lack that interface or type.",
  },
  {
    sample: "hello.s:3: Error: no such instruction: `frob'",
    needle: ": Error: ",
    pattern: /^(?:\S+\.(?:[sS]|asm|c|cc|cpp|h)|\{standard input\}):\d+: Error: /,
    item: sourceFile,
  },
  {
    sample: "Error: Symbol 'n' at (1) has no IMPLICIT type",
    needle: " at (1)",
    pattern: /^(?:Fatal )?Error: .* at \(1\)/,
    subject: /^(\S+:\d+):\d+:$/,
    item: /^([^\s:]+):\d+:\d+:$/,
    itemAt: "above",
  },
  {
    sample: "./main.go:6:2: undefined: frob",
    needle: goLocations,
    pattern: /^(?:vet: )?\S+\.go:[1-9]\d*:\d+: (?!warning|(?:can|cannot) inline|inlining call)/,
    continues: /^\t(?:fatal|remote): /,
    item: sourceFile,
  },
  {
    sample: "[ERROR] /builddir/build/BUILD/hello-1/src/Hello.java:[3,5] cannot find symbol\n  symbol: class Frob",
    needle: [".java:[", ".scala:"],
    pattern: /^\[(?:ERROR|error)\] \S+\.(?:java:\[\d|scala:\d)/,
    continues: /^(?:\[ERROR\])? +symbol: /,
    item: sourceFile,
  },
  {
    sample: "error: Source option 6 is no longer supported. Use 8 or later.",
    needle: ["no longer supported", "release version", "invalid target rel"],
    pattern:
      /(?:error:|\[ERROR\]) (?:(?:Source|Target) option \S+ is no longer supported|release version \d+ not supported|invalid target release)/,
  },
  {
    // TypeScript, C# and nvcc print their errors in this form.
    sample: "src/hello.ts(3,1): error TS2304: Cannot find name 'frob'.",
    needle: ["error TS", "error CS", "): error: "],
    pattern: /\berror (?:TS|CS)\d{4,5}: |^\S+\.(?:cu|cuh|h|hpp)\(\d+\): error: /,
    item: sourceFile,
  },
  {
    sample: "Error compiling Cython file:\nhello.pyx:3:4: undeclared name not builtin: frob",
    needle: "compiling Cython",
    pattern: /^ *Error compiling Cython file:/,
    cause: [/^ *\S+\.(?:pyx|pxd|pxi|py):\d+:\d+: /],
  },
  {
    subject: /^File "([^"]+)", line/,
    item: /^File "([^"]+)", line/,
    itemAt: "above",
    sample: 'Error: Unbound module Frob\nFile "hello.ml", line 3, characters 1-4:',
    needle: [
      "Error: Unbound",
      "Error: Th",
      "Error: Signature",
      "Error: Syntax error",
      "Error (warning",
      "Error (alert",
    ],
    pattern: /^Error(?:: (?:Unbound |Th(?:e|is) |Signature mismatch|Syntax error)| \((?:warning|alert) )/,
    beside: /^File "[^"]+", lines? \d/,
  },
]);

const documents = nearby({ rank: "clue", kind: "compile", nextStep: "Correct the document, or build without it." }, [
  { sample: "! Undefined control sequence.", pattern: /^! (?:(?:LaTeX|Package \w+) Error|Undefined control sequence)/ },
  {
    sample: "Extension error:\nCould not import extension frob (exception: No module named 'frob')",
    pattern: /^(?:(?:Extension|Theme|Configuration|Sphinx|Application) error(?: \(\S+\))?|Warning, treated as error):$/,
    cause: [/^\w*(?:Error|Exception): /, /^(?!.* error(?: \(\S+\))?:$|There is a programmable error|Traceback)\S/],
  },
  {
    sample: "build finished with problems, 1 warning (with warnings treated as errors).",
    pattern: /^build finished with problems, .*warnings treated as errors/,
    nextStep: "Sphinx is told to fail on warnings. Correct those above, or take -W out of its options.",
  },
  {
    sample: "hello.texi:115: @include: could not find frob.inc",
    pattern: /^(?<file>\S+\.(?:texi(?:nfo)?|erl|hrl|xml|po|adoc|y|l|vala|el)):\d+(?::\d+)?: ?(?![Ww]arning| )/,
    nextStep: "Correct that line of $<file>, or supply what it refers to.",
  },
  {
    sample: "ghc-9.10.2: unrecognised flag: -ffrob",
    pattern:
      /^ghc[\d.-]*: (?:unrecognised flag|on the commandline)|^(?:Error: )?(?:Setup|cabal)(?:\.hs)?: (?!Encountered missing)/,
    kind: "configure",
    nextStep: "Correct the options or the .cabal file for this version of GHC and Cabal.",
  },
  {
    sample: 'warning: failed to load external entity "http://docbook.example/manpages/docbook.xsl"',
    pattern: /failed to load (?:external entity )?"\S+\.xsl"/,
    kind: "dependency",
    nextStep: "Add the stylesheets, usually docbook-style-xsl, to BuildRequires.",
  },
]);

export const compilers: readonly Signature[] = [...errors, ...documents];
