import { file } from "./native.ts";
import { addIt, asSaid, isNamedAfter, type Naming, provided, quotedName, something, type Wording } from "./need.ts";

const orBundle = { nextStep: `${addIt}, or ship it with the sources.`, hasAlternative: true } as const;
const revendor = (how: string): string => `The vendored sources lack $<names>. Make their archive anew, with ${how}.`;

const perl = provided((said) => `perl(${said.replace(/\.pm$/, "").replaceAll("/", "::")})`, { language: "Perl" });
const gem = provided((said) => `rubygem(${said})`, { language: "Ruby" });
const crate: Naming = (said, { message }) => ({
  name: `crate(${said})`,
  ...orBundle,
  whenVendored: /location searched: (?:registry `)?crates.io/.test(message)
    ? "Cargo does not look in the vendor directory. Point it there, with %cargo_prep -v vendor or in .cargo/config.toml."
    : revendor("cargo vendor"),
});
const goPackage = provided((said) => `golang(${said})`, { ...orBundle, whenVendored: revendor("go mod vendor") });
const rPackage = provided((said) => `R(${said})`, { language: "R" });

/** Maps a required path to its gem, where the gem's name is not simply that path. */
const gemNames: readonly (readonly [RegExp, string])[] = [
  [/^(test|net|concurrent|ruby)\/(unit|smtp|ftp|imap|pop|ssh|scp|ldap)\b.*/, "$1-$2"],
  [/^(active|action)_([a-z]+)(?:\/.*)?$/, "$1$2"],
  [/^rack\/test$/, "rack-test"],
  [/^concurrent(?:\/.*)?$/, "concurrent-ruby"],
  [
    /^(minitest|rspec|rake|rexml|mocha|bundler|rdoc|json|nokogiri|webmock|cucumber|racc|bigdecimal)\/(?!reporters|mock$|its|extensiontask).*/,
    "$1",
  ],
];

const ownFile = (name: string): ReturnType<Naming> => ({
  name,
  isOwn: true,
  nextStep: "$<said> is a file of the package. Check that it is in the sources or built first, and on the search path.",
});

const perlFile: Naming = (said, context) =>
  /^(?:[./]|t\/)|\.pl$/.test(said) || isNamedAfter(said.replace(/\.pm$|\/|::/g, ""), context)
    ? ownFile(said)
    : perl(said, context);

const rubyFile: Naming = (said, context) => {
  const [top = ""] = said.split("/");
  if (/^[./]|_helper$/.test(said) || isNamedAfter(top, context)) return ownFile(said);
  const name = gemNames.reduce((text, [pattern, replacement]) => text.replace(pattern, replacement), said);
  if (!name.includes("/")) return gem(name, context);
  const nextStep = "Add the gem that has $<said> to BuildRequires: dnf provides '*/$<said>.rb' names it.";
  return { name: said, nextStep, isUnsure: true };
};

const nodeModule: Naming = (said) =>
  /^[./]/.test(said) ? ownFile(said) : { name: `npm(${/^(?:@[^/]+\/)?[^/]+/.exec(said)?.[0]})`, ...orBundle };

/** Names a Maven artifact from `group:artifact:type:version`. The version is left out, and so is any type but `pom`. */
const artifact: Naming = (said, { message }) => {
  const [group, name, type] = said.split(":");
  // Maven asks for a plugin's POM first, but it is the plugin that is missing.
  const isPom = type === "pom" && !name?.endsWith("-plugin");
  const remedy = `${addIt}, or take it out with %pom_remove_dep, %pom_remove_plugin or %pom_remove_parent.`;
  const hint = message.includes(`for project ${group}:`) ? " If it is a module of this project, build that first." : "";
  return { name: `mvn(${group}:${name}${isPom ? ":pom:" : ""})`, nextStep: remedy + hint, hasAlternative: true };
};

export const languages: readonly Wording[] = [
  {
    sample: "Can't locate HTTP/Daemon.pm in @INC (you may need to install the HTTP::Daemon module)",
    gives: ["perl(HTTP::Daemon)"],
    pattern: /Can't locate (?<name>\S+\.p[ml]) in @INC/,
    naming: perlFile,
    alone: "root",
  },
  {
    sample: "Frob::Knob version 2.1 required--this is only version 1.9 at Makefile.PL line 1.",
    gives: ["perl(Frob::Knob) >= 2.1"],
    pattern: /(?<![\w:])(?<name>[\w:]+) version v?(?<wanted>\S+) required--this is only version v?(?<found>[\d._]*\d)/,
    naming: perl,
    alone: "root",
  },
  {
    sample: "Perl v5.40.0 required--this is only v5.32.1, stopped at Makefile.PL line 1.",
    gives: ["perl(:VERSION) >= 5.40.0"],
    pattern: /(?<name>Perl) v(?<wanted>\S+) required.*?--this is only v(?<found>[\d.]+)/,
    naming: provided(() => "perl(:VERSION)"),
    alone: "root",
  },
  {
    sample: "Warning: prerequisite Frob::Knob 2.1 not found. We have 1.9.",
    gives: ["perl(Frob::Knob) >= 2.1"],
    pattern: /prerequisite (?<name>[\w:]+) v?(?<wanted>\S+) not found(?:\. We have (?<found>[\d._]*\d))?/,
    naming: perl,
  },
  {
    sample: "    !  Frob::Knob is not installed",
    gives: ["perl(Frob::Knob)"],
    pattern: /^ *! +(?<name>[A-Z][\w:]*) is not installed/,
    naming: perl,
  },
  {
    sample: 'Base class package "Frob::Knob" is empty.',
    gives: ["perl(Frob::Knob)"],
    pattern: /Base class package "(?<name>[\w:]+)" is empty/,
    naming: perlFile,
    alone: "root",
  },
  {
    sample: "configure: error: XML::Parser perl module is required for intltool",
    gives: ["perl(XML::Parser)"],
    pattern: /(?<![\w:])(?<name>\w+(?:::\w+)+) perl module is required/,
    naming: perl,
  },
  {
    sample: "hello.rb:1:in 'require': cannot load such file -- frob (LoadError)",
    gives: ["rubygem(frob)"],
    pattern: /cannot load such file -- (?<name>\S+)/,
    naming: rubyFile,
    alone: "root",
  },
  {
    sample: "mkmf.rb can't find header files for ruby at /usr/share/include/ruby.h",
    gives: ["ruby.h"],
    pattern: /can't find header files for ruby/,
    name: "ruby.h",
    naming: asSaid("Add BuildRequires: ruby-devel"),
    alone: "clue",
  },
  {
    sample: "Could not find 'frob' (>= 2.1) - did find: [frob-1.9.0] (Gem::MissingSpecVersionError)",
    gives: ["rubygem(frob) >= 2.1"],
    pattern:
      /Could not find '(?<name>[\w.-]+)' \((?<wanted>[^)]+)\) (?:among \d|- did find: \[[\w.-]+?-(?<found>\d[\w.]*))/,
    naming: gem,
    alone: "root",
  },
  {
    sample: "Could not find gem 'frob (>= 2.1)' in locally installed gems.",
    gives: ["rubygem(frob) >= 2.1"],
    pattern: /(?:Could not find gem '|Unable to find a spec satisfying )(?<name>[\w.-]+)(?: \((?<wanted>[^)]+)\))?/,
    naming: gem,
    alone: "root",
  },
  {
    sample: "Could not find frob-2.1.0, knob-rails-1.0 in locally installed gems",
    gives: ["rubygem(frob) = 2.1.0", "rubygem(knob-rails) = 1.0"],
    pattern: /Could not find (?<list>[\w.-]+-\d[\w., -]*) in (?:locally installed gems|any of the sources|cached gems)/,
    entry: /(?:^| )(?<name>[\w.-]+?)-(?<exact>\d[\w.-]*)/,
    naming: provided((said) => `rubygem(${said})`, {
      nextStep: `${addIt}, or remove Gemfile.lock to accept other versions.`,
      hasAlternative: true,
    }),
    alone: "root",
  },
  {
    sample: "Ruby (>= 3.2), which is required by gem 'frob (~> 5.2)', is not available in the local ruby installation",
    gives: ["ruby >= 3.2"],
    pattern:
      /(?:^Ruby +\((?=.*required by gem)|requires Ruby version |requires ruby version )(?<wanted>[<>=~][^)]*?[\da-z])(?:\)|\. |, which)(?:.*current (?:ruby version is|version,) (?:ruby )?(?<found>[\d.]*\d))?/,
    name: "ruby",
    naming: asSaid(
      "Ruby $<wanted> is needed, which this chroot lacks. Update the gem that asks for it, or relax its gemspec.",
    ),
    alone: "clue",
  },
  {
    sample: "error: no matching package named `frob` found",
    gives: ["crate(frob)"],
    pattern:
      /(?:no matching package named|searched package name:|error: failed to get(?!.*(?:resolve|lookup) (?:host|address))) `(?<name>[\w-]+)`/,
    naming: crate,
  },
  {
    sample:
      'error: failed to select a version for the requirement `frob = ">=2.1"` candidate versions found which didn\'t match: 1.9.0',
    gives: ["crate(frob) >= 2.1"],
    pattern: /for the requirement `(?<name>[\w-]+) = "(?<wanted>[^"]+)"`(?:.*?didn't match: (?<found>[^\s,]+))?/,
    naming: crate,
  },
  {
    sample: "the package `hello` depends on `frob`, with features: `knob` but `frob` does not have these features.",
    gives: ["crate(frob/knob)"],
    pattern: /depends on `(?<name>[\w-]+`,? with features?:? `[\w-]+)`.* does not have th/,
    naming: provided((said) => `crate(${said.replace(/`.*`/, "/")})`, {
      nextStep:
        "The crate that is available lacks a feature. Use a version that has $<names>, or patch Cargo.toml not to ask for it.",
    }),
  },
  {
    sample: "error: rustc 1.75.0 is not supported by the following package: frob@2.0.0 requires rustc 1.80",
    gives: ["rust >= 1.80"],
    pattern: /rustc (?<found>\S+) is not supported by .*? requires rustc (?<wanted>[\d.]*\d)/,
    name: "rust",
    naming: something,
  },
  {
    sample: "it requires rustc 1.80 or newer, while the currently active rustc version is 1.75.0",
    gives: ["rust >= 1.80"],
    pattern: /requires rustc (?<wanted>\S+) or newer, while the currently active rustc version is (?<found>\S+)/,
    name: "rust",
    naming: something,
  },
  {
    sample: 'main.go:4:2: cannot find package "example.org/frob" in any of:',
    gives: ["golang(example.org/frob)"],
    pattern: /(?:cannot find package "|module provides package |module providing package )(?<name>\w[\w.~/-]*\w)/,
    naming: goPackage,
  },
  {
    sample: "go: go.mod requires go >= 1.99 (running go 1.24.1; GOTOOLCHAIN=local)",
    gives: ["golang >= 1.99"],
    pattern: /requires go (?<wanted>>= [\d.]+) \(running go (?<found>[\d.]+)/,
    name: "golang",
    naming: something,
  },
  {
    sample:
      "The following artifacts could not be resolved: org.example:frob:jar:2.1 (absent), org.example:knob:pom:1: Cannot",
    gives: ["mvn(org.example:frob)", "mvn(org.example:knob:pom:)"],
    pattern:
      /(?:artifacts could not be resolved:|(?:the|find|transfer) artifact|Failure to find|dependency:) (?<list>(?:[\w.-]+(?::[\w.-]+){2,4}(?: \(\w+\))?(?:, )?)+)/,
    entry: /(?:^| )(?<name>[\w.-]+(?::[\w.-]+){2})\S*/,
    naming: artifact,
  },
  {
    sample:
      "[ERROR] Plugin org.example:frob-plugin:2.6 or one of its dependencies could not be resolved: Failed to read",
    gives: ["mvn(org.example:frob-plugin)"],
    pattern:
      /Plugin (?<name>[\w.-]+:[\w.-]+)(?::\S+)? or one of its dependencies could not be resolved(?!.*(?:the|find) artifact)/,
    naming: artifact,
  },
  {
    sample: "Hello.java:3: error: package org.example.frob does not exist",
    gives: ["org.example.frob"],
    pattern: /(?:error:|\]) package (?<name>[\w.]+) does not exist/,
    naming: asSaid("Add the library that has the Java package $<names> to BuildRequires, and to the class path."),
  },
  {
    sample: "/usr/bin/build-classpath: Could not find frob Java extension for this JVM",
    gives: ["frob"],
    pattern: /Could not find (?<name>\S+) Java extension for this JVM/,
    naming: asSaid("Add the package that has the jar $<names> to BuildRequires, or correct that name."),
    alone: "clue",
  },
  {
    sample: "Error: Could not find or load main class org.example.Frob",
    gives: ["org.example.Frob"],
    pattern:
      /(?:find or load main class|(?:taskdef|typedef) class(?=.* cannot be found)|ClassNotFoundException:|NoClassDefFoundError:) (?<name>\w+(?:[./][\w$]+)+)/,
    naming: asSaid("Java finds no class $<names>. Add its library to BuildRequires, and to the class path."),
    alone: "clue",
  },
  {
    sample: "lua: hello.lua:1: module 'frob' not found:",
    gives: ["frob"],
    pattern: /(?::\d+: module '(?=\S+ not found:)|^can't find package |Failed opening required ')(?<name>[\w./:-]+)/,
    naming: asSaid(
      "Add the package that has $<names> to BuildRequires. If it is this one's own, correct the search path.",
    ),
    alone: "clue",
  },
  {
    sample: "Error: Cannot find module 'frob/lib/knob'",
    gives: ["npm(frob)"],
    pattern:
      /(?:Error(?: \[\w+\])?: Cannot find (?:module|package)|^ *Cannot find module|Module not found: Error: Can't resolve) '(?<name>[^' ]+)'/,
    naming: nodeModule,
    alone: "root",
  },
  {
    sample:
      'error hello@1.0.0: The engine "node" is incompatible with this module. Expected version ">=22". Got "20.1.0"',
    gives: ["nodejs >= 22"],
    pattern:
      /The engine "node" is incompatible with this module\. Expected version "(?<wanted>[^"]+)"\. Got "(?<found>[^"]+)"/,
    name: "nodejs",
    naming: something,
    alone: "clue",
  },
  {
    sample: "ERROR: dependencies ‘frob’, ‘knob’ are not available for package ‘hello’",
    gives: ["R(frob)", "R(knob)"],
    pattern:
      /(?:ERROR: dependenc(?:y|ies)|there is no package called|Packages? (?:required|suggested) but not available:) (?<list>(?:['‘][\w.]+['’],? ?)+)/,
    entry: quotedName,
    naming: rPackage,
    alone: "root",
  },
  {
    sample: "namespace ‘frob’ 1.0.2 is being loaded, but >= 1.1.0 is required",
    gives: ["R(frob) >= 1.1.0"],
    pattern:
      /(?:namespace|package) ['‘](?<name>[\w.]+)['’] (?<found>\S+) (?:is (?:being|already) loaded|was found), but (?<wanted>\S+ \S+) is required/,
    naming: rPackage,
    alone: "root",
  },
  {
    sample: "Setup: Encountered missing or private dependencies: frob >=2.1, knob >=1 && <2",
    gives: ["ghc-frob-devel >= 2.1", "ghc-knob-devel"],
    pattern: /Encountered missing (?:or private )?dependencies: (?<list>.+)/,
    entry: /(?:^|, )(?<name>[A-Za-z][\w-]*)(?: (?<wanted>[<>=^(][^,]*))?/,
    naming: provided((said) => `ghc-${said}-devel`, {
      nextStep: `${addIt}. If it is installed, relax the bounds in the .cabal file.`,
    }),
  },
  {
    sample: "Hello.hs:3:1: error: Could not find module ‘Data.Frob’",
    gives: ["Data.Frob"],
    pattern: /Could not find module [‘`](?<name>[\w.]+)/,
    naming: asSaid("Add the ghc package that has the module $<names> to BuildRequires, and to build-depends."),
  },
  {
    sample: "ocamlfind: Package `frob' not found",
    gives: ["frob"],
    pattern: /(?:ocamlfind: Package `|Error: Library ")(?<name>[\w.-]+)['"] not found/,
    naming: asSaid("Add the -devel package of the OCaml library $<names> to BuildRequires."),
    alone: "clue",
  },
  {
    sample: 'hello.erl:2:14: can\'t find include lib "frob/include/frob.hrl"',
    gives: ["frob/include/frob.hrl"],
    pattern: /can't find include lib "(?<name>[^"]+)"/,
    naming: asSaid("Add the Erlang application that has $<names> to BuildRequires."),
    alone: "clue",
  },
  {
    sample: 'Dependency not available: frob-.* ({git,"https://example.org/frob"})',
    gives: ["frob"],
    pattern:
      /(?:Dependency not available: |===> (?:Package not found in any repo: |Failed to fetch and copy dep: (?:\{\w+,<<")?))(?<name>\w+)/,
    naming: asSaid("Add the Erlang application $<names> to BuildRequires."),
    alone: "clue",
  },
  {
    sample: "! LaTeX Error: File `frob.sty' not found.",
    gives: ["tex(frob.sty)"],
    pattern: /LaTeX Error: File `(?<name>\S+\.(?:sty|cls|def|fd))' not found/,
    naming: provided((said) => `tex(${said})`),
    alone: "clue",
  },
  {
    sample: "Fatal Error: Cannot open module file ‘frob.mod’ for reading at (1): No such file or directory",
    gives: ["frob.mod"],
    pattern: /Can(?:not|'t) open module file ['‘](?<name>[\w.]+)/,
    naming: file,
  },
];
