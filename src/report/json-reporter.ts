import { rememberEach } from "../model/remember.ts";
import type { Build, Snapshot } from "../model/snapshot.ts";
import { jsonPieces } from "./json.ts";
import { firstReportAfterMs, type Reporter, type Text } from "./reporter.ts";
import { warningsOf } from "./wording.ts";

const chrootsPerProgressSecond = 10;
/**
 * A snapshot of this many chroots takes over half a megabyte, so each such lot adds a second between printed changes.
 */
const chrootsPerChangeSecond = 1000;

interface Fingerprint {
  readonly facts: string;
  readonly progress: string;
}

/**
 * Prints a snapshot at each change. The passing of time is no change, and progress alone is printed at a limited rate.
 */
export class JsonReporter implements Reporter {
  readonly #fingerprintOf = rememberEach(fingerprintOf);
  #firstSeenAt: number | null = null;
  #last: { fingerprints: readonly Fingerprint[]; at: number } | null = null;

  update(snapshot: Snapshot): Text {
    const { now, builds } = snapshot;
    this.#firstSeenAt ??= now;
    const isEarly = !this.#last && !snapshot.isReady && now - this.#firstSeenAt < firstReportAfterMs;
    if (isEarly || snapshot.isDone) return "";
    const overall = { facts: JSON.stringify([snapshot.state, snapshot.errors]), progress: "" };
    const fingerprints = [overall, ...builds.map((build) => this.#fingerprintOf(build))];
    const last = this.#last;
    if (last) {
      const differs = (key: keyof Fingerprint): boolean =>
        fingerprints.length !== last.fingerprints.length ||
        fingerprints.some((fingerprint, index) => fingerprint[key] !== last.fingerprints[index]?.[key]);
      const chroots = builds.reduce((sum, build) => sum + build.chroots.length, 0);
      const seconds = (now - last.at) / 1000;
      const isChangeDue = seconds >= Math.floor(chroots / chrootsPerChangeSecond) && differs("facts");
      const isProgressDue = seconds >= Math.max(1, chroots / chrootsPerProgressSecond) && differs("progress");
      if (!isChangeDue && !isProgressDue) return "";
    }
    this.#last = { fingerprints, at: now };
    return jsonPieces(snapshot);
  }

  finish(snapshot: Snapshot): Text {
    return jsonPieces(snapshot);
  }
}

function fingerprintOf({ identity: { id, owner, project, package: name, version }, chroots }: Build): Fingerprint {
  const facts = chroots.map((chroot) => [
    [chroot.name, chroot.state, chroot.phase, chroot.stage, chroot.attempt, chroot.resultsUrl],
    [chroot.startedAt, chroot.endedAt, chroot.predictedSeconds, chroot.previousSeconds, chroot.timeoutSeconds],
    [chroot.phases.length, chroot.signed.length, chroot.failure?.summary, chroot.failure?.line, warningsOf(chroot)],
    [
      chroot.history?.change,
      chroot.history?.changedPackages?.length,
      chroot.failure?.blockedBy,
      chroot.failure?.builtSince,
    ],
  ]);
  return {
    facts: JSON.stringify([id, owner, project, name, version, facts]),
    progress: JSON.stringify(chroots.map(({ progress }) => progress)),
  };
}
