import type { Finding } from "../model/cause.ts";
import type { Failure } from "../model/failure.ts";
import type { History } from "../model/history.ts";
import type { ChrootInBuild } from "../model/snapshot.ts";
import { onlyOn } from "../model/spread.ts";
import type { FailureKind } from "../model/vocabulary.ts";
import { oneLine } from "../text/sanitize.ts";
import { hiddenQuery } from "../text/secrets.ts";
import { listSome, nameOfInput, shellWord } from "../text/words.ts";
import { type Retry, retryOf } from "./retry.ts";
import { nameOf } from "./rows.ts";

/** Everything that is reported of one cause. Plain text, Markdown and the screen only lay it out. */
export interface FailureView {
  /** The kind and the stage of the failure, as in `Compile error in %build`. */
  readonly heading: string;
  /** Whose fault the failure is, which is said only where it is Copr's or another package's. */
  readonly blame: string | null;
  /** The architecture or the release to which the failure is confined. */
  readonly onlyOn: string | null;
  readonly summary: string;
  readonly excerpt: Pick<Failure, "excerpt" | "excerptLine" | "line">;
  readonly chrootNames: readonly string[];
  /** What else failed besides the cause, and how many such things there are, listed or not. */
  readonly otherFindings: readonly Finding[];
  readonly otherCount: number;
  readonly findingCount: number;
  /** The missing dependencies. The list is empty where the advice already names them all. */
  readonly missing: readonly string[];
  /** What to do next. The advice is empty where the log does not tell the fix. */
  readonly advice: string;
  /** The lines for the spec that follow the advice. Where there is a patch, they are its changed lines. */
  readonly paste: readonly string[];
  readonly patch: string | null;
  /** The build's own command that failed. */
  readonly command: string | null;
  readonly log: CauseLocation | null;
  /** Whether all the failed chroots are of one build. Only then are the history and the ways to resubmit given. */
  readonly isOneBuild: boolean;
  readonly history: History | undefined;
  readonly retry: Retry;
}

export interface CauseLocation {
  /** The log's path or URL, or `standard input`. */
  readonly name: string;
  readonly isPipe: boolean;
  readonly line: number | null;
  /** The command that opens the log at the cause. */
  readonly openCommand: string | null;
}

/** A larger group gets no `onlyOn`, since finding it searches each member's build, and a screen asks every second. */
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

/** Gathers what is reported of a cause. All `members` have that cause, and `failure` is the first member's. */
export function viewOf(failure: Failure, members: readonly ChrootInBuild[]): FailureView {
  const { kind, findings, findingCount, missing, nextStep, command, remedy } = failure;
  const sharedValue = <Value>(of: (member: ChrootInBuild) => Value): Value | null => {
    const values = new Set(members.map(of));
    return values.size === 1 ? ([...values][0] ?? null) : null;
  };
  const stage = sharedValue(({ chroot }) => chroot.failure?.stage);
  const [first] = members;
  const firstOfOneBuild = first && members.every(({ build }) => build === first.build) ? first : undefined;
  // What fails in these two stages is mock's call of dnf: a page of options that nobody wrote.
  const isOwnCommand = failure.stage !== "buildroot" && failure.stage !== "builddep";
  // No list is printed twice. Unpackaged files are already in the lines to paste, and missing dependencies in `missing`
  // or the advice.
  const isUnpackaged = remedy?.kind === "package-files" && findingCount > 1;
  const isListedElsewhere = isUnpackaged || (missing.length > 1 && missing.length >= findingCount);
  const summary = isUnpackaged ? `${findingCount} files are installed, but not packaged` : failure.summary;
  // A summary such as "5 tests failed" is not itself a finding, so all findings are then listed.
  const otherFindings =
    findingCount > 1 && !isListedElsewhere ? findings.filter((finding) => finding.summary !== summary) : [];
  const causeEnd = (failure.line ?? 0) - (failure.excerptLine ?? 0) + 1;
  return {
    heading: `${kindNames[kind]}${stage && stage !== kind ? ` in ${stage}` : ""}`,
    blame: blameOf(failure),
    onlyOn: members.length <= maxComparedMembers ? sharedValue(onlyOn) : null,
    summary,
    excerpt: isUnpackaged ? { ...failure, excerpt: failure.excerpt.slice(0, causeEnd) } : failure,
    chrootNames: [...new Set(members.map(({ chroot }) => nameOf(chroot)))],
    otherFindings,
    findingCount,
    otherCount: findingCount > 1 && !isListedElsewhere ? findingCount - (findings.length - otherFindings.length) : 0,
    missing:
      (failure.remedy?.kind === "add-build-requires" && failure.remedy.names.length >= missing.length) ||
      missing.every((name) => nextStep.includes(name))
        ? []
        : missing,
    ...adviceOf(failure),
    command: isOwnCommand && command !== null ? oneLine(command) : null,
    log: causeLocationOf(failure),
    isOneBuild: firstOfOneBuild !== undefined,
    history: firstOfOneBuild?.chroot.history,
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
  return { name: oneLine(nameOfInput(log)), isPipe: log === "-", line, openCommand };
}
