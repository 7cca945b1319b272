import { knownFailure } from "../../model/failure.ts";
import type { Group } from "../../model/groups.ts";
import { type Against, type ChangedPackage, isNews } from "../../model/history.ts";
import type { Blocker } from "../../model/rebuild/blockers.ts";
import { rememberEach, rememberLast } from "../../model/remember.ts";
import type { ChrootInBuild } from "../../model/snapshot.ts";
import { isBad, isFinal } from "../../model/vocabulary.ts";
import { markOf } from "../../report/comparison.ts";
import type { Bundle } from "./bundles.ts";
import type { Narrowing } from "./pages.ts";
import type { TableRow } from "./table.ts";
import { patternOf } from "./typing.ts";

type Texts = readonly (string | null | undefined)[];

const emptyBundle: Bundle = [];

const narrowings: Readonly<Record<Narrowing, (entry: ChrootInBuild) => boolean>> = {
  // A builder that is kept for ssh has its failure before its verdict.
  failures: ({ chroot }) => isBad(chroot.state) || chroot.failure !== null,
  unfinished: ({ chroot }) => !isFinal(chroot.state),
  news: ({ chroot }) => isNews(chroot.history) || chroot.isFixed === true,
};

/** Returns a function that keeps those chroots of a bundle that pass the filters. */
export const chrootFilter = rememberLast(
  (filter: string, only: Narrowing | null, against: Against | null): ((bundle: Bundle) => Bundle) => {
    if (filter === "" && !only) return (bundle) => bundle;
    const matches = matcherOf(filter);
    const passes = (entry: ChrootInBuild): boolean => {
      const { build, chroot } = entry;
      return (
        (!only || narrowings[only](entry)) &&
        matches([build.identity.package, chroot.name, knownFailure(chroot)?.summary, markOf(chroot, against)])
      );
    };
    return rememberEach((bundle: Bundle) => {
      const kept = bundle.filter(passes);
      return kept.length === bundle.length ? bundle : kept.length === 0 ? emptyBundle : kept;
    });
  },
);

const rowTest = rememberLast((filter: string, only: Narrowing | null) => {
  const matches = matcherOf(filter);
  return rememberEach(
    ({ name, cells, explained, marks }: TableRow) =>
      (!only || cells.some(narrowings[only])) &&
      matches([name, ...marks, ...explained.map(({ chroot }) => chroot.failure?.summary)]),
  );
});

export const filterRows = rememberLast((rows: readonly TableRow[], filter: string, only: Narrowing | null) =>
  filter === "" && !only ? rows : rows.filter(rowTest(filter, only)),
);

export const filterGroups = rememberLast((groups: readonly Group[], filter: string) => {
  const matches = matcherOf(filter);
  return groups.filter(({ summary, packages }) => matches([summary, ...packages]));
});

export const filterBlockers = rememberLast((blockers: readonly Blocker[], filter: string) => {
  const matches = matcherOf(filter);
  return blockers.filter(({ package: name, blocks }) => matches([name, ...blocks]));
});

export const filterChanges = rememberLast((changes: readonly ChangedPackage[], filter: string) => {
  const matches = matcherOf(filter);
  return changes.filter(({ name }) => matches([name]));
});

/** Returns a test that passes when each word of the filter is in at least one of the texts. */
function matcherOf(filter: string): (texts: Texts) => boolean {
  const patterns = filter.split(" ").filter(Boolean).map(patternOf);
  return (texts) => patterns.every((pattern) => texts.some((text) => text && pattern.test(text)));
}
