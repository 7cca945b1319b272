import type { Finding } from "../model/cause.ts";
import type { Failure } from "../model/failure.ts";
import type { History } from "../model/history.ts";
import type { ChrootInBuild } from "../model/snapshot.ts";
import { onlyOn } from "../model/spread.ts";
import type { Blame, FailureKind } from "../model/vocabulary.ts";
import { oneLine } from "../text/sanitize.ts";
import { hiddenQuery } from "../text/secrets.ts";
import { shellWord } from "../text/words.ts";
import { type Retry, retryOf } from "./retry.ts";
import { nameOf } from "./rows.ts";

/** All that is told of one cause. Plain text, Markdown and the screen only lay it out. */
export interface FailureView {
  /** `Compile error in %build` */
  readonly heading: string;
  /** `the package's fault` */
  readonly blame: string | null;
  /** The architecture or the release to which it is confined. */
  readonly onlyOn: string | null;
  readonly summary: string;
  readonly excerpt: Pick<Failure, "excerpt" | "excerptLine" | "line">;
  readonly chrootNames: readonly string[];
  /** What else failed besides the cause, and how many such things there are, listed or not. */
  readonly otherFindings: readonly Finding[];
  readonly otherCount: number;
  readonly findingCount: number;
  /** What is missing, unless the advice names all of it. */
  readonly missing: readonly string[];
  /** Empty where the log does not tell the fix. */
  readonly advice: string;
  /** Lines for the spec that the advice leads up to: the patch's changes where there is one. */
  readonly paste: readonly string[];
  readonly patch: string | null;
  /** The build's own command that failed. */
  readonly command: string | null;
  readonly log: LogPlace | null;
  /** The rest is told only where all members are of one build. */
  readonly isOneBuild: boolean;
  readonly history: History | undefined;
  readonly retry: Retry;
}

export interface LogPlace {
  /** A path, a URL or `standard input`. */
  readonly name: string;
  readonly isPipe: boolean;
  readonly line: number | null;
  /** The command that opens the log at the cause. */
  readonly openCommand: string | null;
}

export const kindNames: Readonly<Record<FailureKind, string>> = {
  source: "Source problem",
  dependency: "Dependency problem",
  patch: "Patch does not apply",
  configure: "Configure error",
  compile: "Compile error",
  link: "Link error",
  test: "Test failure",
  packaging: "Packaging error",
  timeout: "Timeout",
  "out-of-memory": "Out of memory",
  "disk-full": "Disk full",
  network: "Network failure",
  infrastructure: "Infrastructure failure",
  signing: "Signing failure",
  publishing: "Publishing failure",
  unknown: "Unknown cause",
};

const blameNotes: Readonly<Record<Blame, string | null>> = {
  package: "the package's fault",
  copr: "Copr's fault: submitting again may help",
  unknown: null,
};

/** `failure` is that of the first of the `members`, which all have its cause. */
export function viewOf(failure: Failure, members: readonly ChrootInBuild[]): FailureView {
  const { kind, stage, summary, findings, findingCount, missing, nextStep, command } = failure;
  const [first] = members;
  const sole = first && members.every(({ build }) => build === first.build) ? first : undefined;
  // What fails in these two stages is mock's call of dnf: a page of options that nobody wrote.
  const isOwnCommand = stage !== "buildroot" && stage !== "builddep";
  // A summary such as "5 tests failed" is none of the findings.
  const otherFindings = findingCount > 1 ? findings.filter((finding) => finding.summary !== summary) : [];
  return {
    heading: `${kindNames[kind]}${stage && stage !== kind ? ` in ${stage}` : ""}`,
    blame: blameNotes[failure.blame],
    onlyOn: sole ? onlyOn(sole) : null,
    summary,
    excerpt: failure,
    chrootNames: [...new Set(members.map(({ chroot }) => nameOf(chroot)))],
    otherFindings,
    findingCount,
    otherCount: findingCount > 1 ? findingCount - (findings.length - otherFindings.length) : 0,
    missing:
      (failure.remedy?.kind === "add-build-requires" && failure.remedy.names.length >= missing.length) ||
      missing.every((name) => nextStep.includes(name))
        ? []
        : missing,
    ...adviceOf(failure),
    command: isOwnCommand && command !== null ? oneLine(command) : null,
    log: logPlaceOf(failure),
    isOneBuild: sole !== undefined,
    history: sole?.chroot.history,
    retry: retryOf(members),
  };
}

function adviceOf({ nextStep, paste, remedy, patch }: Failure): Pick<FailureView, "advice" | "paste" | "patch"> {
  const diff = patch?.diff ?? null;
  if (diff === null)
    return {
      advice: remedy?.kind === "unknown" ? "" : (paste?.lead ?? nextStep),
      paste: paste?.lines ?? [],
      patch: null,
    };
  const changes = diff
    .split("\n")
    .slice(2)
    .filter((line) => /^[+-]/.test(line));
  return {
    advice: paste ? "Change the spec:" : nextStep,
    paste: changes.map((line) => `${line[0]} ${oneLine(line.slice(1))}`),
    patch: diff,
  };
}

export function logPlaceOf({ log, line }: Failure): LogPlace | null {
  if (log === null) return null;
  const canOpen = oneLine(log) === log && !log.endsWith(hiddenQuery) && !/^(?:-|\/dev\/.*|\/proc\/.*)$/.test(log);
  const openCommand = canOpen ? `copr-watch --log ${shellWord(log.replace(/^-/, "./-"))}` : null;
  return { name: log === "-" ? "standard input" : oneLine(log), isPipe: log === "-", line, openCommand };
}
