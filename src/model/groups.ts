import type { ChrootInBuild } from "./snapshot.ts";
import type { Failure } from "./verdict.ts";

/** The failures that one fix would mend. */
export interface Group {
  /** The same in every run, for the same cause. */
  readonly key: string;
  /** What its members have in common. */
  readonly summary: string;
  /** That of the first member. */
  readonly failure: Failure;
  readonly members: readonly ChrootInBuild[];
  readonly packages: readonly string[];
}

/** The failed ones among these chroots, by cause, the largest group first. */
export function groupFailures(chroots: readonly ChrootInBuild[]): Group[] {
  const groups = new Map<string, { failure: Failure; members: ChrootInBuild[] }>();
  for (const member of chroots) {
    const { failure } = member.chroot;
    const key = groupKeyOf(member);
    if (!failure || key === null) continue;
    const group = groups.get(key) ?? { failure, members: [] };
    group.members.push(member);
    groups.set(key, group);
  }
  return [...groups]
    .map(([key, { failure, members }]) => {
      const packages = [...new Set(members.flatMap(({ build }) => build.identity.package ?? []))].sort();
      return { key, summary: failure.summary, failure, members, packages };
    })
    .sort((a, b) => b.members.length - a.members.length);
}

/** `null` for a chroot that has not failed. */
export function groupKeyOf({ build, chroot: { failure } }: ChrootInBuild): string | null {
  if (!failure) return null;
  return (
    causeKeyOf(failure) ?? [failure.kind, build.identity.package ?? build.key, fingerprint(failure.summary)].join(":")
  );
}

/** Equal for failures that one fix would mend; `null` where a failure says too little to equal another's. */
export function causeKeyOf({ kind, line, summary }: Failure): string | null {
  return kind === "unknown" || line === null ? null : [kind, fingerprint(summary)].join(":");
}

/** One cause reads a little differently in each chroot: in its architecture, dist tag, addresses and temporary names. */
function fingerprint(summary: string): string {
  return summary
    .replace(/\b(?:x86[_-]64|aarch[-]?64|ppc(?:64le|-64)|s390(?:x|-64)|i[36]86|x86-32|riscv-?64|armv7hl)\b/g, "ARCH")
    .replace(/\.(?:fc|el|eln|mga|amzn)\d+(?:_\d+)?|\b(?:fedora|epel|centos-stream|rhel)-(?:\d+|rawhide|eln)/g, "")
    .replace(/0x[\da-f]+|rpm-tmp\.\w+|\/tmp\/cc\w+|\bpython3\.\d+|\(IP: [^)]*\)/g, "")
    .replace(/\blib64\b/g, "lib");
}
