import type { ChrootStatus } from "../chroot.ts";
import { phases, sourceChroot, stages } from "../vocabulary.ts";
import type { Forecast } from "./forecast.ts";

export function isAhead(one: ChrootStatus, other: ChrootStatus): boolean {
  return positionOf(one) > positionOf(other);
}

/** The other chroots of the build that are ahead and going well. The source build does other work than they. */
export function leadersOf(status: ChrootStatus, others: readonly Forecast[]): Forecast[] {
  if (status.name === sourceChroot) return [];
  return others.filter(
    ({ status: other }) =>
      other.name !== sourceChroot && ["running", "succeeded"].includes(other.state) && isAhead(other, status),
  );
}

/** One of the same architecture, if there is one. */
export function finishedSibling(status: ChrootStatus, others: readonly Forecast[]): ChrootStatus | undefined {
  const finished = leadersOf(status, others).flatMap((other) => (other.status.phase === "done" ? other.status : []));
  return finished.find((other) => isSameArch(other, status)) ?? finished[0];
}

export function isSameArch(one: ChrootStatus, other: ChrootStatus): boolean {
  return one.name?.split("-").at(-1) === other.name?.split("-").at(-1);
}

/** The phase counts first, then the stage, then the counter. */
function positionOf({ phase, stage, progress }: ChrootStatus): number {
  const share = progress ? progress.done / (progress.total + 1) : 0;
  return phases.indexOf(phase) * (stages.length + 1) + (stage ? stages.indexOf(stage) + 1 : 0) + share;
}
