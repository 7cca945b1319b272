import type { Identity } from "../model/identity.ts";
import { allChroots, type Snapshot } from "../model/snapshot.ts";
import { labeller } from "./rows.ts";

/** Makes the prefix of each line where `--log` prints the logs of several chroots. A chroot keeps its prefix. */
export class LogPrefixes {
  readonly #known = new Map<string, string>();

  /**
   * A log's first lines come before any snapshot has its chroot, so the caller passes the chroot's key and identity.
   */
  of({ key, identity }: { readonly key: string; readonly identity: Identity }, takeSnapshot: () => Snapshot): string {
    const known = this.#known.get(key);
    if (known) return known;
    const others = allChroots(takeSnapshot()).filter(({ chroot }) => chroot.key !== key);
    const build = others.find((other) => identity.id !== undefined && other.build.identity.id === identity.id)?.build;
    const entry = { build: build ?? { identity }, chroot: { key, name: identity.chroot ?? null } };
    const prefix = `${labeller([...others, entry])(entry)} | `;
    if (identity.chroot !== undefined) this.#known.set(key, prefix);
    return prefix;
  }
}
