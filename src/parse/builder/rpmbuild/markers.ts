import type { MarkerRow } from "../marker.ts";

export type RpmbuildMarkerKind =
  | "rpmbuild-started"
  | "script-started"
  | "script-translated"
  | "script-failed"
  | "files-started"
  | "package-written"
  | "spec-rejected"
  | "dependencies-missing"
  | "dependency-named"
  | "errors-listed";

export const rpmbuildMarkers: readonly MarkerRow<RpmbuildMarkerKind>[] = [
  {
    kind: "rpmbuild-started",
    sample: "Building target platforms: x86_64",
    needle: "target platforms: ",
    pattern: /^Building target platforms: (?<target>\S+)$/,
  },
  {
    kind: "rpmbuild-started",
    sample: "Installing hello-1-1.src.rpm",
    needle: ".src.rpm",
    pattern: /^Installing (?<path>\S+\.src\.rpm)$/,
    isCommon: true,
  },
  // rpm 6.1 writes `mkbuilddir` without its `%`, and `rmbuild` never had one.
  {
    kind: "script-started",
    sample: "Executing(%build): /bin/sh -e /var/tmp/rpm-tmp.Ab12Cd",
    needle: "Executing(",
    pattern: /^Executing\(%?(?<section>[\w-]+)\):(?: (?:.* )?(?<file>\S+))?$/,
  },
  {
    kind: "script-translated",
    sample: "Ausführung(%prep): /bin/sh -e /var/tmp/rpm-tmp.Ab12Cd",
    needle: "sh -e /",
    pattern: /^(?!.*Executing\()[^\s+][^/]{0,60}[:：] ?(?:\/usr)?\/bin\/\w*sh -e \/\S*rpm-tmp\.\w+$/,
  },
  {
    kind: "script-failed",
    sample: "error: Bad exit status from /var/tmp/rpm-tmp.Ab12Cd (%build)",
    needle: "Bad exit status",
    pattern: /^(?: +|(?:.*\S)?error: )?Bad exit status from (?<file>\S+) \(%?(?<section>[\w-]+)\)$/,
  },
  {
    kind: "files-started",
    sample: "Processing files: hello-1-1.fc43.x86_64",
    needle: "Processing files: ",
    pattern: /^Processing files: (?=\S*-\d)(?<package>[^\s/]+)$/,
  },
  {
    kind: "files-started",
    sample: "Checking for unpackaged file(s): /usr/lib/rpm/check-files /builddir/build/BUILDROOT",
    needle: "for unpackaged",
    pattern: /^Checking for unpackaged file\(s\): \//,
  },
  {
    kind: "package-written",
    sample: "Wrote: /builddir/build/RPMS/hello-1-1.fc43.x86_64.rpm",
    needle: ["Wrote: /", "Wrote: ./"],
    pattern: /^Wrote: (?<path>\.?\/.*\.(?<arch>\w+)\.rpm)$/,
  },
  // This is often rpmbuild's only line. Other programs say `error: line 3:` too, so the pattern lists rpm's own words.
  {
    kind: "spec-rejected",
    sample: "error: line 3: Unknown tag: Sumary: Hello",
    needle: "error: ",
    pattern:
      /^error: (?:\S+: )?line \d+: (?:Unknown tag|Empty tag|Malformed tag|Illegal (?:char|sequence)|[Uu]nclosed (?:%|macro)|Name required|Unknown buildsystem|failed to load macro|(?:internal|unsupported internal) script|script program must|(?:missing|file) trigger cond|triggers must|Macro %|Version required|Versioned file name|Dependency tokens|Tag takes single|Duplicate \w+ entries|Bad (?:%|arg to %|\w+: qualifiers|option|source|BuildArch|package spec|no\w+ number)|[Ss]econd (?:%|description|prep|build|install|check)|Too many names|Only noarch|Epoch field|Invalid version|Prefixes must|Docdir must|%|Macro expanded|Error parsing %)/,
  },
  {
    kind: "spec-rejected",
    sample: "error: License field must be present in package: (main package)",
    needle: "error: ",
    pattern:
      /^error: (?:\w+ field must be present in package|Package (?:has no %description|already exists)|Architecture is (?:not included|excluded): |No compatible architectures found|No (?:patch|source) number \d|%patchN is obsolete|Patch number not specified|Bad %setup option|Too many levels of recursion in macro|Macro %\S+ has |failed to stat \S+\.spec: |Unable to open \S+\.spec: |\S+\.spec:(?: line )?\d+: |(?:source|patch) \d+ defined multiple times|lua script failed|invalid syntax in lua script|Unable to open \S+: No such file|Bad package specification: |line \d+ doesn't belong to any section)/,
  },
  {
    kind: "spec-rejected",
    sample: "error: Bad file: /builddir/build/SOURCES/fix.patch: No such file or directory",
    needle: "error: ",
    pattern: /^error: (?<source>Bad (?:file|source): \/|File \S+\/SOURCES\/\S+: No such file)/,
  },
  // A spec can word an error freely with `%{error:…}`, but below it rpm names the macro that it could not expand.
  { kind: "spec-rejected", sample: "  0<  (%error)", needle: "0<  (%", pattern: /^ +0< +\(%\S*\)$/ },
  {
    kind: "dependencies-missing",
    sample: "error: Failed build dependencies:",
    needle: "Failed build dep",
    pattern: /^error: Failed build dependencies:$/,
  },
  {
    kind: "dependency-named",
    sample: "\tfrob-devel >= 2 is needed by hello-1-1.x86_64",
    needle: "is needed by",
    pattern: /^\t.* is needed by (?<package>\S+)$/,
    isCommon: true,
  },
  { kind: "errors-listed", sample: "RPM build errors:", needle: "RPM build errors", pattern: /^RPM build errors:$/ },
];
