// Snapshots for tests of the model and the outputs, made by the real parsers from log text.
import { judgeChroot } from "../../src/model/chroot.ts";
import { identityOf, type Observation } from "../../src/model/observation.ts";
import { type Build, type Chroot, joinBuilds, type Snapshot } from "../../src/model/snapshot.ts";
import { combineStates } from "../../src/model/verdict.ts";
import { backendLogOf, decode } from "./decode.ts";
import { backend } from "./logs.ts";

export const start = Date.UTC(2026, 2, 1, 12);

export function observe(
  entries: readonly backend.Entry[],
  builderText?: string,
  extra: Partial<Observation> = {},
): Observation {
  const read = <Log extends { verdict: unknown }>(log: Log, location: string) => ({
    log,
    location,
    role: location === "backend.log" ? ("backend" as const) : ("builder" as const),
    verdict: log.verdict,
    modifiedAt: start + backend.totalSeconds(entries) * 1000,
    stageStarts: [],
  });
  const decoder = decode(builderText ?? "");
  const builder = decoder.digests(true).at(-1)?.builder ?? null;
  return {
    presumed: {},
    api: null,
    backend: read(backendLogOf(backend.render(entries, start)), "backend.log"),
    builder: builder && read(builder, "builder-live.log"),
    builderDecides: false,
    explainBuilder: () => decoder.explain(),
    isSettled: true,
    previousSeconds: null,
    resultsUrl: null,
    updatedAt: null,
    warnings: [],
    ...extra,
  };
}

/** `seconds` after the start of the logs. */
export function snapshotOf(observations: readonly Observation[], seconds: number): Snapshot {
  const now = start + seconds * 1000;
  const builds = joinBuilds(
    observations.map((observation, index): Build => {
      const status = judgeChroot(observation, now);
      const chroot: Chroot = {
        ...status,
        key: `chroot ${index}`,
        updatedAt: now,
        isSettled: status.phase === "done",
        awaitsLog: false,
        mayFail: false,
        readingShare: null,
        trouble: null,
        location: null,
      };
      return { key: chroot.key, identity: identityOf(observation), url: null, state: chroot.state, chroots: [chroot] };
    }),
  );
  const state = combineStates(builds.map((build) => build.state));
  return {
    now,
    state,
    builds,
    projects: [],
    errors: [],
    awaited: [],
    chosen: [],
    earlierFailures: 0,
    isReady: true,
    isDone: false,
    hasPipedBuild: false,
    label: null,
  };
}

/** The end of a builder log that fails with this line in `%build`. */
export const failsWith = (line: string) => `Executing(%build): /bin/sh -e /var/tmp/rpm-tmp.abc123
+ make
${line}
make: *** [Makefile:9: all] Error 1
error: Bad exit status from /var/tmp/rpm-tmp.abc123 (%build)
Copr build error: Build failed
`;
