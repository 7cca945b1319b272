/** The lines by which Copr's driver, mock and rpmbuild tell where a build is. */

export type DriverMarkerKind =
  | "connected"
  | "task-started"
  | "task-url"
  | "task-field"
  | "command-started"
  | "command-replayed"
  | "stream-started"
  | "timed-out"
  | "driver-crashed"
  | "task-failed"
  | "task-succeeded";

export type MockMarkerKind =
  | "mock-started"
  | "step-started"
  | "step-finished"
  | "dependencies-wanted"
  | "dnf-retried"
  | "dnf-completed"
  | "child-started"
  | "child-exited"
  | "mock-raised"
  | "mock-failed"
  | "failed-command";

export type RpmbuildMarkerKind =
  | "rpmbuild-started"
  | "script-started"
  | "script-failed"
  | "files-started"
  | "package-written"
  | "dependencies-missing"
  | "errors-listed";

interface Row<Speaker, Kind> {
  readonly speaker: Speaker;
  readonly kind: Kind;
  readonly sample: string;
  /** A literal part of every matching line. Only lines that hold one are tried against the pattern. */
  readonly needle: string | readonly string[];
  readonly pattern: RegExp;
  /** Other programs print this too, so it does not prove that a file is a builder log. */
  readonly isCommon?: true;
}

export type Marker =
  Row<"driver", DriverMarkerKind> | Row<"mock", MockMarkerKind> | Row<"rpmbuild", RpmbuildMarkerKind>;

/** The named groups of a marker's pattern. */
export type Fields = Readonly<Partial<Record<string, string>>>;

function spokenBy<Speaker extends string, Kind extends string>(
  speaker: Speaker,
  rows: readonly Omit<Row<Speaker, Kind>, "speaker">[],
): Row<Speaker, Kind>[] {
  return rows.map((row) => ({ ...row, speaker }));
}

const driver = spokenBy<"driver", DriverMarkerKind>("driver", [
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
    needle: ["d_id': ", "oot': ", "_net': ", "name': ", "sion': ", "wner': ", "eout': "],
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
    pattern: /^(?:[\w.]*commandTimeoutExpired: |ERROR: |EXCEPTION: (?:\[\w+\(['"])?)Timeout\(\d+\) expired for command/,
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
    needle: "RPMResults finished",
    pattern: /^S?RPMResults finished$/,
  },
]);

const mock = spokenBy<"mock", MockMarkerKind>("mock", [
  {
    kind: "mock-started",
    sample: "Mock Version: 6.5",
    needle: "Mock Version: ",
    pattern: /^Mock Version: \d[\w.]*$/,
  },
  {
    kind: "mock-started",
    sample: "INFO: mock.py version 6.5 starting (python version = 3.13.7)...",
    needle: "mock.py version",
    pattern: /^INFO: (?<console>mock\.py) version \d\S* starting/,
  },
  {
    kind: "step-started",
    sample: "Start: build setup for hello-1-1.src.rpm",
    needle: ["Start: ", "Start(bootstrap)"],
    pattern:
      /^Start(?:\(bootstrap\))?: (?<step>init plugins|chroot init|installing (?:minimal buildroot|\w+ tooling).*|buildsrpm|rpmbuild \S+|build (?:phase|setup) for \S+)$/,
  },
  {
    kind: "step-finished",
    sample: "Finish: rpmbuild hello-1-1.src.rpm",
    needle: "Finish: ",
    pattern: /^Finish: (?<step>rpmbuild \S+|build (?:phase|setup) for \S+)$/,
  },
  {
    kind: "dependencies-wanted",
    sample: "INFO: Going to install missing dynamic buildrequires",
    needle: "Going to install",
    pattern: /^(?:INFO: )?Going to install missing (?:dynamic )?buildrequires/,
  },
  {
    kind: "dnf-retried",
    sample: "WARNING: DNF5 command failed, retrying, attempt #2, sleeping 10s",
    needle: "failed, retrying",
    pattern: /^(?:WARNING: )?\w+ command failed, retrying, attempt #\d/,
  },
  { kind: "dnf-completed", sample: "Complete!", needle: "Complete!", pattern: /^Complete!$/, isCommon: true },
  {
    kind: "child-started",
    sample: "Executing command: ['bash', '--login', '-c', '/usr/bin/rpmbuild -bb hello.spec'] with env {}",
    needle: "Executing command: ",
    pattern: /^Executing command: (?<command>\['.*?|.*?(?= with env \{))(?: with env \{|$)/,
  },
  {
    kind: "child-exited",
    sample: "Child return code was: 1",
    needle: "Child return",
    pattern: /^Child return ?code was: (?<code>-?\d{1,3})$/,
  },
  {
    kind: "mock-raised",
    sample: "EXCEPTION: [Error('Command failed: ')]",
    needle: "EXCEPTION: ",
    pattern: /^EXCEPTION: (?:\[Error\(|Command failed)/,
  },
  {
    kind: "mock-failed",
    sample: "ERROR: Exception(hello-1-1.src.rpm) Config(fedora-43-x86_64) 0 minutes 4 seconds",
    needle: "ERROR: Exception(",
    pattern: /^ERROR: Exception\([^)]*\) Config\(/,
  },
  {
    kind: "failed-command",
    sample: " # /usr/bin/dnf5 builddep --installroot /var/lib/mock/fedora-43-x86_64/root/ hello-1-1.src.rpm",
    needle: [" # /usr/", " # bash "],
    pattern: /^ # (?<command>.*(?:--installroot|rpmbuild -bs).*)/,
    isCommon: true,
  },
]);

const rpmbuild = spokenBy<"rpmbuild", RpmbuildMarkerKind>("rpmbuild", [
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
]);

export const markers: readonly Marker[] = [...driver, ...mock, ...rpmbuild];
