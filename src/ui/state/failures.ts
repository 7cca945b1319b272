import type { Chroot } from "../../model/snapshot.ts";

/** Under `--against`: the other project has built what fails here. */
export function failsOnlyHere({ history }: Chroot): boolean {
  return history?.change === "regression";
}
