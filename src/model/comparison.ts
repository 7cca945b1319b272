import type { Buildroot } from "./builder-log.ts";
import { compareBuildroots } from "./buildroot.ts";
import type { Failure } from "./failure.ts";
import { causeKeyOf } from "./groups.ts";
import type { Change, History } from "./history.ts";

/** How one chroot of one build went. What its logs would tell is `null` where they are gone or unread. */
export interface ChrootResult {
  readonly buildId: number | null;
  readonly url: string | null;
  readonly isGood: boolean;
  readonly failure: Failure | null;
  readonly buildroot: Buildroot | null;
}

/** The earlier results that a failure is compared with. */
export interface Past {
  readonly previous: ChrootResult | null;
  /** The result whose buildroot is compared: the last good build, or whatever `--against` names. */
  readonly reference: ChrootResult | null;
  /** The results come from the API alone, and their logs are still to be read. */
  readonly isRough?: true;
}

export function historyOf(failure: Failure, buildroot: Buildroot | null, past: Past): History {
  const { previous, reference, isRough } = past;
  const failureTexts = [
    ...failure.installed.map(({ name }) => name),
    ...failure.missing,
    failure.summary,
    ...failure.findings.map(({ summary }) => summary),
    ...failure.excerpt,
  ];
  const lastGood = reference?.isGood ? reference : null;
  return {
    change: changeSince(previous, failure),
    lastGoodBuild: lastGood?.buildId ?? null,
    lastGoodUrl: lastGood?.url ?? null,
    previousBuild: previous?.buildId ?? null,
    changedPackages:
      buildroot && reference?.buildroot ? changesOf(reference.buildroot, buildroot, failure, failureTexts) : null,
    isRough,
  };
}

function changeSince(previous: ChrootResult | null, failure: Failure): Change {
  if (!previous) return "first-build";
  if (previous.isGood) return "regression";
  const [oldKey, newKey] = [previous.failure && causeKeyOf(previous.failure), causeKeyOf(failure)];
  if (oldKey === null || newKey === null) return "failed-before";
  return oldKey === newKey ? "same-cause" : "new-cause";
}

/** A build that stopped before its BuildRequires were all installed lacks many packages, but none has been dropped. */
function changesOf(
  before: Buildroot,
  after: Buildroot,
  { stage }: Failure,
  failureTexts: readonly string[],
): History["changedPackages"] {
  const isPartial = stage !== null && ["source", "buildroot", "srpm", "builddep"].includes(stage);
  return compareBuildroots(before, after, failureTexts).filter((change) => !isPartial || change.after !== null);
}
