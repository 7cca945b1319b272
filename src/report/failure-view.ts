import type { Finding } from "../model/cause.ts";
import type { Failure } from "../model/failure.ts";
import type { History } from "../model/history.ts";
import type { ChrootInBuild } from "../model/snapshot.ts";
import { onlyOn } from "../model/spread.ts";
import type { FailureKind } from "../model/vocabulary.ts";
import { oneLine } from "../text/sanitize.ts";
import { hiddenQuery } from "../text/secrets.ts";
import { listSome, shellWord } from "../text/words.ts";
import { type Retry, retryOf } from "./retry.ts";
import { nameOf } from "./rows.ts";

/** All that is told of one cause. Plain text, Markdown and the screen only lay it out. */
export interface FailureView {
  /** `Compile error in %build` */
  readonly heading: string;
  /** Said only where the fault is Copr's or another package's. */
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
  readonly log: CauseLocation | null;
  /** The rest is told only where all members are of one build. */
  readonly isOneBuild: boolean;
  readonly history: History | undefined;
  readonly retry: Retry;
}

export interface CauseLocation {
  /** A path, a URL or `standard input`. */
  readonly name: string;
  readonly isPipe: boolean;
  readonly line: number | null;
  /** The command that opens the log at the cause. */
  readonly openCommand: string | null;
}

/** Each member's build is searched for where its failure is confined to, and a screen asks every second. */
const maxComparedMembers = 200;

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

/** `failure` is that of the first of the `members`, which all have its cause. */
export function viewOf(failure: Failure, members: readonly ChrootInBuild[]): FailureView {
  const { kind, findings, findingCount, missing, nextStep, command, remedy } = failure;
  const common = <Value>(of: (member: ChrootInBuild) => Value): Value | null => {
    const values = new Set(members.map(of));
    return values.size === 1 ? ([...values][0] ?? null) : null;
  };
  const stage = common(({ chroot }) => chroot.failure?.stage);
  const [first] = members;
  const sole = first && members.every(({ build }) => build === first.build) ? first : undefined;
  // What fails in these two stages is mock's call of dnf: a page of options that nobody wrote.
  const isOwnCommand = failure.stage !== "buildroot" && failure.stage !== "builddep";
  // A list is told once. The lines to paste have the unpackaged files, and `missing` or the advice has what is lacking.
  const isUnpackaged = remedy?.kind === "package-files" && findingCount > 1;
  const isListed = isUnpackaged || (missing.length > 1 && missing.length >= findingCount);
  const summary = isUnpackaged ? `${findingCount} files are installed, but not packaged` : failure.summary;
  // A summary such as "5 tests failed" is none of the findings.
  const otherFindings = findingCount > 1 && !isListed ? findings.filter((finding) => finding.summary !== summary) : [];
  const causeEnd = (failure.line ?? 0) - (failure.excerptLine ?? 0) + 1;
  return {
    heading: `${kindNames[kind]}${stage && stage !== kind ? ` in ${stage}` : ""}`,
    blame: blameOf(failure),
    onlyOn: members.length <= maxComparedMembers ? common(onlyOn) : null,
    summary,
    excerpt: isUnpackaged ? { ...failure, excerpt: failure.excerpt.slice(0, causeEnd) } : failure,
    chrootNames: [...new Set(members.map(({ chroot }) => nameOf(chroot)))],
    otherFindings,
    findingCount,
    otherCount: findingCount > 1 && !isListed ? findingCount - (findings.length - otherFindings.length) : 0,
    missing:
      (failure.remedy?.kind === "add-build-requires" && failure.remedy.names.length >= missing.length) ||
      missing.every((name) => nextStep.includes(name))
        ? []
        : missing,
    ...adviceOf(failure),
    command: isOwnCommand && command !== null ? oneLine(command) : null,
    log: causeLocationOf(failure),
    isOneBuild: sole !== undefined,
    history: sole?.chroot.history,
    retry: retryOf(members),
  };
}

function blameOf({ blame, culprit, blockedBy, builtSince }: Failure): string | null {
  if (blockedBy) return `blocked by ${listSome(blockedBy, 3)}`;
  if (blame === "copr") return "Copr's fault: submitting again may help";
  return culprit && !builtSince ? `another package's fault: ${oneLine(culprit)}` : null;
}

function adviceOf({ nextStep, paste, remedy, patch }: Failure): Pick<FailureView, "advice" | "paste" | "patch"> {
  const diff = patch?.diff ?? null;
  if (diff === null)
    return {
      advice: remedy?.kind === "unknown" || (remedy?.kind === "skip-tests" && !paste) ? "" : (paste?.lead ?? nextStep),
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

export function causeLocationOf({ log, line }: Failure): CauseLocation | null {
  if (log === null) return null;
  const canOpen = oneLine(log) === log && !log.endsWith(hiddenQuery) && !/^(?:-|\/dev\/.*|\/proc\/.*)$/.test(log);
  const openCommand = canOpen ? `copr-watch --log ${shellWord(log.replace(/^-/, "./-"))}` : null;
  return { name: log === "-" ? "standard input" : oneLine(log), isPipe: log === "-", line, openCommand };
}
