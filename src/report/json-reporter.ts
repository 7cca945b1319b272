import type { Build, Snapshot } from "../model/snapshot.ts";
import { jsonPieces } from "./json.ts";
import { firstReportAfterMs, type Reporter, type Text } from "./reporter.ts";
import { warningsOf } from "./wording.ts";

const chrootsPerProgressSecond = 10;
/** A snapshot of this many chroots takes over half a megabyte. */
const chrootsPerChangeSecond = 1000;

interface Gist {
  readonly facts: string;
  readonly progress: string;
}

/** A snapshot at each change. The clock is no change, and progress alone is paced. */
export class JsonReporter implements Reporter {
  readonly #gists = new WeakMap<Build, Gist>();
  #firstSeenAt: number | null = null;
  #last: { gists: readonly Gist[]; at: number } | null = null;

  update(snapshot: Snapshot): Text {
    const { now, builds } = snapshot;
    this.#firstSeenAt ??= now;
    const isEarly = !this.#last && !snapshot.isReady && now - this.#firstSeenAt < firstReportAfterMs;
    if (isEarly || snapshot.isDone) return "";
    const overall = { facts: JSON.stringify([snapshot.state, snapshot.errors]), progress: "" };
    const gists = [overall, ...builds.map((build) => this.#gistOf(build))];
    const last = this.#last;
    if (last) {
      const differs = (key: keyof Gist): boolean =>
        gists.length !== last.gists.length || gists.some((gist, index) => gist[key] !== last.gists[index]?.[key]);
      const chroots = builds.reduce((sum, build) => sum + build.chroots.length, 0);
      const seconds = (now - last.at) / 1000;
      const isChangeDue = seconds >= Math.floor(chroots / chrootsPerChangeSecond) && differs("facts");
      const isProgressDue = seconds >= Math.max(1, chroots / chrootsPerProgressSecond) && differs("progress");
      if (!isChangeDue && !isProgressDue) return "";
    }
    this.#last = { gists, at: now };
    return jsonPieces(snapshot);
  }

  finish(snapshot: Snapshot): Text {
    return jsonPieces(snapshot);
  }

  #gistOf(build: Build): Gist {
    const gist = this.#gists.get(build) ?? gistOf(build);
    this.#gists.set(build, gist);
    return gist;
  }
}

function gistOf({ identity: { id, owner, project, package: name, version }, chroots }: Build): Gist {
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
