import {
  type BuilderEvent,
  type BuilderLog,
  emptyBuilderLog,
  type MockUse,
  reduceBuilderLog,
} from "../../model/builder-log.ts";
import type { SignedPackage } from "../../model/signed-package.ts";
import type { Stage } from "../../model/vocabulary.ts";

/** Each runs the one before it. */
export const programs = ["rpmbuild", "mock", "driver"] as const;
export type Program = (typeof programs)[number];

/** A build service stands where mock and the driver would, but leaves rpmbuild's own failures to rpmbuild. */
export type Speaker = Program | "service";

/**
 * - `suspected`: a failure if the log ends soon after, since a script could have printed the line
 * - `clean`: a success if the log ends, since the program says no more whether it stops here or goes on
 * - `failed`, `succeeded`, `canceled`: certain, `by` the outermost program that has said so
 */
export type RunEnd =
  | { readonly kind: "open" | "clean" }
  | { readonly kind: "suspected"; readonly lineNumber: number }
  | { readonly kind: "failed" | "succeeded" | "canceled"; readonly by: Speaker };

export interface DriverState {
  readonly isPresent: boolean;
  /** `null` in a log without its header, until a command gives it away. */
  readonly isSourceTask: boolean | null;
  readonly hasNetwork: boolean | null;
  /** A line that has no needle of its own, and is due within the next few. */
  readonly awaited: "reproduce-commands" | "exit-code" | "exception" | null;
  readonly hasCommandFailed: boolean;
  /** Mock runs the user's own script for a source task. */
  readonly isInCustomScript: boolean;
  /** Mock's and rpmbuild's lines are quoted from a finished command, or belong to a source task. They open no stage. */
  readonly isQuoting: boolean;
}

export interface MockState {
  /** Mock as it talks on a console, or as it writes its own log files. */
  readonly output: "console" | "file" | null;
  /** The name of its buildroot. */
  readonly root: string | null;
  readonly step: string | null;
  readonly hasFinishedStep: boolean;
  readonly child: "rpmbuild" | "dnf" | "other" | null;
  /** What its last `INFO: Done(…)` was about. */
  readonly done: "spec" | "package" | null;
  /** Under `--chain` it announces none of its steps. */
  readonly isChain: boolean;
  /** Under `--short-circuit` its rpmbuild stops before it packs any files. */
  readonly isPartial: boolean;
  /** What its latest start in `build.log` or `root.log` has turned out to be for. */
  readonly use: MockUse | null;
  /** Under `--postinstall` it has begun to install the packages that it built. */
  readonly hasResults: boolean;
}

export interface ServiceState {
  /** rpmbuild runs in the Open Build Service, which has checks of its own to follow. */
  readonly isPresent: boolean;
  /** The worker and the spec that its first line named. */
  readonly job: string | null;
}

export interface Script {
  readonly section: string;
  /** Its temporary file, which rpmbuild names again if it fails. */
  readonly file: string | undefined;
}

export interface RpmbuildState {
  /** The first lines of its output were read, so this is no fragment. */
  readonly hasBegun: boolean;
  readonly isTranslated: boolean;
  readonly target: string | null;
  /** The source package that mock has it build. */
  readonly source: SignedPackage | null;
  /** How sure the package's name is: an index into `nameSources`, or -1. */
  readonly nameCertainty: number;
  /** Those of the spec's build sections so far. */
  readonly scripts: readonly Script[];
  readonly running: Script | null;
  /** A real script's trace opens with `+ umask 022`, and most close with `+ exit 0`. */
  readonly shell: "announced" | "tracing" | "exited";
  readonly failedScript: Script | null;
  /** It has said that it failed, in words that no script could have printed. */
  readonly hasGivenUp: boolean;
  /** Packages whose files were processed, less those that were written. */
  readonly unwrittenCount: number;
}

/** What one run of the outermost program has told. The log's verdict and cause are left to `ending`. */
export interface RunState {
  readonly log: BuilderLog;
  readonly ending: RunEnd;
  /** A live log was joined at its tail, so its stage is unknown until the next marker. */
  readonly isJoined: boolean;
  /** It starts where the run before it could still have been printing, so a package may have written its header. */
  readonly mayBePrinted: boolean;
  readonly driver: DriverState;
  readonly service: ServiceState;
  readonly mock: MockState;
  readonly rpmbuild: RpmbuildState;
}

/** The method of the stage's evidence that the line is handed to. */
export type EvidenceStep =
  "restart" | "reopen" | "retry" | "excuse" | "timeOut" | "forgetTimeout" | "markEnd" | "close";

export type Transition =
  | { readonly kind: "driver"; readonly changes: Partial<DriverState> }
  | { readonly kind: "service"; readonly changes: Partial<ServiceState> }
  | { readonly kind: "mock"; readonly changes: Partial<MockState> }
  | { readonly kind: "rpmbuild"; readonly changes: Partial<RpmbuildState> }
  | { readonly kind: "log"; readonly event: BuilderEvent }
  | { readonly kind: "ending"; readonly ending: RunEnd }
  | { readonly kind: "stage"; readonly stage: Stage }
  | { readonly kind: "evidence"; readonly step: EvidenceStep };

export const setDriver = (changes: Partial<DriverState>): Transition => ({ kind: "driver", changes });
export const setService = (changes: Partial<ServiceState>): Transition => ({ kind: "service", changes });
export const setMock = (changes: Partial<MockState>): Transition => ({ kind: "mock", changes });
export const setRpmbuild = (changes: Partial<RpmbuildState>): Transition => ({ kind: "rpmbuild", changes });
export const tell = (event: BuilderEvent): Transition => ({ kind: "log", event });
export const gather = (step: EvidenceStep): Transition => ({ kind: "evidence", step });
export const end = (ending: RunEnd): Transition => ({ kind: "ending", ending });
export const fail = (by: Speaker): Transition => end({ kind: "failed", by });
export const succeed = (by: Speaker): Transition => end({ kind: "succeeded", by });
export const suspectEnd = (lineNumber: number): Transition => end({ kind: "suspected", lineNumber });

/** The build goes on, so what looked like its end was not. */
export const resume: Transition = end({ kind: "open" });

/** The lines read so far turn out to belong to this stage. */
export const rename = (stage: Stage): Transition => ({ kind: "stage", stage });

/** Whatever came before has gone well. */
export const enter = (stage: Stage): Transition[] => [
  resume,
  gather("restart"),
  rename(stage),
  setMock({ hasFinishedStep: false }),
  setRpmbuild({ running: null, failedScript: null, hasGivenUp: false }),
];

export const emptyRunState: RunState = {
  log: emptyBuilderLog,
  ending: { kind: "open" },
  isJoined: false,
  mayBePrinted: false,
  driver: {
    isPresent: false,
    isSourceTask: null,
    hasNetwork: null,
    awaited: null,
    hasCommandFailed: false,
    isInCustomScript: false,
    isQuoting: false,
  },
  service: { isPresent: false, job: null },
  mock: {
    output: null,
    root: null,
    step: null,
    hasFinishedStep: false,
    child: null,
    done: null,
    isChain: false,
    isPartial: false,
    use: null,
    hasResults: false,
  },
  rpmbuild: {
    hasBegun: false,
    isTranslated: false,
    target: null,
    source: null,
    nameCertainty: -1,
    scripts: [],
    running: null,
    shell: "announced",
    failedScript: null,
    hasGivenUp: false,
    unwrittenCount: 0,
  },
};

export function reduceRun(state: RunState, transition: Transition, lineNumber: number): RunState {
  switch (transition.kind) {
    case "driver":
      return { ...state, driver: { ...state.driver, ...transition.changes } };
    case "service":
      return { ...state, service: { ...state.service, ...transition.changes } };
    case "mock":
      return { ...state, mock: { ...state.mock, ...transition.changes } };
    case "rpmbuild":
      return { ...state, rpmbuild: { ...state.rpmbuild, ...transition.changes } };
    case "log":
      return { ...state, log: reduceBuilderLog(state.log, transition.event) };
    case "ending":
      return { ...state, ending: transition.ending };
    case "stage":
      return reduceRun(state, tell({ kind: "stage-entered", stage: transition.stage, line: lineNumber }), lineNumber);
    case "evidence":
      return state;
  }
}

export function hasVerdict({ ending }: RunState): boolean {
  return "by" in ending;
}

/** A program that starts now starts another run. */
export function hasEnded(state: RunState): boolean {
  return hasVerdict(state) || state.ending.kind === "clean";
}

export function hasHadLastWord({ ending }: RunState): boolean {
  return "by" in ending && ending.by === "driver";
}

/** A source task that fails quotes its command once more, after its last word. */
export function isQuoting({ driver, ending }: RunState): boolean {
  return driver.isQuoting && ending.kind !== "succeeded";
}

/** The package's own code runs, and can print anything. */
export function isInScript(state: RunState): boolean {
  const isInSection = state.rpmbuild.running !== null && state.log.stage !== "files";
  return (isInSection || state.driver.isInCustomScript) && !hasVerdict(state);
}

/** The driver has called the build failed, though rpmbuild has not said that its script is over. */
export function hasEndedInScript(state: RunState): boolean {
  const { ending, log, rpmbuild } = state;
  const isOpen = rpmbuild.running !== null && rpmbuild.failedScript === null && log.stage !== "files";
  return isOpen && rpmbuild.shell !== "exited" && ending.kind === "failed" && hasHadLastWord(state);
}

export function outermostProgram({ driver, mock }: RunState): Program {
  if (driver.isPresent) return "driver";
  return mock.output === null ? "rpmbuild" : "mock";
}

/** The log is what rpmbuild or mock printed for a user, with neither Copr nor a build service around it. */
export function isOnConsole({ driver, isJoined, mock, service }: RunState): boolean {
  return !driver.isPresent && mock.output !== "file" && !isJoined && !service.isPresent;
}

/** Nothing will speak after rpmbuild, so its own ending is the run's. */
export function isRpmbuildAlone(state: RunState): boolean {
  return outermostProgram(state) === "rpmbuild" && !state.isJoined;
}

export function hasWrittenBinary({ log }: RunState): boolean {
  return log.written.some(({ arch }) => arch !== "src");
}
