import { nearby, type Signature, streamed } from "./signature.ts";

/** The last line of a Python traceback, or the first of Java's or Node's. */
export const exception =
  /^ *(?:E +|Sorry: |INTERNALERROR> )?(?:(?:[a-z_]\w*\.)+[A-Z]\w+: |(?:re|struct|socket|zlib)\.error: |Exception: |(?:[a-z_]\w*\.)*[A-Z]\w*(?:Error|Exception|Exit|Warning)(?: \[\w+\])?(?::|$))/;

const fatalImports = streamed({ rank: "error", kind: "dependency", nextStep: "Add the module to BuildRequires." }, [
  {
    sample:
      "Can't locate Frob.pm in @INC (you may need to install the Frob module)\nBEGIN failed--compilation aborted.",
    needle: "Can't locate ",
    pattern: /Can't locate \S+\.p[ml] in @INC/,
    unless: /^#| at -e line/,
    next: /^BEGIN failed/,
    isOftenSurvived: true,
  },
]);

/** Signatures for an installed module that lacks a part. A test that fails this way never passes on a second try. */
const mismatches = nearby(
  {
    rank: "clue",
    kind: "compile",
    isRoot: true,
    nextStep:
      "The installed $<module> has no $<name>, so it is newer or older than the code expects. Patch the code, or update to a release that works with it.",
  },
  [
    {
      sample: "ImportError: cannot import name 'knob' from 'frob' (/usr/lib/python3.14/site-packages/frob/__init__.py)",
      pattern: /^(?:E +)?ImportError: cannot import name '(?<name>\w+)' from '(?<module>[\w.]+)'/,
    },
    {
      sample: "AttributeError: module 'ast' has no attribute 'Num'",
      pattern: /^(?:E +)?AttributeError: module '(?<module>[\w.]+)' has no attribute '(?<name>\w+)'/,
    },
    {
      sample: "E       fixture 'mocker' not found",
      pattern: /^E +fixture '(?<name>\w+)' not found/,
      kind: "dependency",
      nextStep: "Add the pytest plugin that has the fixture $<name> to BuildRequires, or skip the tests that use it.",
    },
    {
      sample: "ImportError: /usr/lib64/python3.14/site-packages/frob.so: undefined symbol: knob",
      pattern: /(?:^(?:E +)?ImportError|symbol lookup error): (?<module>\S+): undefined symbol: (?<name>[\w.]+)/,
      nextStep: "$<module> needs the symbol $<name>. Rebuild it against this chroot's libraries.",
    },
  ],
);

const crashes = nearby(
  {
    rank: "clue",
    kind: "compile",
    nextStep: null,
  },
  [
    {
      sample: "KeyError: 'frob'",
      pattern: exception,
      // These exceptions only say that a child process failed, and the child has printed the reason itself.
      unless: /CalledProcessError|CompileError|ExecError|LinkError|SystemExit/,
      mentions: / in _execute_child$/,
    },
    {
      sample: "hello.rb:3:in 'main': undefined method 'frob' for nil (NoMethodError)",
      pattern: /^\S+:\d+:(?:in [`'].*':)? .*\((?:\w+::)*\w*(?:Error|ENOENT)\)$/,
    },
    {
      sample: 'Exception in thread "main" java.lang.IllegalStateException: no input',
      pattern:
        /^Exception in thread "|^panic: |^fatal error: (?!error in)|^thread '.*' (?:\(\d+\) )?panicked at |^(?:PHP )?(?:Fatal|Parse) error: |^escript: exception |^Error in \S+\(.*\) ?:/,
    },
    {
      sample: "Undefined subroutine &main::frob called at Makefile.PL line 3.",
      pattern: /^(?!BEGIN failed|Compilation failed|Use of uninit|\s|.*deprecated).* at \S+ line \d+(?:, .*|\.)$/,
    },
  ],
);

export const interpreters: readonly Signature[] = [...fatalImports, ...mismatches, ...crashes];
