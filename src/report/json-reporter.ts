import { allChroots, type Snapshot } from "../model/snapshot.ts";
import { formatJson } from "./json.ts";
import { firstReportAfterMs, type Reporter } from "./reporter.ts";
import { warningsOf } from "./wording.ts";

const chrootsPerProgressSecond = 10;

/** A snapshot at each change. The clock is no change, and progress alone is paced. */
export class JsonReporter implements Reporter {
  #firstSeenAt: number | null = null;
  #last: { facts: string; progress: string; at: number } | null = null;

  update(snapshot: Snapshot): string {
    const { now } = snapshot;
    this.#firstSeenAt ??= now;
    const isEarly = !this.#last && !snapshot.isReady && now - this.#firstSeenAt < firstReportAfterMs;
    if (isEarly || snapshot.isDone) return "";
    const [facts, progress] = [factsOf(snapshot), progressOf(snapshot)];
    if (this.#last?.facts === facts) {
      const periodMs = 1000 * Math.max(1, allChroots(snapshot).length / chrootsPerProgressSecond);
      if (this.#last.progress === progress || now - this.#last.at < periodMs) return "";
    }
    this.#last = { facts, progress, at: now };
    return formatJson(snapshot);
  }

  finish(snapshot: Snapshot): string {
    return formatJson(snapshot);
  }
}

function factsOf(snapshot: Snapshot): string {
  const builds = snapshot.builds.map(({ identity: { id, owner, project, package: name, version }, chroots }) => [
    [id, owner, project, name, version],
    chroots.map((chroot) => [
      [chroot.name, chroot.state, chroot.phase, chroot.stage, chroot.attempt, chroot.resultsUrl],
      [chroot.startedAt, chroot.endedAt, chroot.predictedSeconds, chroot.previousSeconds, chroot.timeoutSeconds],
      [chroot.phases.length, chroot.signed.length, chroot.failure?.summary, chroot.failure?.line, warningsOf(chroot)],
    ]),
  ]);
  return JSON.stringify([snapshot.state, snapshot.errors, builds]);
}

function progressOf(snapshot: Snapshot): string {
  return JSON.stringify(allChroots(snapshot).map(({ chroot }) => chroot.progress));
}
