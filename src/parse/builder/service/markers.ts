import type { MarkerRow } from "../marker.ts";

export type ServiceMarkerKind =
  | "service-started"
  | "machine-entered"
  | "recipe-started"
  | "machine-left"
  | "service-succeeded"
  | "service-failed"
  | "service-timed-out"
  | "service-gave-up"
  | "job-failed";

/** Matches the Open Build Service's first or last line, which both name the worker and the spec. */
const announcement = (verb: string): RegExp =>
  new RegExp(
    `^(?<worker>\\S{1,200}) ${verb} "build (?:[^\\s"]*:)?(?<recipe>[^\\s":]{1,200}\\.(?:spec|src\\.rpm))" at `,
  );

export const serviceMarkers: readonly MarkerRow<ServiceMarkerKind>[] = [
  {
    kind: "service-started",
    sample: 'lamb07 started "build _service:tar_scm:hello.spec" at Mon Jun  8 10:48:47 UTC 2026.',
    needle: 'ed "build ',
    pattern: announcement("started"),
  },
  {
    kind: "machine-entered",
    sample: "2nd stage started in virtual machine",
    needle: "2nd stage started",
    pattern: /^2nd stage started in virtual machine$/,
    isCommon: true,
  },
  {
    kind: "recipe-started",
    sample: "----- building hello.spec (user abuild)",
    needle: "----- building ",
    pattern: /^----- building \S+ \(user \S+\)$/,
    isCommon: true,
  },
  // The service's virtual machine boots or shuts down, and prints errors of its own.
  {
    kind: "machine-left",
    sample: "### VM INTERACTION START ###",
    needle: "VM INTERACTION START",
    pattern: /^### VM INTERACTION START ###$/,
    isCommon: true,
  },
  {
    kind: "service-succeeded",
    sample: 'lamb07 finished "build hello.spec" at Mon Jun  8 10:58:02 UTC 2026.',
    needle: 'ed "build ',
    pattern: announcement("finished"),
  },
  {
    kind: "service-failed",
    sample: 'lamb07 failed "build hello.spec" at Mon Jun  8 10:58:02 UTC 2026.',
    needle: 'ed "build ',
    pattern: announcement("failed"),
  },
  {
    kind: "service-timed-out",
    sample: "Job seems to be stuck here, killed. (after 5400 seconds of inactivity)",
    needle: "Job seems",
    pattern: /^Job seems to be stuck here, killed\./,
    isCommon: true,
  },
  {
    kind: "service-gave-up",
    sample: "No buildstatus set, either the base system is broken (kernel/initrd/udev/glibc/bash/perl)",
    needle: ["No buildstatus", "Logfile got"],
    pattern: /^(?:No buildstatus set, either the base system is broken|Logfile got too big, killed job\.$)/,
    isCommon: true,
  },
  // Koji
  {
    kind: "job-failed",
    sample: "BuildError: error building package (arch s390x), mock was killed by signal 9",
    needle: ["mock exited with", "mock was killed"],
    pattern: /\bBuild(?:root)?Error: .{1,200}, mock (?:exited with status|was killed by signal) \d/,
    isCommon: true,
  },
  // GitHub Actions and Azure Pipelines
  {
    kind: "job-failed",
    sample: "Process completed with exit code 137.",
    needle: ["Process completed", "Bash exited with", "has exceeded the maximum", "ran longer than the"],
    pattern:
      /^(?:Error: )?(?:Process completed with exit code [1-9]|Bash exited with code '[1-9]|The job .{0,200}(?:has exceeded the maximum execution|ran longer than the maximum) time)/,
    isCommon: true,
  },
  // GitLab
  {
    kind: "job-failed",
    sample: "ERROR: Job failed: execution took longer than 1h0m0s seconds",
    needle: "ERROR: Job failed",
    pattern: /^ERROR: Job failed(?::| \()/,
    isCommon: true,
  },
  // Jenkins
  {
    kind: "job-failed",
    sample: "Finished: FAILURE",
    needle: "Finished: FAILURE",
    pattern: /^Finished: FAILURE$/,
    isCommon: true,
  },
  // Travis
  {
    kind: "job-failed",
    sample: "The job exceeded the maximum time limit for jobs, and has been terminated.",
    needle: ["The job exceeded", "Your build exited", "No output has been"],
    pattern:
      /^(?:The job exceeded the maximum (?:time limit|log length)|Done\. Your build exited with [1-9]|No output has been received in the last \d)/,
    isCommon: true,
  },
  // docker build
  {
    kind: "job-failed",
    sample: '#9 ERROR: process "/bin/sh -c rpmbuild -bb hello.spec" did not complete successfully: exit code: 137',
    needle: 'ERROR: process "',
    pattern: /^#\d+ ERROR: process ".*" did not complete successfully/,
    isCommon: true,
  },
];
