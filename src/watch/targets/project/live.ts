import type { Chroot } from "../../../model/snapshot.ts";
import { isFinal } from "../../../model/vocabulary.ts";
import type { ChrootWatch } from "../../chroot/chroot-watch.ts";
import type { BuildWatch } from "../build.ts";
import type { TargetStatus } from "../target-watch.ts";

/** The few builds of a project that have a full watch. What those have settled is kept after they are dropped. */
export class LiveBuilds {
  readonly #create: (id: number) => BuildWatch;
  readonly #watches = new Map<number, { watch: BuildWatch; status: TargetStatus }>();
  readonly #settled = new Map<number, Map<string | null, Chroot>>();

  constructor(create: (id: number) => BuildWatch) {
    this.#create = create;
  }

  get chroots(): ChrootWatch[] {
    return [...this.#watches.values()].flatMap(({ watch }) => watch.chroots);
  }

  statusOf(id: number): TargetStatus | undefined {
    return this.#watches.get(id)?.status;
  }

  settledChroot(id: number, name: string): Chroot | undefined {
    return this.#settled.get(id)?.get(name);
  }

  /** Returns the builds whose status may have changed. */
  review(wanted: ReadonlySet<number>, isOneOfMany: boolean): number[] {
    const ids = [...new Set([...wanted, ...this.#watches.keys()])];
    return ids.filter((id) => {
      const held = this.#watches.get(id);
      if (held && !wanted.has(id) && !isExplaining(held.status)) {
        held.watch.stop();
        return this.#watches.delete(id);
      }
      if (held?.status.isDone) return false;
      const watch = held?.watch ?? this.#create(id);
      watch.review(isOneOfMany);
      const status = watch.status();
      this.#watches.set(id, { watch, status });
      const settled = chrootsOf(status).filter(({ isSettled }) => isSettled);
      const entries = settled.map((chroot) => [chroot.name, chroot] as const);
      if (entries.length > 0) this.#settled.set(id, new Map([...(this.#settled.get(id) ?? []), ...entries]));
      return true;
    });
  }

  forgetAllBut(isKept: (id: number) => boolean): void {
    for (const id of this.#settled.keys()) if (!isKept(id)) this.#settled.delete(id);
  }

  stop(): void {
    for (const { watch } of this.#watches.values()) watch.stop();
  }
}

function chrootsOf({ builds }: TargetStatus): readonly Chroot[] {
  return builds?.[0]?.chroots ?? [];
}

/** It has seen a verdict that the table may not have yet, and is reading the logs for it. */
function isExplaining(status: TargetStatus): boolean {
  return (
    !status.isDone &&
    chrootsOf(status).some(({ state, isSettled, awaitsHistory }) => isFinal(state) && (!isSettled || awaitsHistory))
  );
}
