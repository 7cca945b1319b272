import {
  type BuilderEvent,
  type BuilderLog,
  emptyBuilderLog,
  type MockUse,
  reduceBuilderLog,
} from "../../model/builder-log.ts";
import type { SignedPackage } from "../../model/signed-package.ts";
import type { Stage } from "../../model/vocabulary.ts";

/**
 * The programs that write a builder log, innermost first: the driver (`copr-rpmbuild`) runs mock, which runs rpmbuild.
 */
export const programs = ["rpmbuild", "mock", "driver"] as const;
export type Program = (typeof programs)[number];

/**
 * Who can give a verdict. A build service takes the place of mock and the driver, but leaves rpmbuild's own failures to
 * rpmbuild.
 */
export type VerdictSource = Program | "service";

/**
 * How a run has ended, as far as its log shows.
 * - `open`: nothing says that it has ended
 * - `suspected`: a failure if the log ends soon after, since a script could have printed the line
 * - `clean`: a success if the log ends, since the program says no more whether it stops here or goes on
 * - `failed`, `succeeded`, `canceled`: certain, `by` the outermost program that has said so
 */
export type RunEnd =
  | { readonly kind: "open" | "clean" }
  | { readonly kind: "suspected"; readonly lineNumber: number }
  | { readonly kind: "failed" | "succeeded" | "canceled"; readonly by: VerdictSource };

export interface DriverState {
  readonly isPresent: boolean;
  /** Whether the task builds a source package. In a log without its header, this is `null` until a command shows it. */
  readonly isSourceTask: boolean | null;
  readonly hasNetwork: boolean | null;
  /** What the next few lines should bring. Such a line has no needle, so every line is read until it comes. */
  readonly awaited: "reproduce-commands" | "exit-code" | "exception" | null;
  readonly hasCommandFailed: boolean;
  /** Whether mock is running the user's own script for a source task. */
  readonly isInCustomScript: boolean;
  /**
   * Whether mock's and rpmbuild's lines are quoted from a finished command, or belong to a source task. Such lines open
   * no stage.
   */
  readonly isQuoting: boolean;
}

export interface MockState {
  /** Whether this is mock's console output or one of its own log files; `null` until mock is seen. */
  readonly output: "console" | "file" | null;
  /** The name of mock's buildroot. */
  readonly root: string | null;
  readonly step: string | null;
  readonly hasFinishedStep: boolean;
  readonly child: "rpmbuild" | "dnf" | "other" | null;
  /** What mock's last `INFO: Done(…)` line was about. */
  readonly done: "spec" | "package" | null;
  /** Whether mock runs with `--chain`, under which it announces none of its steps. */
  readonly isChain: boolean;
  /** Whether mock runs with `--short-circuit`, under which rpmbuild stops before it packs any files. */
  readonly isPartial: boolean;
  /** What mock's latest start in `build.log` or `root.log` has turned out to be for. */
  readonly use: MockUse | null;
  /** Whether mock has begun to install the packages that it built, as `--postinstall` asks. */
  readonly hasResults: boolean;
}

export interface ServiceState {
  /** Whether rpmbuild runs in the Open Build Service, which runs checks of its own afterwards. */
  readonly isPresent: boolean;
  /** The worker and the spec that the service's first line named. */
  readonly job: string | null;
}

export interface Script {
  readonly section: string;
  /** The script's temporary file, which rpmbuild names again if the script fails. */
  readonly file: string | undefined;
}

export interface RpmbuildState {
  /** Whether the start of rpmbuild's output was read, so that the log is not a fragment. */
  readonly hasBegun: boolean;
  readonly isTranslated: boolean;
  readonly target: string | null;
  /** The source package that mock has rpmbuild build. */
  readonly source: SignedPackage | null;
  /** How sure the package's name is: an index into `nameSources`, or -1. */
  readonly nameCertainty: number;
  /** The scripts of the spec's build sections that have started so far. */
  readonly scripts: readonly Script[];
  readonly running: Script | null;
  /**
   * How far the running script's trace has come. A real one opens with `+ umask 022`, and most close with `+ exit 0`.
   */
  readonly shell: "announced" | "tracing" | "exited";
  readonly failedScript: Script | null;
  /** Whether rpmbuild has reported its failure in a way that no script could have printed. */
  readonly hasGivenUp: boolean;
  /** The number of packages whose files were processed, less the number that were written. */
  readonly unwrittenCount: number;
}

/** What one run of the outermost program has told. The log's verdict and cause are left to `ending`. */
export interface RunState {
  readonly log: BuilderLog;
  readonly ending: RunEnd;
  /** A live log was joined at its tail, so its stage is unknown until the next marker. */
  readonly isJoined: boolean;
  /**
   * Whether the run starts where the previous one could still be printing, so a package may have written its header.
   */
  readonly mayBePrinted: boolean;
  readonly driver: DriverState;
  readonly service: ServiceState;
  readonly mock: MockState;
  readonly rpmbuild: RpmbuildState;
}

/** The name of the `StageEvidence` method that the current line is handed to. */
export type EvidenceStep =
  "restart" | "reopen" | "retry" | "excuse" | "timeOut" | "forgetTimeout" | "markEnd" | "close";

/** One change that a line makes to a run. The trackers return these, and `BuilderRun` applies them. */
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
export const emit = (event: BuilderEvent): Transition => ({ kind: "log", event });
export const updateEvidence = (step: EvidenceStep): Transition => ({ kind: "evidence", step });
export const setEnding = (ending: RunEnd): Transition => ({ kind: "ending", ending });
export const fail = (by: VerdictSource): Transition => setEnding({ kind: "failed", by });
export const succeed = (by: VerdictSource): Transition => setEnding({ kind: "succeeded", by });
export const suspectEnd = (lineNumber: number): Transition => setEnding({ kind: "suspected", lineNumber });

/** Takes back what looked like the run's end, because the build goes on. */
export const resume: Transition = setEnding({ kind: "open" });

/** Sets the stage and keeps the evidence, for lines already read that turn out to belong to this stage. */
export const relabelStage = (stage: Stage): Transition => ({ kind: "stage", stage });

/** Starts a stage. All that came before has gone well, so its evidence and any sign of failure are dropped. */
export const enterStage = (stage: Stage): Transition[] => [
  resume,
  updateEvidence("restart"),
  relabelStage(stage),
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
      return reduceRun(state, emit({ kind: "stage-entered", stage: transition.stage, line: lineNumber }), lineNumber);
    case "evidence":
      return state;
  }
}

export function hasVerdict({ ending }: RunState): boolean {
  return "by" in ending;
}

/** Whether the run has a verdict or a clean ending, so that a program that starts next begins another run. */
export function hasEnded(state: RunState): boolean {
  return hasVerdict(state) || state.ending.kind === "clean";
}

export function hasDriverVerdict({ ending }: RunState): boolean {
  return "by" in ending && ending.by === "driver";
}

/**
 * Whether the lines being read are only quoted. That outlasts a failure, because a failed source task quotes its
 * command once more after the driver's verdict.
 */
export function isQuoting({ driver, ending }: RunState): boolean {
  return driver.isQuoting && ending.kind !== "succeeded";
}

/** Whether the package's own code is running, which can print anything. */
export function isInScript(state: RunState): boolean {
  const isInSection = state.rpmbuild.running !== null && state.log.stage !== "files";
  return (isInSection || state.driver.isInCustomScript) && !hasVerdict(state);
}

/** Whether the driver has called the build failed, though rpmbuild has not said that its script is over. */
export function hasEndedInScript(state: RunState): boolean {
  const { ending, log, rpmbuild } = state;
  const isOpen = rpmbuild.running !== null && rpmbuild.failedScript === null && log.stage !== "files";
  return isOpen && rpmbuild.shell !== "exited" && ending.kind === "failed" && hasDriverVerdict(state);
}

export function outermostProgram({ driver, mock }: RunState): Program {
  if (driver.isPresent) return "driver";
  return mock.output === null ? "rpmbuild" : "mock";
}

/** Whether the log is what rpmbuild or mock printed for a user, with neither Copr nor a build service around it. */
export function isOnConsole({ driver, isJoined, mock, service }: RunState): boolean {
  return !driver.isPresent && mock.output !== "file" && !isJoined && !service.isPresent;
}

/** Whether rpmbuild runs without mock or the driver, so that its own ending is the run's. */
export function isRpmbuildAlone(state: RunState): boolean {
  return outermostProgram(state) === "rpmbuild" && !state.isJoined;
}

export function hasWrittenBinary({ log }: RunState): boolean {
  return log.written.some(({ arch }) => arch !== "src");
}
