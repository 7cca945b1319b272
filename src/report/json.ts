import type { Build, Chroot, Snapshot } from "../model/snapshot.ts";
import type { JsonBuild, JsonChroot, JsonSnapshot } from "./json-schema.ts";
import { warningsOf } from "./wording.ts";

/** One line. JSON leaves C1 controls and bidi marks as they are, but a path may hold them and a terminal obeys them. */
export function formatJson({ state, errors, builds }: Pick<Snapshot, "state" | "errors" | "builds">): string {
  const json: JsonSnapshot = { schema: 1, state, errors: [...errors], builds: builds.map(buildToJson) };
  const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return `${JSON.stringify(json).replace(/[\x7f-\x9f\u200e\u200f\u2028-\u202e\u2066-\u2069]/g, escaped)}\n`;
}

function buildToJson({ identity, url, state, chroots }: Build): JsonBuild {
  return {
    id: identity.id ?? null,
    owner: identity.owner ?? null,
    project: identity.project ?? null,
    package: identity.package ?? null,
    version: identity.version ?? null,
    url,
    state,
    chroots: chroots.map(chrootToJson),
  };
}

function chrootToJson(chroot: Chroot): JsonChroot {
  const { failure, ssh } = chroot;
  return {
    name: chroot.name,
    state: chroot.state,
    phase: chroot.phase,
    stage: chroot.stage,
    progress: chroot.progress,
    resultsUrl: chroot.resultsUrl,
    lastOutputAt: isoOrNull(chroot.lastOutputAt),
    updatedAt: isoOrNull(chroot.updatedAt),
    attempt: chroot.attempt,
    startedAt: isoOrNull(chroot.startedAt),
    endedAt: isoOrNull(chroot.endedAt),
    elapsedSeconds: chroot.elapsedSeconds === null ? null : tenths(chroot.elapsedSeconds),
    predictedSeconds: chroot.predictedSeconds,
    previousSeconds: chroot.previousSeconds,
    timeoutSeconds: chroot.timeoutSeconds,
    phases: chroot.phases.map(({ name, startedAt, seconds }) => ({
      name,
      startedAt: iso(startedAt),
      seconds: tenths(seconds),
    })),
    signed: [...chroot.signed],
    written: [...chroot.written],
    ssh: ssh && { command: ssh.command, expiresAt: isoOrNull(ssh.expiresAt) },
    failure: failure && {
      kind: failure.kind,
      stage: failure.stage,
      summary: failure.summary,
      log: failure.log,
      line: failure.line,
      excerpt: [...failure.excerpt],
      blame: failure.blame,
      nextStep: failure.nextStep,
    },
    warnings: [...warningsOf(chroot)],
  };
}

const iso = (time: number): string => new Date(time).toISOString();
const isoOrNull = (time: number | null): string | null => (time === null ? null : iso(time));
const tenths = (seconds: number): number => Math.round(seconds * 10) / 10;
