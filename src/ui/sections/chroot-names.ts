import { rememberLast } from "../../model/remember.ts";
import type { ChrootInBuild } from "../../model/snapshot.ts";
import { labeller, nameOf } from "../../report/rows.ts";
import { padEnd, truncateMiddle, widest } from "../../text/width.ts";
import type { Bundle } from "../state/bundles.ts";
import { type Scope, spansPackages } from "../state/pages.ts";

/** With fewer columns than this for a name, `fedora-43-x86_64` is written `f43-x86_64`. */
const wholeNameColumns = 22;

const byChroot = ({ chroot }: ChrootInBuild): string => nameOf(chroot);

/** Returns the function that names each row in a list of chroots. */
export function labellerOf(
  scope: Scope["kind"],
  bundles: readonly Bundle[],
  columns: number,
): (entry: ChrootInBuild) => string {
  if (spansPackages(scope)) return inTwoColumns(bundles.flat(), columns);
  const label = scope === "package" ? byChroot : labellerAmong(bundles.map(([first]) => first?.build.identity.package));
  return columns < wholeNameColumns
    ? (entry) =>
        label(entry)
          .replace(/\bfedora-(?=\d)/, "f")
          .replace(/\bfedora-/, "")
    : label;
}

/**
 * The labeller is cached, as it depends only on the builds' packages, which stay the same from one snapshot to the
 * next.
 */
const labellerAmong = rememberLast((packages: readonly (string | undefined)[]) => {
  const label = labeller(
    packages.map((name) => ({ build: { identity: { package: name } }, chroot: { name: null, key: "" } })),
  );
  return (entry: ChrootInBuild): string => {
    const { package: name } = entry.build.identity;
    const isNamedAfterPackage = entry.chroot.name === null && name && nameOf(entry.chroot).startsWith(name);
    return isNamedAfterPackage ? nameOf(entry.chroot) : label(entry);
  };
});

function inTwoColumns(chroots: readonly ChrootInBuild[], columns: number): (entry: ChrootInBuild) => string {
  const packageOf = ({ build: { identity } }: ChrootInBuild): string =>
    identity.package ?? `build ${identity.id ?? "?"}`;
  const chrootColumns = Math.min(widest(chroots.map(({ chroot }) => nameOf(chroot))), Math.floor(columns / 2));
  const packageColumns = Math.min(widest(chroots.map(packageOf)), columns - chrootColumns - 2);
  return (entry) => {
    const packageCell = padEnd(truncateMiddle(packageOf(entry), packageColumns), packageColumns);
    return `${packageCell}  ${truncateMiddle(nameOf(entry.chroot), columns - packageColumns - 2)}`;
  };
}
