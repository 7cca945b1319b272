import { nearby, type Signature, streamed } from "./signature.ts";

/** The last line of a Python traceback, or the first of Java's or Node's. */
export const exception =
  /^ *(?:E +|Sorry: |INTERNALERROR> )?(?:(?:[a-z_]\w*\.)+[A-Z]\w+: |Exception: |(?:[a-z_]\w*\.)*[A-Z]\w*(?:Error|Exception|Exit|Warning)(?: \[\w+\])?(?::|$))/;

const perlModule = /Can't locate \S+\.p[ml] in @INC/;
const addPerlModule = "Add perl(MODULE::NAME) to BuildRequires.";

const fatalImports = streamed({ rank: "error", kind: "dependency", nextStep: addPerlModule }, [
  {
    sample:
      "Can't locate Frob.pm in @INC (you may need to install the Frob module)\nBEGIN failed--compilation aborted.",
    needle: "Can't locate ",
    pattern: perlModule,
    unless: /^#| at -e line/,
    next: /^BEGIN failed/,
    isOftenSurvived: true,
  },
]);

const imports = nearby({ rank: "clue", kind: "dependency", isRoot: true, nextStep: addPerlModule }, [
  { sample: "#     Error:  Can't locate Frob.pm in @INC", pattern: perlModule },
  {
    sample: "ModuleNotFoundError: No module named 'frob'",
    pattern:
      /(?:Error|python[\d.]*): No module named |BackendUnavailable: Cannot import |(?:Distribution|Package)NotFound(?:Error)?: /,
    nextStep: "Add the module's package, python3dist(NAME), to BuildRequires.",
  },
  {
    sample: "hello.rb:1:in 'require': cannot load such file -- frob (LoadError)",
    pattern:
      /cannot load such file -- |Could not find (?:gem )?'.*(?:among \d+ total gem|in locally installed gems|Gem::MissingSpec)/,
    nextStep: "Add rubygem(NAME) to BuildRequires.",
  },
  {
    sample: "Error: Cannot find module 'frob'",
    pattern: /Error(?: \[\w+\])?: Cannot find (?:module|package) '/,
    nextStep: "Add that Node module to BuildRequires, or ship it with the sources.",
  },
  {
    sample: "./hello: error while loading shared libraries: libfrob.so.1: cannot open shared object file",
    pattern: /: error while loading shared libraries: /,
    nextStep: "Add the library to BuildRequires; if the package builds it, put its directory in LD_LIBRARY_PATH.",
  },
]);

const crashes = nearby(
  {
    rank: "clue",
    kind: "compile",
    nextStep: "A program that the build runs failed. Patch it, or update what it uses.",
  },
  [
    {
      sample: "AttributeError: module 'ast' has no attribute 'Str'",
      pattern: exception,
      // These only say that a child process failed, which has printed the reason itself.
      unless: /CalledProcessError|CompileError|ExecError|LinkError|SystemExit/,
    },
    {
      sample: "hello.rb:3:in 'main': undefined method 'frob' for nil (NoMethodError)",
      pattern: /^\S+:\d+:(?:in [`'].*':)? .*\((?:\w+::)*\w*(?:Error|ENOENT)\)$/,
    },
    {
      sample: 'Exception in thread "main" java.lang.IllegalStateException: no input',
      pattern:
        /^Exception in thread "|^panic: |^thread '.*' (?:\(\d+\) )?panicked at |^(?:PHP )?Fatal error: |^Fatal Python error: /,
    },
    {
      sample: "Undefined subroutine &main::frob called at Makefile.PL line 3.",
      pattern: /^(?!BEGIN failed|Compilation failed|Use of uninit|\s|.*deprecated).* at \S+ line \d+(?:, .*|\.)$/,
    },
  ],
);

export const interpreters: readonly Signature[] = [...fatalImports, ...imports, ...crashes];
