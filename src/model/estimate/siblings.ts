import type { ChrootStatus } from "../chroot.ts";
import { phases, sourceChroot, stages } from "../vocabulary.ts";
import type { Forecast } from "./forecast.ts";

export function isAhead(one: ChrootStatus, other: ChrootStatus): boolean {
  return positionOf(one) > positionOf(other);
}

/** The build's other chroots that are ahead and going well. The source build is left out, since its work differs. */
export function leadersOf(status: ChrootStatus, others: readonly Forecast[]): Forecast[] {
  if (status.name === sourceChroot) return [];
  return others.filter(
    ({ status: other }) =>
      other.name !== sourceChroot && ["running", "succeeded"].includes(other.state) && isAhead(other, status),
  );
}

/** Finds a chroot of the build that has succeeded, preferring one of the same architecture. */
export function finishedSibling(status: ChrootStatus, others: readonly Forecast[]): ChrootStatus | undefined {
  const finished = leadersOf(status, others).flatMap((other) => (other.status.phase === "done" ? other.status : []));
  return finished.find((other) => isSameArch(other, status)) ?? finished[0];
}

export function isSameArch(one: ChrootStatus, other: ChrootStatus): boolean {
  return one.name?.split("-").at(-1) === other.name?.split("-").at(-1);
}

/** How far a chroot has come, as one number. The phase counts first, then the stage, then the counter. */
function positionOf({ phase, stage, progress }: ChrootStatus): number {
  const share = progress ? progress.done / (progress.total + 1) : 0;
  return phases.indexOf(phase) * (stages.length + 1) + (stage ? stages.indexOf(stage) + 1 : 0) + share;
}
