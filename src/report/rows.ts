import { basename } from "node:path";
import type { SignedPackage } from "../model/signed-package.ts";
import type { Build, Chroot } from "../model/snapshot.ts";
import { oneLine } from "../text/sanitize.ts";
import { withoutSecrets } from "../text/secrets.ts";
import { type StyledLine, span } from "../text/styled.ts";
import { padEnd, truncate, widest } from "../text/width.ts";

/** As much of a chroot and its build as it takes to name them. */
interface Nameable {
  readonly build: Pick<Build, "identity">;
  readonly chroot: Pick<Chroot, "name" | "key">;
}

export function nameOf({ name, key }: Nameable["chroot"]): string {
  return name ?? (key === "-" ? "stdin" : oneLine(basename(withoutSecrets(key))));
}

/**
 * Returns a function that labels chroots: by name alone within one build, and by package or build id as well among
 * several.
 */
export function labeller(chroots: readonly Nameable[]): (entry: Nameable) => string {
  const builds = [...new Set(chroots.map(({ build }) => build))];
  if (builds.length <= 1) return ({ chroot }) => nameOf(chroot);
  const needsId = new Set(builds.map(({ identity }) => identity.package)).size < builds.length;
  return ({ build: { identity }, chroot }) =>
    [needsId || !identity.package ? identity.id : undefined, identity.package, nameOf(chroot)]
      .filter(Boolean)
      .join(" ");
}

/**
 * Draws each package's name, version and architecture in columns. Where room is short, the version is dropped first.
 */
export function signedRows(signed: readonly SignedPackage[], columns: number): StyledLine[] {
  const versionOf = ({ version, release }: SignedPackage): string => `${version}-${release}`;
  const archWidth = widest(signed.map(({ arch }) => arch));
  const versionWidth = widest(signed.map(versionOf));
  const nameWidth = Math.min(widest(signed.map(({ name }) => name)), columns - archWidth - 2);
  const showsVersion = nameWidth + versionWidth + archWidth + 4 <= columns;
  return signed.map((rpm) => [
    span(padEnd(truncate(rpm.name, nameWidth), nameWidth + 2)),
    span(`${showsVersion ? padEnd(versionOf(rpm), versionWidth + 2) : ""}${rpm.arch}`, "dim"),
  ]);
}

/** Adds up the seconds of each phase, over all attempts of a retried build. */
export function phaseTotals({ phases }: Chroot): Map<string, number> {
  const totals = new Map<string, number>();
  for (const { name, seconds } of phases) totals.set(name, (totals.get(name) ?? 0) + seconds);
  return totals;
}
