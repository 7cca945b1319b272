import type { MarkerRow } from "./row.ts";

export type RpmbuildMarkerKind =
  | "rpmbuild-started"
  | "script-started"
  | "script-failed"
  | "files-started"
  | "package-written"
  | "dependencies-missing"
  | "errors-listed";

export const rpmbuildMarkers: readonly MarkerRow<RpmbuildMarkerKind>[] = [
  {
    kind: "rpmbuild-started",
    sample: "Building target platforms: x86_64",
    needle: "target platforms: ",
    pattern: /^Building target platforms: \S+$/,
  },
  {
    kind: "script-started",
    sample: "Executing(%build): /bin/sh -e /var/tmp/rpm-tmp.Ab12Cd",
    needle: "Executing(",
    pattern: /^Executing\((?<section>%?\w+)\):(?: (?:.* )?(?<script>\S+))?$/,
  },
  {
    kind: "script-failed",
    sample: "error: Bad exit status from /var/tmp/rpm-tmp.Ab12Cd (%build)",
    needle: "Bad exit status",
    pattern: /^(?: +|(?:.*\S)?error: )?Bad exit status from (?<script>\S+) \((?<section>%?\w+)\)?$/,
  },
  {
    kind: "files-started",
    sample: "Processing files: hello-1-1.fc43.x86_64",
    needle: "Processing files: ",
    pattern: /^Processing files: (?=\S*-\d)[^\s/]+$/,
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
    needle: "Wrote: /",
    pattern: /^Wrote: \/\S+\.(?<arch>\w+)\.rpm$/,
  },
  {
    kind: "dependencies-missing",
    sample: "error: Failed build dependencies:",
    needle: "Failed build dep",
    pattern: /^error: Failed build dependencies:$/,
  },
  { kind: "errors-listed", sample: "RPM build errors:", needle: "RPM build errors", pattern: /^RPM build errors:$/ },
];
