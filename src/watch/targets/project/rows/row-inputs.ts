import type { ProjectTarget } from "../../../../copr/targets.ts";
import type { SavedProject } from "../../../../model/rebuild/saved.ts";
import type { Build } from "../../../../model/snapshot.ts";
import type { Filters } from "../../filters.ts";
import type { Survey } from "../fetch/survey.ts";
import type { Learned, Read } from "./learned.ts";

/** All that rows are made from. */
export interface RowInputs {
  readonly survey: Survey;
  readonly learned: ReadonlyMap<number, Learned>;
  readonly instance: URL;
  /** The instance of the project that `--against` names. */
  readonly controlInstance: URL;
  /** The watched project as it stands in the file that `--against` names. */
  readonly saved: SavedProject | null;
  readonly target: ProjectTarget;
  readonly filters: Filters;
  /** Whether the logs of failures are read. Otherwise a failure is settled without them. */
  readonly explains: boolean;
}

export interface DescribedBuild {
  readonly build: Build;
  /** What must still be read before all of the build is settled. */
  readonly reads: readonly Read[];
}
