import { groupKeyOf } from "./groups.ts";
import { type Chroot, type ChrootInBuild, isSource } from "./snapshot.ts";

/** A chroot is called `RELEASE-ARCH`, and a release has dashes of its own. */
export function splitChrootName(name: string): { release: string; arch: string } {
  const at = name.lastIndexOf("-");
  return { release: name.slice(0, Math.max(0, at)), arch: name.slice(at + 1) };
}

/**
 * The architecture or the release that a failure is confined to, such as `s390x` or `epel-9`. The build must show it:
 * the cause occurs nowhere else, nothing has succeeded there, and a chroot that differs only in that part is good.
 */
export function onlyOn(entry: ChrootInBuild): string | null {
  const { build } = entry;
  const partsOf = (chroots: readonly Chroot[]): ReturnType<typeof splitChrootName>[] =>
    chroots.flatMap((chroot) => (chroot.name && !isSource(chroot) ? splitChrootName(chroot.name) : []));
  const good = partsOf(build.chroots.filter(({ state }) => state === "succeeded"));
  if (good.length === 0) return null;
  const key = groupKeyOf(entry);
  const alike = partsOf(build.chroots.filter((chroot) => groupKeyOf({ build, chroot }) === key));
  const confinedTo = (part: "arch" | "release", other: "arch" | "release"): string | undefined => {
    const value = alike[0]?.[part];
    const isConfined = alike.every((each) => each[part] === value) && !good.some((each) => each[part] === value);
    return isConfined && good.some((each) => alike.some((bad) => bad[other] === each[other])) ? value : undefined;
  };
  const [arch, release] = [confinedTo("arch", "release"), confinedTo("release", "arch")];
  return arch && release ? `${release}-${arch}` : (arch ?? release ?? null);
}
