/** Who builds what and when, in the made-up rebuild. Times count from the start of the demo, by that Copr's clock. */

export const rebuildMs = 30 * 60_000;

/** How a job turns out. Each scenario has its builder log in `fixtures/demo/project`. */
export type Scenario =
  | "succeeded"
  | "missing-library"
  | "stricter-warning"
  | "old-cmake"
  | "missing-in-epel"
  | "byte-order"
  | "stale-patch"
  | "unpackaged-file"
  | "undefined-symbol";

export interface Job {
  readonly buildId: number;
  readonly package: string;
  readonly version: string;
  readonly chroot: string;
  readonly scenario: Scenario;
  /** The job ran before the rebuild, with the buildroot of its time. */
  readonly isEarlier?: boolean;
  readonly startMs: number;
  readonly endMs: number;
}

export interface PlannedBuild {
  readonly id: number;
  readonly package: string;
  readonly version: string;
  readonly jobs: readonly Job[];
}

const chroots = [
  "fedora-rawhide-x86_64",
  "fedora-rawhide-aarch64",
  "fedora-rawhide-s390x",
  "fedora-43-x86_64",
  "fedora-43-aarch64",
  "epel-10-x86_64",
];

const stems = "amber brook cinder dune ember fjord grove heron inlet juniper kelp lichen marsh nettle osprey".split(
  " ",
);
const forms = "lib% %-tools %d %view %-server gstreamer1-plugin-% %fs %-qt6 %ctl python-%-bindings".split(" ");
const names = forms.flatMap((form) => stems.map((stem) => form.replace("%", stem)));

/** The places in the queue that fail, and in which chroots. Most are done when the demo starts. */
const failures: readonly { scenario: Scenario; where: RegExp; places: readonly number[] }[] = [
  { scenario: "stricter-warning", where: /rawhide/, places: [12, 69, 108, 136, 143] },
  // These packages wait for libdune, which has place 69.
  { scenario: "missing-library", where: /rawhide/, places: [45, 129, 139] },
  { scenario: "old-cmake", where: /rawhide/, places: [88, 138] },
  { scenario: "missing-in-epel", where: /epel/, places: [30, 133, 146] },
  { scenario: "byte-order", where: /s390x/, places: [59] },
  { scenario: "stale-patch", where: /epel/, places: [130] },
  { scenario: "unpackaged-file", where: /43-x86_64/, places: [137] },
  { scenario: "undefined-symbol", where: /43-aarch64/, places: [141] },
];

const firstId = 9000100;
const firstToEnd = 135;
const spacingMs = 100_000;
const shortestMs = 16 * 60_000;

/**
 * The rebuild's builds, oldest first. Each stride is coprime to its modulus, which mixes names and durations without
 * randomness.
 */
export const builds: readonly PlannedBuild[] = names.map((_, place) => {
  const build = {
    id: firstId + place,
    package: names[(place * 37) % names.length] ?? "",
    version: `${1 + (place % 4)}.${(place * 7) % 13}.${place % 3}`,
  };
  const jobs = chroots.map((chroot, column): Job => {
    const failure = failures.find(({ where, places }) => places.includes(place) && where.test(chroot));
    const endMs = (place - firstToEnd) * spacingMs + ((place + column * 5) % 7) * 50_000;
    const durationMs = shortestMs + ((place * 3 + column) % 5) * 45_000;
    const scenario = failure?.scenario ?? "succeeded";
    return { ...build, buildId: build.id, chroot, scenario, startMs: endMs - durationMs, endMs };
  });
  return { ...build, jobs };
});

const earlierIdOffset = 1000;
const earlierMs = 14 * 24 * 3600_000;

/** Each package was built two weeks before. EPEL lacked the same dependencies then, and all else went well. */
const earlierBuilds: readonly PlannedBuild[] = builds.map((build) => {
  const id = build.id - earlierIdOffset;
  const jobs = build.jobs.map(
    (job): Job => ({
      ...job,
      buildId: id,
      isEarlier: true,
      scenario: job.scenario === "missing-in-epel" ? job.scenario : "succeeded",
      startMs: job.startMs - earlierMs - 30_000,
      endMs: job.endMs - earlierMs,
    }),
  );
  return { ...build, id, jobs };
});

/** The earlier builds and those of the rebuild, oldest first. */
export const allBuilds: readonly PlannedBuild[] = [...earlierBuilds, ...builds];

/** The upgrades that have reached the buildroots since the earlier builds, from the versions in the recorded logs. */
export const upgrades: readonly { where: RegExp; from: string; to: string }[] = [
  { where: /rawhide/, from: "15.2.1-2", to: "16.0.1-1" }, // gcc, cpp and libgcc
  { where: /rawhide/, from: "3.31.6-4", to: "4.1.2-1" }, // cmake
  { where: /rawhide/, from: "2.45-1", to: "2.45.50-3" }, // binutils
  { where: /fedora/, from: "2.42-4", to: "2.42-6" }, // glibc
  { where: /./, from: "3.5.1-3", to: "3.5.4-1" }, // openssl
];

export function stateOfJob({ startMs, endMs, scenario }: Job, atMs: number): string {
  if (atMs < endMs) return atMs < startMs ? "pending" : "running";
  return scenario === "succeeded" ? scenario : "failed";
}

export function stateOfBuild({ jobs }: PlannedBuild, atMs: number): string {
  const states = jobs.map((job) => stateOfJob(job, atMs));
  return ["running", "pending", "failed"].find((state) => states.includes(state)) ?? "succeeded";
}
