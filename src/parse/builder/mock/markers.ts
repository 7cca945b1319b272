import type { MarkerRow } from "../marker.ts";

export type MockMarkerKind =
  | "mock-started"
  | "build-started"
  | "build-done"
  | "chain-went-on"
  | "chain-skipped"
  | "run-finished"
  | "use-shown"
  | "results-installing"
  | "mock-refused"
  | "step-started"
  | "step-finished"
  | "dependencies-wanted"
  | "dnf-retried"
  | "dnf-completed"
  | "child-announced"
  | "child-started"
  | "child-exited"
  | "mock-raised"
  | "mock-interrupted"
  | "mock-failed"
  | "failure-quoted"
  | "failed-command";

export const mockMarkers: readonly MarkerRow<MockMarkerKind>[] = [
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
    kind: "build-started",
    sample: "INFO: Start(hello-1-1.src.rpm)  Config(fedora-43-x86_64)",
    needle: "INFO: Start(",
    pattern: /^INFO: Start\((?<path>[^)]+)\) +Config\((?<config>[^)]{1,200})\)$/,
  },
  {
    kind: "build-done",
    sample: "INFO: Done(hello-1-1.src.rpm) Config(fedora-43-x86_64) 0 minutes 55 seconds",
    needle: "INFO: Done(",
    pattern: /^INFO: Done\((?<path>[^)]+)\) Config\((?<config>[^)]{1,200})\) \d+ minutes/,
  },
  { kind: "run-finished", sample: "Finish: run", needle: "Finish: ", pattern: /^Finish: run$/, isCommon: true },
  {
    kind: "run-finished",
    sample: "INFO: Results out to: /var/tmp/mock-chain-me-4242/results/fedora-43-x86_64",
    needle: "Results out to",
    pattern: /^INFO: Results out to: \S/,
    isCommon: true,
  },
  {
    kind: "chain-went-on",
    sample: "INFO: Start chain build: hello-1-1.src.rpm",
    needle: "Start chain build",
    pattern: /^INFO: Start chain build: (?<path>\S+)$/,
  },
  {
    kind: "chain-skipped",
    sample: "INFO: Skipping already built pkg hello-1-1.src.rpm",
    needle: "already built pkg",
    pattern: /^INFO: Skipping already built pkg /,
    isCommon: true,
  },
  {
    kind: "use-shown",
    sample: "Running in chroot: ['uname -r']",
    needle: ["Running in chroot", "installing package(s)", "removing package(s)", "doshell: command"],
    pattern: /^(?:Running in chroot|(?:installing|removing) package\(s\)|doshell: command): /,
    isCommon: true,
  },
  {
    kind: "results-installing",
    sample: "INFO: Installing built packages",
    needle: "Installing built pack",
    pattern: /^(?:INFO: )?Installing built packages$/,
    isCommon: true,
  },
  {
    kind: "mock-refused",
    sample: "ERROR: Cannot find/open srpm: hello.src.rpm. Error: [Errno 2] No such file or directory",
    needle: [
      "find/open srpm",
      "find required config",
      "find included config",
      "root is locked",
      "Input specfile",
      "No package specified",
    ],
    pattern:
      /^ERROR: (?:Cannot find\/open srpm: |Could not find (?:required|included) config file: |Build root is locked|Input specfile does not exist: |No package specified to )/,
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
  // Only this line says where the buildroot is, unless systemd-nspawn runs the command.
  {
    kind: "child-announced",
    sample:
      "ENTER ['do'](['bash', '-c', '/usr/bin/rpmbuild -bs hello.spec'], chrootPath='/var/lib/mock/epel-9-s390x/root')",
    needle: "ENTER ['",
    pattern: /^ENTER \['\w+'\]\((?<command>\[.*)/,
  },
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
    kind: "mock-interrupted",
    sample: "EXCEPTION: [KeyboardInterrupt()]",
    needle: "EXCEPTION: ",
    pattern: /^EXCEPTION: \[KeyboardInterrupt\(/,
  },
  {
    kind: "mock-interrupted",
    sample: "ERROR: Exiting on user interrupt, <CTRL>-C",
    needle: "on user interrupt",
    pattern: /ERROR: (?<console>Exiting) on user interrupt, <CTRL>-C$/,
  },
  {
    kind: "mock-failed",
    sample: "ERROR: Exception(hello-1-1.src.rpm) Config(fedora-43-x86_64) 0 minutes 4 seconds",
    needle: "ERROR: Exception(",
    pattern: /^ERROR: Exception\((?<path>[^)]*)\) Config\((?:(?<config>[^)]{1,200})\))?/,
  },
  // Mock prints this after `ERROR: Exception(…)`, so it matters only in a tail that starts between the two.
  {
    kind: "failure-quoted",
    sample: "ERROR: Command failed:",
    needle: "ERROR: Command failed",
    pattern: /^ERROR: Command failed:$/,
  },
  {
    kind: "failed-command",
    sample: " # /usr/bin/dnf5 builddep --installroot /var/lib/mock/fedora-43-x86_64/root/ hello-1-1.src.rpm",
    needle: [" # /usr/", " # bash "],
    pattern: /^ # (?<command>.*(?:--installroot|rpmbuild -bs).*)/,
    isCommon: true,
  },
];
