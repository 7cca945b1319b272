import { stateOfApi } from "../../../../copr/states.ts";
import type { Catalog } from "../../../../model/rebuild/catalog.ts";
import { sourceChroot } from "../../../../model/vocabulary.ts";
import { packageOf, type Survey } from "../fetch/survey.ts";

export function catalogOf({ rows, notGood, good }: Survey): Catalog {
  const cellsByName = new Map(rows.flatMap(({ package: name, cells }) => (name === undefined ? [] : [[name, cells]])));
  const goodBuilds = new Map(good);
  const failed = new Set([...notGood.values()].filter(({ state }) => state === "failed").map(packageOf));
  return {
    names: [...cellsByName.keys()],
    latest(name, chroot) {
      const cells = cellsByName.get(name) ?? [];
      // A build that has no chroots yet, or never got any, stands for all of them.
      const cell = cells.find((each) => each.chroot === chroot) ?? cells.find((each) => each.chroot === sourceChroot);
      return cell && { state: stateOfApi(cell.word), buildId: cell.buildId, version: cell.version };
    },
    goodBuild: (name) =>
      cellsByName.get(name)?.find(({ word }) => word === "succeeded")?.buildId ?? goodBuilds.get(name),
    hasFailed: (name) => failed.has(name),
    startOf: (buildId) => notGood.get(buildId)?.started_on ?? null,
  };
}
