import type { Cause } from "./cause.ts";
import { type Identity, mergeIdentities } from "./identity.ts";
import type { SignedPackage } from "./signed-package.ts";
import type { Stage } from "./vocabulary.ts";

/** A percentage has a total of 100. */
export interface Progress {
  readonly done: number;
  readonly total: number;
}

export interface StageMark {
  readonly stage: Stage;
  readonly line: number;
}

/** From a package's name to its `[epoch:]version-release`. Any name can be a key, so look one up with `Object.hasOwn`. */
export type Buildroot = Readonly<Record<string, string>>;

/** `other` is a shell, a command or an installation in a chroot that a build has left. */
export type MockUse = "unknown" | "build" | "install-results" | "other";

/** What a `builder-live.log`, or mock's `build.log` or `root.log`, has told so far. */
export interface BuilderLog {
  readonly identity: Identity;
  readonly timeoutSeconds: number | null;
  /** For a source task: its file was uploaded, and so is deleted when the task fails. */
  readonly isUpload: boolean | null;
  /** The open stage; after a failure, the one that failed. */
  readonly stage: Stage | null;
  /** Each change of stage in the current attempt. */
  readonly stages: readonly StageMark[];
  readonly progress: Progress | null;
  readonly verdict: "succeeded" | "failed" | "canceled" | null;
  /** Present exactly when the verdict is `failed`. */
  readonly cause: Cause | null;
  /** The RPM files that the latest attempt has written. */
  readonly written: readonly SignedPackage[];
  /** It is what rpmbuild or mock printed on a console, with no Copr around it. */
  readonly isLocal: boolean;
  /** rpmbuild speaks another language than English, so nothing else here can be relied on. */
  readonly isTranslated: boolean;
  /** The first error that another command printed after a local build had succeeded. */
  readonly laterError: { readonly line: number; readonly text: string } | null;
  /** In mock's own logs, to which each of its runs adds: what the latest run is for. */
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
/** About what TeX Live, the largest package, builds. */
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
