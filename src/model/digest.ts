import type { BackendLog } from "./backend-log.ts";
import type { BuilderLog } from "./builder-log.ts";

/**
 * What a text said about one task, that is, one chroot of one build. It is plain data, which survives JSON.
 * A log fills one of the two fields; both are filled where both logs were saved into one file.
 */
export interface Digest {
  readonly backend: BackendLog | null;
  readonly builder: BuilderLog | null;
}
