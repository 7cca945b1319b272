import { readdirSync } from "node:fs";
import { join, relative } from "node:path";
import type { demos } from "./options.ts";

export const demoMs = 19_000;

/** The demo is a replay of logs that ship beside the bundle. */
export function demoTargets(kind: (typeof demos)[number]): string[] {
  const absolute = join(import.meta.dirname, "../fixtures/demo", kind);
  const nearby = relative(".", absolute);
  const directory = nearby && !nearby.startsWith("..") ? nearby : absolute;
  return kind === "single" ? [directory] : readdirSync(directory).map((chroot) => join(directory, chroot));
}
