import { unreachable } from "./environment.ts";
import { anyLine, indented, nearby, type Signature, streamed } from "./signature.ts";

// Signatures for the build tools that languages bring along: Cargo, Go, Maven, Gradle, pip, npm and Cabal.

/** rustc prints an error's location on the line after it, behind this arrow. */
const rustLocation = /^ *--> /;
const rustFile = /^ *--> ([^\s:]+)/;

const cargo = streamed({ rank: "error", kind: "compile", nextStep: null }, [
  {
    sample: "error[E0658]: use of unstable library feature 'frob'\n --> src/main.rs:2:5",
    needle: "error[E0658]",
    pattern: /^ *error\[E0658\]: /,
    continues: rustLocation,
    item: rustFile,
    itemAt: "next",
    kind: "dependency",
    nextStep:
      "This chroot's Rust is too old for $<items|the crate>, or it needs a nightly one. Use a newer Rust, or an older release.",
  },
  {
    sample: "error[E0425]: cannot find value `frob` in this scope\n --> src/main.rs:2:5",
    needle: "error[E",
    pattern: /^ *error\[E\d{4}\]: /,
    continues: rustLocation,
    item: rustFile,
    itemAt: "next",
  },
  {
    sample: "error: linking with `cc` failed: exit status: 1\n  = note: /usr/bin/ld: cannot find -lfrob",
    needle: "linking with `",
    pattern: /^ *error: linking with `\S+` failed/,
    cause: [/undefined (?:reference|symbol)|cannot find -l|unable to find library|multiple definition/],
    kind: "link",
    nextStep: "Add the library's -devel package to BuildRequires, or correct the linker's flags.",
  },
  {
    sample:
      "error: failed to run custom build command for `frob-sys v1.0.0`\n  thread 'main' panicked at build.rs:2:5:",
    needle: "custom build command",
    pattern: /^ *error: failed to run custom build command for /,
    cause: [
      /The system library `\S+` required by crate|: (?:fatal )?error: |^ *CMake Error/,
      /Could not find directory of|Unable to find libclang/,
      /panicked at /,
    ],
    reach: 300,
    subject: /custom build command for `(\S+)/,
    continues: /^ +(?!note: |stack backtrace)\S/,
    kind: "configure",
    nextStep:
      "The build script of $<subject|a crate> failed. It may lack a -devel package or a tool, or not know this architecture.",
  },
  {
    sample: "error: no matching package named `frob` found",
    needle: ["no matching package", "failed to select a", "error: failed to get", "failed to load source"],
    pattern: /^ *error: (?:no matching package|failed to (?:select a version|get `|load source for dependency))/,
    cause: [unreachable, /^ *error: /],
    mentions: /^location searched: /,
    continues:
      /^(?:searched package name|candidate versions found|versions that meet|(?:the )?package `| +\.\.\. required by)/,
    kind: "dependency",
    nextStep: "Package or vendor that crate, or patch Cargo.toml to accept the version that is available.",
  },
  {
    sample: "error: the listed checksum of `/builddir/build/BUILD/hello-1/vendor/frob/config.guess` has changed:",
    needle: "the listed checksum",
    pattern: /^error: the listed checksum of `(?<path>[^`]+)` has changed/,
    continues: /^$/,
    kind: "source",
    nextStep:
      "A patch or a macro has changed the vendored $<path>. Stop that, or take the file out of its crate's .cargo-checksum.json.",
  },
  {
    sample: "error: rustc 1.75.0 is not supported by the following package:\n  frob@2.0.0 requires rustc 1.80",
    needle: ["is not supported by the", "cannot be built because"],
    pattern: /^error: (?:rustc \S+ is not supported by the|package `.*` cannot be built because)/,
    continues: /^ +\S+ requires rustc/,
    kind: "dependency",
    nextStep: "This chroot's Rust is too old for the crate.",
  },
  {
    sample: "error: failed to parse manifest at `Cargo.toml`\nCaused by:\n  feature `edition2024` is required",
    needle: ["to parse manifest", "to parse lock"],
    pattern: /^error: failed to parse (?:manifest|lock file)/,
    detail: /^ +\S/,
    kind: "configure",
    nextStep: "Check that this chroot's Rust is new enough for the crate and its Cargo.toml.",
  },
  {
    sample: "error: expected `;`, found `}`\n --> src/main.rs:2:14",
    needle: "error: ",
    pattern: /^ *error: /,
    next: rustLocation,
    continues: rustLocation,
    item: rustFile,
    itemAt: "next",
  },
]);

const resolvers = streamed(
  { rank: "error", kind: "dependency", nextStep: "Add it to BuildRequires, or ship it with the sources." },
  [
    {
      sample: 'main.go:4:2: cannot find package "example.org/frob" in any of:',
      needle: ["cannot find package", "no required module", "cannot find module", "missing go.sum"],
      pattern: /^\S+\.go:\d+:\d+: (?:cannot find (?:package|module)|no required module|missing go\.sum)/,
      item: /package "?([\w.~/-]+)/,
    },
    {
      sample:
        'go: example.org/frob@v1.0.0: Get "https://proxy.example/frob": dial tcp: lookup proxy.example: no such host',
      needle: "dial tcp",
      pattern: /^(?:go|\S+\.go:\d+:\d+): .*dial tcp/,
      kind: "network",
    },
    {
      sample: "main.go:6:2: package slices is not in GOROOT (/usr/lib/golang/src/slices)",
      needle: " is not in ",
      pattern: /^\S+\.go:\d+:\d+: package (?<name>\S+) is not in (?:GOROOT|std)/,
      nextStep:
        "This chroot's Go has no package $<name>, and is probably too old. Use a newer Go, or an older release.",
    },
    {
      sample: "go: go.mod requires go >= 1.99 (running go 1.24.1; GOTOOLCHAIN=local)",
      needle: "requires go >=",
      pattern: /^go: .*requires go >=/,
      nextStep: "This chroot's Go is too old. Use a newer one, or lower the version in go.mod.",
    },
    {
      sample: "go: inconsistent vendoring in /builddir/build/BUILD/hello-1:",
      needle: "inconsistent vendoring",
      pattern: /^go: inconsistent vendoring/,
      nextStep: "The vendored modules are not those of this go.mod. Make their archive anew, with go mod vendor.",
    },
    {
      sample: "main.go:2:8: module lookup disabled by GOPROXY=off",
      needle: "GOPROXY=off",
      pattern: /^(?:go|\S+\.go:\d+:\d+): .*module lookup disabled by GOPROXY=off/,
      subject: /^go: downloading (\S+)/,
      nextStep:
        "Go may not download $<subject|a module>. Ship the modules as a source, made with go mod vendor, or add its package to BuildRequires.",
    },
    {
      sample: "[ERROR] Failed to execute goal on project hello: Could not resolve dependencies for project hello",
      needle: ["not resolve dep", "not be resolved", "Non-resolvable", "No plugin found"],
      pattern:
        /^\[(?:ERROR|FATAL)\] .*(?:Could not resolve dependencies|could not be resolved|Non-resolvable (?:parent|import) POM|No plugin found for prefix)/,
      continues: /^\[ERROR\] \s*(?:dependency: |Cannot access|Could not find artifact)/,
      nextStep: "Add the artifact to BuildRequires, or remove it with %pom_remove_dep or %pom_remove_plugin.",
    },
  ],
);

const clues = nearby(
  { rank: "clue", kind: "dependency", nextStep: "Add it to BuildRequires, or relax the version that is asked for." },
  [
    {
      sample: "ERROR Missing dependencies:\n\tfrob>=2",
      pattern: /^ERROR (?:Missing|Unmet) dependencies\b/,
      continues: /^\t/,
    },
    {
      sample: "Setup: Encountered missing or private dependencies:\nfrob >=2.1, knob",
      pattern: /Encountered missing (?:or private )?dependencies:/,
      continues: /^ *[A-Za-z][\w-]*(?:,|$| [<>=^(-])/,
    },
    {
      sample: "Sorry, but hello requires Python of one of these versions: 3.6-3.10. You have version 3.11.1",
      pattern:
        /\b(?:requires|supports only|only supports|does not support) (?:Python|Ruby|Perl|Node(?:\.js)?|PHP|Java|GCC)\b|\b[Uu]nsupported (?:Python|Ruby|Perl|Node(?:\.js)?|PHP|Java|GCC|compiler) version|compiled (?:by a more recent|for a later) version/,
      unless: /warning|requires Ruby version|Python [<>=\d]/i,
      nextStep:
        "It is not made for the version that this chroot has. Update or rebuild it, or use a version that fits.",
    },
    {
      sample: "error: package `hello v1.0.0` does not have the feature `frob`",
      pattern:
        /^error: (?:.*(?:does not (?:have|contain) (?:the|this|these) feature|selected packages contains these features|--(?:locked|frozen) was (?:passed|specified))|could not find `Cargo\.toml`|no \w+ target named)/,
      kind: "configure",
      nextStep: "Correct the options that Cargo is given, or its directory, Cargo.toml or Cargo.lock.",
    },
    {
      sample: "LookupError: setuptools-scm was unable to detect version for /builddir/build/BUILD/hello-1.",
      pattern: /setuptools-scm was unable to detect version/,
      kind: "configure",
      nextStep: "The sources have no git history. Export SETUPTOOLS_SCM_PRETEND_VERSION=%{version}, or use the sdist.",
    },
    {
      sample: "The JAVA_HOME environment variable is not defined correctly,",
      pattern: /JAVA_HOME (?:environment variable )?is not (?:defined correctly|set and)/,
      nextStep: "Add a JDK to BuildRequires, or correct JAVA_HOME.",
    },
    {
      sample: "npm error code ENOTCACHED",
      pattern: /^npm (?:ERR!|error) (?:code (?:ENOTCACHED|ETARGET|ERESOLVE|E404)|request to \S+ failed)/,
      nextStep: "Ship the node_modules that the build needs as a source.",
    },
    {
      sample: "go: cannot find main module, but found .git/config",
      pattern:
        /^go: (?!downloading|finding|found|extracting|warning|added|upgraded)|^error obtaining VCS status|: build constraints exclude all Go files/,
      kind: "configure",
      nextStep: "Correct how Go is run: its flags and build tags, go.mod, the vendor directory or GO111MODULE.",
    },
    {
      // These Maven plugins check or publish a project, and build no part of it.
      sample:
        "[ERROR] Failed to execute goal org.apache.maven.plugins:maven-enforcer-plugin:3.0.0:enforce (default) on project hello",
      pattern:
        /^\[ERROR\] Failed to execute goal [\w.-]+:(?<plugin>[\w-]*(?:enforcer|checkstyle|rat|gpg|sniffer|spotless|jacoco|spotbugs|pmd|site|license)-(?:maven-)?plugin)/,
      kind: "compile",
      nextStep: "A package needs nothing that this plugin does. Add to %prep: %pom_remove_plugin -r :$<plugin>",
    },
    {
      sample: "[ERROR] Failed to execute goal org.example:frob-plugin:1:run (default) on project hello: no input",
      pattern: /^\[ERROR\] Failed to execute goal /,
      kind: "compile",
      nextStep: null,
    },
    {
      sample: "Error in processing pom.xml\nPlugin 'frob' not found.",
      pattern: /^Error in processing \S+$/,
      detail: anyLine,
      kind: "packaging",
      nextStep: "Correct or drop that %pom_ macro: the POM of this version does not have what it edits.",
    },
    {
      sample: 'ERROR:  While executing gem ... (Gem::InvalidSpecificationException)\n    ["NEWS"] are not files',
      pattern: /^ERROR: +While executing gem /,
      cause: [/^ +\S/],
      kind: "packaging",
      nextStep: "Correct the gemspec, or the arguments that the spec gives to gem.",
    },
    {
      sample: "* What went wrong:\nExecution failed for task ':jar'.",
      pattern: /^\* What went wrong:$|^BUILD FAILED$/,
      cause: [/^(?!\* What went wrong|BUILD FAILED)\S/],
      continues: /^> /,
      kind: "compile",
      nextStep: null,
    },
    {
      sample: "error: error in 'egg_base' option: 'src' does not exist",
      pattern:
        /^ *error in \S+ setup command: |^ *error: (?:error in '|Multiple top-level|invalid command '|package directory )|configuration error: `/,
      continues: indented,
      kind: "configure",
      nextStep: null,
    },
  ],
);

export const ecosystems: readonly Signature[] = [...cargo, ...resolvers, ...clues];
