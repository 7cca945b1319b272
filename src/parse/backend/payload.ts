import * as z from "zod/mini";
import type { BackendEvent } from "../../model/backend-log.ts";
import { parseJson } from "../../text/json.ts";
import { oneLine } from "../../text/sanitize.ts";

// Keys come and go between Copr's releases, so a missing or odd value is ignored and the rest is still read.
const text = z.catch(z.optional(z.pipe(z.string().check(z.maxLength(1000)), z.transform(oneLine))), undefined);
const positive = z.catch(z.optional(z.number().check(z.positive(), z.lt(1e15))), undefined);

const job = z.object({
  build_id: positive,
  project_owner: text,
  project_name: text,
  project_dirname: text,
  chroot: text,
  package_name: text,
  package_version: text,
  // A source build learns its package as it runs, and reports it under these two keys.
  pkg_name: text,
  pkg_version: text,
  timeout: positive,
  rpmeta_prediction: positive,
  frontend_base_url: text,
  results_repo_url: text,
  result_dir: text,
  uses_devel_repo: z.catch(z.boolean(), false),
});
const payload = z.object({ builds: z.array(job) });

/** Reads the JSON of `Sending build state back to frontend`. Damaged JSON gives no events. */
export function eventsOfPayload(json: string): BackendEvent[] {
  const build = payload.safeParse(parseJson(json)).data?.builds[0];
  if (!build) return [];
  const resultsPath = [build.results_repo_url, build.chroot, build.result_dir];
  const identity = {
    id: build.build_id,
    owner: build.project_owner,
    project: build.project_name,
    directory: build.project_dirname,
    chroot: build.chroot,
    package: build.package_name ?? build.pkg_name,
    version: build.package_version ?? build.pkg_version,
    instanceUrl: build.frontend_base_url,
    resultsUrl: resultsPath.every(Boolean) ? `${resultsPath.join("/")}/` : undefined,
  };
  const events: BackendEvent[] = [{ kind: "identified", identity }];
  if (build.timeout) events.push({ kind: "timeout-told", seconds: build.timeout });
  if (build.rpmeta_prediction) events.push({ kind: "predicted", seconds: build.rpmeta_prediction * 60 });
  if (build.uses_devel_repo) events.push({ kind: "manual-repository" });
  return events;
}
