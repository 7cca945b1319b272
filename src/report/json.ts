import type { Estimate } from "../model/estimate/forecast.ts";
import { groupFailures, groupKeyOf } from "../model/groups.ts";
import { rankBlockers } from "../model/rebuild/blockers.ts";
import { whyResubmit } from "../model/rebuild/resubmission.ts";
import {
  againstOf,
  type Build,
  type Chroot,
  type ChrootInBuild,
  failedChroots,
  fixedChroots,
  type Snapshot,
} from "../model/snapshot.ts";
import { onlyOn } from "../model/spread.ts";
import type { JsonBuild, JsonChroot, JsonFailure, JsonSnapshot } from "./json-schema.ts";
import { warningsOf } from "./wording.ts";

/** JSON leaves these characters unescaped, but a terminal obeys C1 controls and bidi marks, and a CI runner `##[`. */
const unsafeCharacters = /[\x7f-\x9f\u200e\u200f\u2028-\u202e\u2066-\u2069]|(?<=#)#(?=\w*\[)/g;

type JsonSource = Pick<Snapshot, "state" | "errors" | "builds"> & Partial<Snapshot>;

const pieceLength = 64 * 1024;

/** Formats a snapshot as one line of JSON. */
export function formatJson(snapshot: JsonSource): string {
  return [...jsonPieces(snapshot)].join("");
}

/** Yields a snapshot's line of JSON in pieces, each made on demand, since a large project's line takes 100 MB. */
export function* jsonPieces(snapshot: JsonSource): Generator<string> {
  const { state, errors, builds, projects = [] } = snapshot;
  const failed = failedChroots(builds);
  const blockers = rankBlockers(failed).map(({ package: name, blocks, cycle }) => ({
    package: name,
    blocks: [...blocks],
    cycle: [...cycle],
  }));
  const fixed =
    againstOf({ projects }) &&
    fixedChroots(builds).map(({ build, chroot }) => ({
      package: build.identity.package ?? "",
      chroot: chroot.name ?? "",
    }));
  const causes = groupFailures(failed).map(({ key, failure, summary, members, packages }) => ({
    group: key,
    kind: failure.kind,
    summary,
    count: members.length,
    packages: [...packages],
  }));
  const head: JsonSnapshot = { schema: 1, state, errors: [...errors], causes, blockers, fixed, builds: [] };
  let piece = inertJson(head).slice(0, -"]}".length);
  for (const [index, build] of builds.entries()) {
    if (piece.length >= pieceLength) {
      yield piece;
      piece = "";
    }
    piece += `${index > 0 ? "," : ""}${inertJson(buildToJson(build))}`;
  }
  yield `${piece}]}\n`;
}

function inertJson(value: object): string {
  const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(value).replace(unsafeCharacters, escaped);
}

function buildToJson(build: Build): JsonBuild {
  const { identity, url, state, chroots } = build;
  return {
    id: identity.id ?? null,
    owner: identity.owner ?? null,
    project: identity.project ?? null,
    package: identity.package ?? null,
    version: identity.version ?? null,
    url,
    state,
    chroots: chroots.map((chroot) => chrootToJson(build, chroot)),
  };
}

function chrootToJson(build: Build, chroot: Chroot): JsonChroot {
  const { ssh, estimate } = chroot;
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
    elapsedSeconds: tenthsOrNull(chroot.elapsedSeconds),
    predictedSeconds: chroot.predictedSeconds,
    previousSeconds: chroot.previousSeconds,
    timeoutSeconds: chroot.timeoutSeconds,
    estimate: estimate ? estimateToJson(estimate) : null,
    phases: chroot.phases.map(({ name, startedAt, seconds }) => ({
      name,
      startedAt: iso(startedAt),
      seconds: tenths(seconds),
    })),
    stages: [...new Set(chroot.stages.map(({ stage }) => stage))].map((name) => ({
      name,
      seconds: tenthsOrNull(chroot.stageSeconds.get(name) ?? null),
    })),
    allowedToFail: chroot.mayFail,
    signed: [...chroot.signed],
    written: [...chroot.written],
    ssh: ssh && { command: ssh.command, expiresAt: isoOrNull(ssh.expiresAt) },
    skipReason: chroot.skipReason,
    failure: failureToJson({ build, chroot }),
    warnings: [...warningsOf(chroot)],
  };
}

function estimateToJson({ secondsLeft, low, high, source }: Estimate): JsonChroot["estimate"] {
  return { secondsLeft: Math.round(secondsLeft), low: Math.floor(low), high: Math.ceil(high), source };
}

function failureToJson(entry: ChrootInBuild): JsonFailure | null {
  const { failure, history } = entry.chroot;
  if (!failure) return null;
  const { kind, stage, summary, log, line, blame, nextStep, findingCount, command } = failure;
  return {
    kind,
    stage,
    summary,
    log,
    line,
    excerpt: [...failure.excerpt],
    blame,
    nextStep,
    findings: failure.findings.map((finding) => ({ line: finding.line, summary: finding.summary })),
    findingCount,
    missing: [...failure.missing],
    installed: failure.installed.map(({ name, version }) => ({ name, version })),
    paste: [...(failure.paste?.lines ?? [])],
    patch: failure.patch?.diff ?? null,
    blockedBy: [...(failure.blockedBy ?? [])],
    worthResubmitting: whyResubmit(failure) !== null,
    command,
    group: groupKeyOf(entry) ?? "",
    onlyOn: onlyOn(entry),
    history: history
      ? {
          change: history.change,
          lastGoodBuild: history.lastGoodBuild,
          previousBuild: history.previousBuild,
          changedPackages: history.changedPackages && [...history.changedPackages],
        }
      : null,
  };
}

const iso = (time: number): string => new Date(time).toISOString();
const isoOrNull = (time: number | null): string | null => (time === null ? null : iso(time));
const tenths = (seconds: number): number => Math.round(seconds * 10) / 10;
const tenthsOrNull = (seconds: number | null): number | null => (seconds === null ? null : tenths(seconds));
