import type { Identity } from "../model/identity.ts";
import { allChroots, type Snapshot } from "../model/snapshot.ts";
import { labeller } from "./rows.ts";

/** What stands before each line when `--log` prints the logs of several chroots. A chroot keeps its prefix. */
export class LogPrefixes {
  readonly #known = new Map<string, string>();

  /** A log's first lines come before any snapshot has its chroot, so they bring what they know of it along. */
  of({ key, identity }: { readonly key: string; readonly identity: Identity }, describe: () => Snapshot): string {
    const known = this.#known.get(key);
    if (known) return known;
    const others = allChroots(describe()).filter(({ chroot }) => chroot.key !== key);
    const build = others.find((other) => identity.id !== undefined && other.build.identity.id === identity.id)?.build;
    const entry = { build: build ?? { identity }, chroot: { key, name: identity.chroot ?? null } };
    const prefix = `${labeller([...others, entry])(entry)} | `;
    if (identity.chroot !== undefined) this.#known.set(key, prefix);
    return prefix;
  }
}
