import type { Copr } from "../copr.ts";
import type { Build, BuildOptions } from "./build.ts";

const [x86, arm, s390] = ["fedora-43-x86_64", "fedora-43-aarch64", "fedora-43-s390x"] as const;
const epelNext = "centos-stream+epel-next-9-x86_64";
const all = [x86, arm, s390];
const crew = { owner: "@crew", project: "tools" };
const pullRequest = { ...crew, dirname: "tools:pr:7" };

/** Submits a build as the recorded ones were: by default to alice/demo, for one chroot. */
export const submit = (copr: Copr, id: number, options: BuildOptions = {}): Build =>
  copr.addBuild({ id, owner: "alice", project: "demo", version: "1.0", chroots: [x86], ...options });

const submitSrpm = (copr: Copr, id: number, options: BuildOptions = {}) =>
  submit(copr, id, { srpmUrl: `${copr.url}/x-1.0-1.src.rpm`, ...options });

function after(build: Build, step: (build: Build) => unknown): Build {
  step(build);
  return build;
}

const first = (copr: Copr) => submit(copr, 9000001, { chroots: all, listsChrootsLate: true });
const second = (copr: Copr) => submitSrpm(copr, 9000002, { chroots: [x86, arm] });
const skipper = (copr: Copr) => submit(copr, 9000008, { package: "skipper", chroots: all }).skip();
const markCanceled = (build: Build) => Object.assign(build, { isCanceled: true });

const oneFailed = (copr: Copr) =>
  after(first(copr).import(), (build) => [build.chroot(x86).start(), build.chroot(arm).fail()]);

const oneSucceeded = (copr: Copr) =>
  after(submit(copr, 9000004, { chroots: all }).import(), (build) => [
    build.chroot(x86).start(),
    build.chroot(arm).succeed(),
  ]);

const pullRequestBuild = (copr: Copr) => submit(copr, 9000011, { ...pullRequest, version: "1.1" }).succeed();

const resubmitted = (copr: Copr) => {
  const again = { project: "again", chroots: [arm] };
  return submit(copr, 9100020, again).resubmitWithSource(submit(copr, 9100019, again).succeed());
};

/** How to bring the local Copr to each moment at which the real one was recorded. */
export const moments = {
  "source-pending-no-chroots": first,
  "source-starting": (copr) => after(first(copr), ({ source }) => source.claim()),
  importing: (copr) => after(first(copr), ({ source }) => source.succeed()),
  "chroots-pending": (copr) => first(copr).import(),
  "chroot-starting": (copr) => after(first(copr).import(), (build) => build.chroot(x86).claim()),
  "running-one-failed": oneFailed,
  "failed-one-chroot": (copr) => oneFailed(copr).succeed(),
  "source-pending-chroots-named": second,
  "canceled-source-running-not-yet-acked": (copr) => markCanceled(after(second(copr), ({ source }) => source.start())),
  "canceled-during-source": (copr) => second(copr).cancelDuringSource(),
  "canceled-in-queue": (copr) => submitSrpm(copr, 9000003, { listsChrootsLate: true }).cancel(),
  "canceled-chroot-running-not-yet-acked": (copr) => markCanceled(oneSucceeded(copr)),
  "canceled-during-chroot": (copr) => oneSucceeded(copr).cancel(),
  "canceled-but-chroot-failed": (copr) => submit(copr, 9010429).cancelBeforeStart(),
  "source-failed-chroots-named": (copr) => submitSrpm(copr, 9000005).failSource(),
  "source-failed-no-chroots": (copr) => submitSrpm(copr, 9000006, { listsChrootsLate: true }).failSource(),
  "import-failed": (copr) => submit(copr, 9000007).failImport(),
  "import-partly-failed": (copr) =>
    after(submit(copr, 9000021, { ...crew, chroots: [x86, epelNext] }), (build) =>
      build.failImport([build.chroot(epelNext)]),
    ),
  "importing-all-skipped": skipper,
  skipped: (copr) => skipper(copr).import(),
  "succeeded-some-skipped": (copr) =>
    after(submit(copr, 9000009, { package: "libstdc++", version: "2.0", chroots: all }), (build) =>
      build.skip([build.chroot(arm), build.chroot(s390)]).succeed(),
    ),
  "succeeded-group": (copr) => submit(copr, 9000010, { ...crew, chroots: [x86, epelNext] }).succeed(),
  "succeeded-pr-dir": pullRequestBuild,
  forked: (copr) => submit(copr, 9000015, { project: "forked", version: "1.1" }).fork(pullRequestBuild(copr)),
  "batch-blocked": (copr) => submitSrpm(copr, 9000017),
  "resubmitted-no-source-stage": (copr) => submit(copr, 9000018).resubmit(first(copr).succeed()),
  "resubmitted-scm-source-running": (copr) => after(resubmitted(copr), ({ source }) => source.start()),
  "resubmitted-scm-source-failed": (copr) => resubmitted(copr).failSource(),
  "unknown-eol-chroot": (copr) =>
    after(submit(copr, 9000024, { project: "eol", chroots: ["fedora-42-x86_64"] }).import(), (build) => {
      build.chroot().state = "canceled";
    }),
  deleted: (copr) => Object.assign(submit(copr, 9000026), { isDeleted: true }),
  rescheduled: (copr) =>
    after(submit(copr, 9000028, { ...pullRequest, version: "1.2" }).start(), (build) => build.chroot().reschedule()),
} satisfies Record<string, (copr: Copr) => Build>;
