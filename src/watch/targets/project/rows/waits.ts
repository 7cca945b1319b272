import type { BuildFacts, Question } from "../../../../model/rebuild/catalog.ts";
import { type Wait, Waits } from "../../../../model/rebuild/waits.ts";
import { remember, rememberEach } from "../../../../model/remember.ts";
import type { Build, PackageRow } from "../../../../model/snapshot.ts";
import type { Survey } from "../fetch/survey.ts";
import { catalogOf } from "./catalog.ts";

/** Adds to each failure that waits for another package how that package stands. All else stays the same object. */
class WaitMarker {
  readonly #survey: Survey;
  readonly #facts: BuildFacts;
  #waits: Waits | undefined;
  readonly #builds = new WeakMap<Build, Build>();

  constructor(survey: Survey, facts: BuildFacts) {
    this.#survey = survey;
    this.#facts = facts;
  }

  get questions(): readonly Question[] {
    return this.#waits?.questions ?? [];
  }

  readonly builds = rememberEach((builds: readonly Build[]) => builds.map(this.#markBuild));

  readonly rows = rememberEach((rows: readonly PackageRow[]) => rows.map(this.#markRow));

  readonly #markBuild = (build: Build): Build => {
    if (!hasWaits(build)) return build;
    this.#waits ??= new Waits(catalogOf(this.#survey), this.#facts);
    const waits = this.#waits;
    const marked =
      this.#builds.get(build) ??
      withWaits(
        build,
        build.chroots.map((chroot) => waits.judge({ build, chroot })),
      );
    this.#builds.set(build, marked);
    return marked;
  };

  readonly #markRow = (row: PackageRow): PackageRow => {
    const waiting = waitingBuildsOf(row);
    return waiting.length === 0
      ? row
      : withBuilds(row, new Map(waiting.map((build) => [build, this.#markBuild(build)])));
  };
}

/** The marker for a survey, which is the same one until a question has been answered. */
export const markerOf = remember(
  (_, facts: BuildFacts) => [facts],
  (survey: Survey, facts: BuildFacts) => new WaitMarker(survey, facts),
);

const hasWaits = rememberEach(({ chroots }: Build) => chroots.some(({ failure }) => failure?.waitsFor));

const waitingBuildsOf = rememberEach(({ cells }: PackageRow) => [
  ...new Set(cells.flatMap(({ build, chroot }) => (chroot.failure?.waitsFor ? build : []))),
]);

const withWaits = remember(
  (_, waits: readonly (Wait | null)[]) => [JSON.stringify(waits)],
  (build: Build, waits: readonly (Wait | null)[]): Build => {
    const chroots = build.chroots.map((chroot, index) => {
      const [{ failure }, wait] = [chroot, waits[index]];
      return failure && wait ? { ...chroot, failure: { ...failure, ...wait, paste: undefined } } : chroot;
    });
    return waits.some(Boolean) ? { ...build, chroots } : build;
  },
);

const withBuilds = remember(
  (_, marked: ReadonlyMap<Build, Build>) => [...marked.values()],
  (row: PackageRow, marked: ReadonlyMap<Build, Build>): PackageRow => ({
    ...row,
    cells: row.cells.map((cell) => {
      const build = marked.get(cell.build);
      return build ? { build, chroot: build.chroots[cell.build.chroots.indexOf(cell.chroot)] ?? cell.chroot } : cell;
    }),
  }),
);
