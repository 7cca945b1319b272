import type { CoprApi } from "../../../copr/api.ts";
import { NotFound } from "../../../copr/not-found.ts";
import type { PackitJobTarget } from "../../../copr/packit.ts";
import { parseRemoteTarget } from "../../../copr/targets.ts";
import type { Finder } from "./finder.ts";

/** Finds the one build behind a page of Packit's dashboard. `name` is that page's address. */
export function packitJobFinder({ apiUrl }: PackitJobTarget, name: string, api: CoprApi): Finder {
  return {
    name,
    progress: `the build behind ${name}`,
    mayFindMore: false,
    async look(report) {
      const { id, pageUrl } = await api.packitJob(apiUrl).catch((error: unknown) => {
        throw error instanceof NotFound
          ? new NotFound("Packit knows no such job", "Check the link.", "lasting")
          : error;
      });
      const page = parseRemoteTarget(pageUrl);
      if (id !== null) report({ kind: "build", instance: page?.kind === "build" ? page.instance : null, id });
      return {
        chosen: `Chose build ${id}, which Packit's job submitted.`,
        nothing: { message: "Packit has not submitted it to Copr", advice: "Add --wait to wait for it." },
      };
    },
  };
}
