import type { MarkerRow } from "../marker.ts";

export type DriverMarkerKind =
  | "connected"
  | "task-started"
  | "task-url"
  | "task-field"
  | "command-started"
  | "command-replayed"
  | "stream-started"
  | "custom-script-started"
  | "custom-script-ended"
  | "timed-out"
  | "driver-crashed"
  | "task-failed"
  | "task-succeeded";

export const driverMarkers: readonly MarkerRow<DriverMarkerKind>[] = [
  {
    kind: "connected",
    sample: "Warning: Permanently added '192.0.2.7' (ED25519) to the list of known hosts.",
    needle: "Permanently added",
    pattern: /^Warning: Permanently added '[\da-f.:]+' \(\w+\) to the list of known hosts/,
  },
  {
    kind: "task-started",
    sample: "You can reproduce this build on your computer by running:",
    needle: "You can reproduce",
    pattern: /^You can reproduce this build on your computer by running:$/,
  },
  {
    kind: "task-url",
    sample: "  /usr/bin/copr-rpmbuild --task-url https://copr.example/backend/get-build-task/42-fedora-43-x86_64",
    needle: "build-task/",
    pattern:
      /^ *\S*copr-rpmbuild .*?--task-url (?<instance>https?:\/\/\S+?)\/backend\/get-(?:srpm-)?build-task\/(?<id>\d{1,15})(?:-(?<chroot>\S+))?/,
  },
  {
    kind: "task-field",
    sample: " 'package_name': 'hello',",
    needle: ["d_id': ", "oot': ", "_net': ", "name': ", "sion': ", "wner': ", "eout': ", "e_type': "],
    pattern: /^[{ ]?'(?<key>\w+)': (?:'(?<text>[^']{0,200})'|(?<literal>\w{1,15}))[,}]$/,
    isCommon: true,
  },
  {
    kind: "command-started",
    sample: "Running: git checkout main --",
    needle: "Running: ",
    pattern: /^Running: (?!unbuffer )(?<command>\S.*)/,
    isCommon: true,
  },
  {
    kind: "command-replayed",
    sample: "cmd: ['git', 'checkout', 'main', '--']",
    needle: "cmd: ['",
    pattern: /^cmd: \['/,
    isCommon: true,
  },
  {
    kind: "stream-started",
    sample: "Running (timeout=18000): unbuffer mock --spec hello.spec",
    needle: ["Running (timeout=", "Running: unbuffer"],
    pattern: /^Running(?: \(timeout=(?:(?<seconds>\d{1,9})|None)\)|(?=: unbuffer )): (?<command>.*)/,
  },
  // Mock prints these two around a source task's custom script. The second can be glued to the script's last line.
  {
    kind: "custom-script-started",
    sample: "Start: chroot ['set -xe ; cd /workdir ; /script']",
    needle: "Start: ",
    pattern: /^Start: (?:shell$|chroot \[)/,
    isCommon: true,
  },
  {
    kind: "custom-script-ended",
    sample: "Finish: chroot ['set -xe ; cd /workdir ; /script']",
    needle: "Finish: ",
    pattern: /Finish: (?:shell$|chroot \[)/,
    isCommon: true,
  },
  {
    kind: "timed-out",
    sample: " !! Copr timeout => sending INT",
    needle: "Copr timeout",
    pattern: /!! Copr timeout => sending [A-Z]+$/,
  },
  {
    kind: "timed-out",
    sample: "mockbuild.exception.commandTimeoutExpired: Timeout(86400) expired for command:",
    needle: "Timeout(",
    pattern:
      /^(?:[\w.]*commandTimeoutExpired: |ERROR: |EXCEPTION: (?:\[\w+\(['"])?)(?<mock>Timeout)\(\d+\) expired for command/,
  },
  {
    kind: "driver-crashed",
    sample: '  File "/usr/bin/copr-rpmbuild", line 12, in <module>',
    needle: 'rpmbuild", line',
    pattern: /^ +File "\/usr\/bin\/copr-rpmbuild", line \d/,
  },
  {
    kind: "task-failed",
    sample: "Copr build error: Build failed",
    needle: "Copr build error",
    pattern: /^Copr build error:(?: |$)/,
  },
  {
    kind: "task-failed",
    sample: "Network error: Connection refused",
    needle: "Network error",
    pattern: /^(?<network>Network error): /,
    isCommon: true,
  },
  {
    kind: "task-succeeded",
    sample: "RPMResults finished",
    needle: "Results finished",
    pattern: /^S?RPMResults finished$/,
  },
];
