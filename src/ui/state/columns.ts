import { splitChrootName } from "../../model/spread.ts";
import { sourceChroot } from "../../model/vocabulary.ts";
import { takeColumns } from "../../text/width.ts";

/** A chroot's column in the grid, with the names for its heading. */
export interface Column {
  readonly name: string;
  /** The release's short name, such as `rawhide`, `f43` or `epel-10`. */
  readonly release: string;
  readonly arch: string;
  readonly short: string;
  readonly letter: string;
}

/** The known architectures, in the order of their columns. */
const architectures: readonly Pick<Column, "arch" | "short" | "letter">[] = [
  { arch: "x86_64", short: "x86", letter: "x" },
  { arch: "x86_64_v2", short: "v2", letter: "v" },
  { arch: "aarch64", short: "a64", letter: "a" },
  { arch: "ppc64le", short: "ppc", letter: "p" },
  { arch: "s390x", short: "s390", letter: "s" },
  { arch: "i386", short: "i386", letter: "i" },
  { arch: "riscv64", short: "rv64", letter: "r" },
  { arch: "armhfp", short: "arm", letter: "h" },
];

/**
 * Orders Fedora first, and each distribution's newest release first. A source build comes and goes, so it has no column
 * in the grid.
 */
export function columnsOf(chrootNames: readonly string[]): Column[] {
  return chrootNames
    .filter((name) => name !== sourceChroot)
    .map((name) => {
      const { release: system, arch } = splitChrootName(name);
      const [, family = system, version = "Infinity"] = /^(.*)-(?:(\d[\d.]*)|rawhide)$/.exec(system) ?? [];
      const known = architectures.find((each) => each.arch === arch);
      const column: Column = {
        name,
        release: system.replace(/^fedora-(?=\d)/, "f").replace(/^(?:fedora|centos|opensuse)-/, ""),
        ...(known ?? { arch, short: takeColumns(arch, 4), letter: takeColumns(arch, 1) || "?" }),
      };
      const archRank = known ? architectures.indexOf(known) : architectures.length;
      return { column, family, version: Number(version), archRank };
    })
    .sort(
      (a, b) =>
        Number(b.family.startsWith("fedora")) - Number(a.family.startsWith("fedora")) ||
        compare(a.family, b.family) ||
        compare(b.version, a.version) ||
        a.archRank - b.archRank,
    )
    .map(({ column }) => column);
}

function compare<Value>(one: Value, other: Value): number {
  return Number(one > other) - Number(one < other);
}
