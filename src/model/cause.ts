import type { InstalledPackage, Remedy, SpecTraces } from "./remedy.ts";
import type { Blame, FailureKind, Stage } from "./vocabulary.ts";

export const maxExcerptLines = 20;
export const maxFindings = 100;

/** One thing that failed: a dependency, a test, a source file, a patch or a packaged file. */
export interface Finding {
  readonly line: number | null;
  readonly summary: string;
}

/** Why a chroot failed, as one log tells it. All its text is safe to print. */
export interface Cause {
  readonly kind: FailureKind;
  readonly stage: Stage | null;
  /** The cause as one line, in the tool's own words, without the build directory in its paths. */
  readonly summary: string;
  /** The cause's line in the log, counted from 1 as `sed -n` does, or `null` where no line can be named. */
  readonly line: number | null;
  /** Consecutive lines of the log that hold the cause. */
  readonly excerpt: readonly string[];
  /** The line number at which the excerpt starts. */
  readonly excerptLine: number | null;
  readonly blame: Blame;
  /** What to do about the failure, as a sentence. */
  readonly nextStep: string;
  /** The advice of `nextStep` laid out for pasting, where it holds more than a few words for the spec. */
  readonly paste?: { readonly lead: string; readonly lines: readonly string[] };
  /** The data from which the advice is worded. Only a cause in a builder log has a remedy. */
  readonly remedy?: Remedy;
  /** What the log shows of the spec. The traces are kept only with a remedy that changes the spec. */
  readonly specTraces?: SpecTraces;
  /** The other package that is at fault, where the log shows one. */
  readonly culprit?: string;
  /** For each thing that the build waits for, the requirements or packages whose build could bring it. */
  readonly waitsFor?: readonly (readonly string[])[];
  /** The build was allowed to use the network, which a new submission has to ask for again. */
  readonly hadNetwork?: boolean;
  /** Each distinct thing that failed, the cause first, up to `maxFindings`. */
  readonly findings: readonly Finding[];
  /** How many things failed, listed or not, by the test runner's own total where it prints one. */
  readonly findingCount: number;
  /** What is lacking or too old, as BuildRequires would name it, or else as the log does. */
  readonly missing: readonly string[];
  /** The buildroot's packages that bear on the failure: they are there, yet do not fit or are not found. */
  readonly installed: readonly InstalledPackage[];
  /** The command that failed. */
  readonly command: string | null;
  /** The bare names of what failed, sorted, so that chroots with the same findings have equal lists. */
  readonly subjects?: readonly string[];
  /**
   * The error message without its file and line. It is set where the same message in another package would have the
   * same fix.
   */
  readonly gist?: string;
  /** The name of the rule that picked the line in a builder log. */
  readonly rule?: string;
  /** The first line of the matching signature's sample, by which that signature can be found in the tables. */
  readonly signature?: string;
}

type Details = Pick<Cause, "findings" | "findingCount" | "missing" | "installed" | "command">;

/** Fills in the details of a cause of which only the summary is known, which then is its one finding. */
export function withSoleFinding<BareCause extends Finding>(cause: BareCause): BareCause & Details {
  const { line, summary } = cause;
  return { ...cause, findings: [{ line, summary }], findingCount: 1, missing: [], installed: [], command: null };
}
