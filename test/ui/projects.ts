// Snapshots of projects, drawn as text: a letter for the state of each cell.
import type { Build, Chroot, PackageRow, Project, Snapshot } from "../../src/model/snapshot.ts";
import { stateOfBuild } from "../../src/model/verdict.ts";
import { failsWith, observe, snapshotOf } from "../support/chroots.ts";
import { backend, makeTask } from "../support/logs.ts";

const task = makeTask();
const chrootOf = (...log: Parameters<typeof observe>) =>
  snapshotOf([observe(...log)], 750).builds[0]?.chroots[0] as Chroot;
const failedWith = (line: string) => chrootOf(backend.failed(task), failsWith(line));

const kinds: Readonly<Record<string, Chroot>> = {
  s: chrootOf(backend.succeeded(task)),
  r: chrootOf(
    backend.untilBuilding(task, { building: 700 }),
    "Executing(%build): /bin/sh -e /var/tmp/rpm-tmp.a\n[71/100] cc\n",
  ),
  A: failedWith("a.c:1:2: error: ‘size’ undeclared"),
  B: failedWith("b.c:3:4: fatal error: quill.h: No such file or directory"),
  // Failed, and its log has not been read.
  u: { ...chrootOf(backend.failed(task), undefined, { isSettled: false }), isSettled: false },
};

export const tenChroots = [
  ...["fedora-rawhide", "fedora-43"].flatMap((release) =>
    ["x86_64", "aarch64", "ppc64le", "s390x"].map((arch) => `${release}-${arch}`),
  ),
  "epel-10-x86_64",
  "epel-10-aarch64",
];

/** `cells` has a letter of `kinds` for each chroot, or a space. The last one is repeated for the rest. */
export function row(name: string, cells: string, extra: Partial<Chroot> = {}, names = tenChroots): PackageRow {
  const chroots = names.flatMap((chroot, index) => {
    const kind = kinds[cells[index] ?? cells.at(-1) ?? ""];
    return kind ? { ...kind, name: chroot, key: `${name} ${chroot}`, ...extra } : [];
  });
  const identity = { id: 9000001, owner: "@team", project: "rebuild", package: name, version: "1.0-1" };
  const build: Build = { key: name, identity, url: null, state: stateOfBuild(chroots), chroots };
  return { name, cells: chroots.map((chroot) => ({ build, chroot })) };
}

export function buildsOf(rows: readonly PackageRow[]): Build[] {
  return rows.flatMap(({ cells }) => cells[0]?.build ?? []);
}

/** With `picked`, the verdict covers only those rows, as it does without `--all`. */
export function projectOf(
  rows: readonly PackageRow[],
  extra: Partial<Project> = {},
  picked?: readonly PackageRow[],
): Snapshot {
  const empty = snapshotOf([], 750);
  const project: Project = {
    key: "project",
    name: "@team/rebuild",
    url: "https://copr.example.org/coprs/g/team/rebuild/",
    coversAll: picked === undefined,
    rows,
    chrootNames: tenChroots.toSorted(),
    overtaken: [],
    leftOut: 0,
    unread: 0,
    against: null,
    updatedAt: empty.now,
    trouble: null,
    ...extra,
  };
  return { ...empty, builds: buildsOf(picked ?? rows), projects: [project] };
}
