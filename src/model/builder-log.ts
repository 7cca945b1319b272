import type { Cause } from "./cause.ts";
import { type Identity, mergeIdentities } from "./identity.ts";
import type { SignedPackage } from "./signed-package.ts";
import type { Stage } from "./vocabulary.ts";

/** How far a build tool's counter has come. A percentage is stored with a total of 100. */
export interface Progress {
  readonly done: number;
  readonly total: number;
}

export interface StageMark {
  readonly stage: Stage;
  readonly line: number;
}

/**
 * The installed packages, as a map from name to `[epoch:]version-release`. Any name can be a key, so look one up with
 * `Object.hasOwn`.
 */
export type Buildroot = Readonly<Record<string, string>>;

/** What a run of mock is for. `other` is a shell, a command or an installation in a chroot that a build has left. */
export type MockUse = "unknown" | "build" | "install-results" | "other";

/** What a `builder-live.log`, or mock's `build.log` or `root.log`, has told so far. */
export interface BuilderLog {
  readonly identity: Identity;
  readonly timeoutSeconds: number | null;
  /** Whether a source task's file was uploaded, in which case Copr deletes it when the task fails. */
  readonly isUpload: boolean | null;
  /** The stage that is running or, after a failure, the one that failed. */
  readonly stage: Stage | null;
  /** Each change of stage in the current attempt. */
  readonly stages: readonly StageMark[];
  readonly progress: Progress | null;
  readonly verdict: "succeeded" | "failed" | "canceled" | null;
  /** Why the build failed. The cause is set exactly when the verdict is `failed`. */
  readonly cause: Cause | null;
  /** The RPM files that the latest attempt has written. */
  readonly written: readonly SignedPackage[];
  /** The log is what rpmbuild or mock printed on a console, with no Copr around it. */
  readonly isLocal: boolean;
  /** rpmbuild's messages are not in English, so no other field can be relied on. */
  readonly isTranslated: boolean;
  /** The first error that another command printed after a local build had succeeded. */
  readonly laterError: { readonly line: number; readonly text: string } | null;
  /** What mock's latest run is for. This is known only in mock's own logs, to which each of its runs appends. */
  readonly mockUse: MockUse | null;
  /** The packages that were installed for the latest attempt; `null` where the log lists none. */
  readonly buildroot: Buildroot | null;
  /** The commands with which Copr says that the build can be run again. They hold only words that no shell expands. */
  readonly reproduce: readonly string[];
}

export const emptyBuilderLog: BuilderLog = {
  identity: {},
  timeoutSeconds: null,
  isUpload: null,
  stage: null,
  stages: [],
  progress: null,
  verdict: null,
  cause: null,
  written: [],
  isLocal: false,
  isTranslated: false,
  laterError: null,
  mockUse: null,
  buildroot: null,
  reproduce: [],
};

export type BuilderEvent =
  | { readonly kind: "identified"; readonly identity: Identity }
  | { readonly kind: "timeout-set"; readonly seconds: number }
  | { readonly kind: "source-told"; readonly isUpload: boolean }
  | { readonly kind: "stage-entered"; readonly stage: Stage; readonly line: number }
  | { readonly kind: "stage-left" }
  | { readonly kind: "reproducible"; readonly commands: readonly string[] }
  | { readonly kind: "progressed"; readonly progress: Progress }
  | { readonly kind: "package-written"; readonly file: SignedPackage };

/** A real attempt has under 30 marks, even with ten rounds of dynamic BuildRequires. */
const maxStageMarks = 64;
/** TeX Live, the largest package, builds about this many RPMs. */
const maxWrittenPackages = 10_000;

export function reduceBuilderLog(log: BuilderLog, event: BuilderEvent): BuilderLog {
  switch (event.kind) {
    case "identified":
      return { ...log, identity: mergeIdentities(log.identity, event.identity) };
    case "timeout-set":
      return { ...log, timeoutSeconds: event.seconds };
    case "source-told":
      return { ...log, isUpload: event.isUpload };
    case "stage-entered":
      return enterStage(log, { stage: event.stage, line: event.line });
    case "stage-left":
      return { ...log, stage: null, progress: null };
    case "reproducible":
      return { ...log, reproduce: event.commands };
    case "progressed":
      return { ...log, progress: event.progress };
    case "package-written":
      return addWritten(log, event.file);
  }
}

function enterStage(log: BuilderLog, mark: StageMark): BuilderLog {
  if (mark.stage === log.stage) return log;
  return { ...log, stage: mark.stage, stages: [...log.stages.slice(0, maxStageMarks - 1), mark], progress: null };
}

function addWritten(log: BuilderLog, added: SignedPackage): BuilderLog {
  if (log.written.length >= maxWrittenPackages || log.written.some(({ file }) => file === added.file)) return log;
  return { ...log, written: [...log.written, added] };
}
