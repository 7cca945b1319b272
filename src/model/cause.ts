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
  /** One line, in the tool's own words, without the build directory in its paths. */
  readonly summary: string;
  /** 1-based, as `sed -n` counts; `null` where no line can be named. */
  readonly line: number | null;
  /** Consecutive lines of the log that hold the cause. */
  readonly excerpt: readonly string[];
  /** The line number of the first of them. */
  readonly excerptLine: number | null;
  readonly blame: Blame;
  /** What to do about it, as a sentence. */
  readonly nextStep: string;
  /** The same advice laid out for pasting, where it holds more than a few words for the spec. */
  readonly paste?: { readonly lead: string; readonly lines: readonly string[] };
  /** What the advice is made from, for a cause in a builder log. */
  readonly remedy?: Remedy;
  /** Kept beside a remedy that changes the spec. */
  readonly specTraces?: SpecTraces;
  /** The other package that is at fault, where the log shows one. */
  readonly culprit?: string;
  /** For each thing that the build waits for, the requirements or packages whose build could bring it. */
  readonly waitsFor?: readonly (readonly string[])[];
  /** The build was allowed to use the network, which a new submission has to ask for again. */
  readonly hadNetwork?: boolean;
  /** Each distinct thing that failed, the cause first, up to `maxFindings`. */
  readonly findings: readonly Finding[];
  /** How many there are, by the test runner's own total where it prints one. */
  readonly findingCount: number;
  /** What is lacking or too old, as BuildRequires would name it, or else as the log does. */
  readonly missing: readonly string[];
  /** The buildroot's packages that bear on the failure: they are there, yet do not fit or are not found. */
  readonly installed: readonly InstalledPackage[];
  /** The command that failed. */
  readonly command: string | null;
  /** What failed, by name alone and sorted: the same in chroots whose findings agree. */
  readonly subjects?: readonly string[];
  /** The message without its place, where another package's failure with that message would have the same fix. */
  readonly gist?: string;
  /** The name of the rule that picked the line in a builder log. */
  readonly rule?: string;
  /** The first line of the sample of the signature that fits it, by which that row is found in the tables. */
  readonly signature?: string;
}

type Details = Pick<Cause, "findings" | "findingCount" | "missing" | "installed" | "command">;

/** For a cause of which no more is known than its summary. */
export function withSoleFinding<Account extends Finding>(account: Account): Account & Details {
  const { line, summary } = account;
  return { ...account, findings: [{ line, summary }], findingCount: 1, missing: [], installed: [], command: null };
}
