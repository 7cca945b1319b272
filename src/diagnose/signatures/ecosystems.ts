import { anyLine, indented, nearby, type Signature, streamed } from "./signature.ts";

/** The build tools that languages bring along: Cargo, Go's, Maven, Gradle, pip, npm, Cabal. */

const rustLocation = /^ *--> /;

const cargo = streamed(
  { rank: "error", kind: "compile", nextStep: "Patch the code for this version of Rust and of its crates." },
  [
    {
      sample: "error[E0425]: cannot find value `frob` in this scope\n --> src/main.rs:2:5",
      needle: "error[E",
      pattern: /^ *error\[E\d{4}\]: /,
      continues: rustLocation,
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
      nextStep: "The crate's build script failed. Usually a -devel package or a tool is missing from BuildRequires.",
    },
    {
      sample: "error: no matching package named `frob` found",
      needle: ["no matching package", "failed to select a", "error: failed to get", "failed to load source"],
      pattern: /^ *error: (?:no matching package|failed to (?:select a version|get `|load source for dependency))/,
      continues: /^searched package name/,
      kind: "dependency",
      nextStep: "Package or vendor that crate, or patch Cargo.toml to accept the version that is available.",
    },
    {
      sample: "error: rustc 1.75.0 is not supported by the following package:\n  frob@2.0.0 requires rustc 1.80",
      needle: ["is not supported by the", "requires rustc", "to parse manifest", "to parse lock"],
      pattern:
        /^error: (?:rustc \S+ is not supported by|package `.*` cannot be built because|failed to parse (?:manifest|lock file))/,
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
    },
  ],
);

const resolvers = streamed(
  { rank: "error", kind: "dependency", nextStep: "Add it to BuildRequires, or ship it with the sources." },
  [
    {
      sample: 'main.go:4:2: cannot find package "example.org/frob" in any of:',
      needle: ["cannot find package", "no required module", "cannot find module", "missing go.sum"],
      pattern: /^\S+\.go:\d+:\d+: (?:cannot find (?:package|module)|no required module|missing go\.sum)/,
    },
    {
      sample:
        'go: example.org/frob@v1.0.0: Get "https://proxy.example/frob": dial tcp: lookup proxy.example: no such host',
      needle: "dial tcp",
      pattern: /^(?:go|\S+\.go:\d+:\d+): .*dial tcp/,
      kind: "network",
    },
    {
      sample: "go: go.mod requires go >= 1.99 (running go 1.24.1; GOTOOLCHAIN=local)",
      needle: ["requires go >=", "inconsistent vendoring"],
      pattern: /^go: .*(?:requires go >=|inconsistent vendoring)/,
      nextStep: "Make go.mod agree with this chroot's Go and with the vendored modules.",
    },
    {
      sample: "[ERROR] Failed to execute goal on project hello: Could not resolve dependencies for project hello",
      needle: ["not resolve dep", "not be resolved", "Non-resolvable"],
      pattern:
        /^\[(?:ERROR|FATAL)\] .*(?:Could not resolve dependencies|could not be resolved|Non-resolvable (?:parent|import) POM)/,
      nextStep: "Add mvn(GROUP:ARTIFACT) to BuildRequires, or remove it with %pom_remove_dep or %pom_remove_plugin.",
    },
  ],
);

const lastWords = nearby(
  { rank: "clue", kind: "dependency", nextStep: "Add it to BuildRequires, or relax the version that is asked for." },
  [
    {
      sample: "ERROR: Could not find a version that satisfies the requirement frob (from versions: none)",
      pattern:
        /ERROR: (?:Could not find a version that satisfies|No matching distribution found|Package '\S+' requires a different Python)|error: Could not find suitable distribution/,
    },
    {
      sample: "ERROR Missing dependencies:\n\tfrob>=2",
      pattern: /^ERROR Missing dependencies:|Encountered missing (?:or private )?dependencies:/,
      detail: anyLine,
    },
    {
      sample: "npm error code ENOTCACHED",
      pattern: /^npm (?:ERR!|error) (?:code (?:ENOTCACHED|ETARGET|ERESOLVE|E404)|request to \S+ failed)/,
      nextStep: "Ship the node_modules that the build needs as a source.",
    },
    {
      sample: "go: cannot find main module, but found .git/config",
      pattern: /^go: (?!downloading|sighting|found|extracting|warning|added|upgraded)/,
      kind: "configure",
      nextStep: "Correct the Go module setup: go.mod, the vendor directory and GO111MODULE.",
    },
    {
      sample: "[ERROR] Failed to execute goal org.example:frob-plugin:1:run (default) on project hello: no input",
      pattern: /^\[ERROR\] Failed to execute goal /,
      kind: "compile",
      nextStep: "Correct that Maven plugin's settings, or remove it with %pom_remove_plugin.",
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
      nextStep: "Correct the task that Gradle or Ant names.",
    },
    {
      sample: "error: error in 'egg_base' option: 'src' does not exist",
      pattern:
        /^ *error in \S+ setup command: |^ *error: (?:error in '|Multiple top-level|invalid command '|package directory )|configuration error: `/,
      continues: indented,
      kind: "configure",
      nextStep: "Patch the project's metadata for this version of setuptools.",
    },
  ],
);

export const ecosystems: readonly Signature[] = [...cargo, ...resolvers, ...lastWords];
