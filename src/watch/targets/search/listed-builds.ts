import type { BuildQuery, CoprApi } from "../../../copr/api.ts";
import { NotFound } from "../../../copr/not-found.ts";
import type { ApiBuild } from "../../../copr/schemas.ts";

/** A project's builds, newest first, or `null` if the project has been deleted since it was listed. */
export function listedBuilds(api: CoprApi, query: BuildQuery): Promise<ApiBuild[] | null> {
  return api.builds(query).catch((error: unknown) => {
    if (error instanceof NotFound) return null;
    throw error;
  });
}
