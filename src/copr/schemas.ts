import * as z from "zod/mini";
import { oneLine } from "../text/sanitize.ts";

const text = z.pipe(
  z.string(),
  z.transform((value) => oneLine(value.slice(0, 2000))),
);
const optionalText = z.catch(z.nullable(text), null);
/** A time, which is in Unix seconds in the reply and in milliseconds once parsed. */
const time = z.catch(
  z.nullable(
    z.pipe(
      z.number().check(z.positive(), z.lt(1e11)),
      z.transform((seconds) => seconds * 1000),
    ),
  ),
  null,
);

export const buildSchema = z.object({
  id: z.int().check(z.positive()),
  state: text,
  ownername: text,
  projectname: text,
  project_dirname: optionalText,
  chroots: z.catch(z.array(text), []),
  submitted_on: time,
  /** When the build's first chroot started. */
  started_on: time,
  source_package: z.catch(z.object({ name: optionalText, version: optionalText, url: optionalText }), {
    name: null,
    version: null,
    url: null,
  }),
});
export type ApiBuild = z.infer<typeof buildSchema>;

/** A build's directory in Copr: the project's name, alone or with a suffix such as `:pr:7`. */
export function directoryOf({ project_dirname, projectname }: ApiBuild): string {
  return project_dirname ?? projectname;
}

/** The address of a build's source package, unless Copr is about to prune it, which it does after 14 days. */
export function sourceUrlOf({ source_package: { url }, submitted_on }: ApiBuild, now: number): string | undefined {
  const isKept = now - (submitted_on ?? 0) < 13 * 24 * 3600_000;
  return url?.includes("/srpm-builds/") && isKept ? url : undefined;
}

export const sourceSchema = z.object({ state: text, result_url: optionalText });
export type ApiSource = z.infer<typeof sourceSchema>;

const chrootSchema = z.object({ name: text, state: text, started_on: time, ended_on: time, result_url: optionalText });
export type ApiChroot = z.infer<typeof chrootSchema>;

const monitorCellSchema = z.object({
  state: text,
  build_id: z.int().check(z.positive()),
  pkg_version: optionalText,
  url_backend_log: optionalText,
});
export const monitorRowSchema = z.object({ name: text, chroots: z.record(text, monitorCellSchema) });
export type ApiMonitorRow = z.infer<typeof monitorRowSchema>;

export const buildListSchema = z.object({ items: z.array(buildSchema) });
export const chrootListSchema = z.object({ items: z.array(chrootSchema) });
export const builtPackagesSchema = z.record(
  z.string(),
  z.object({ packages: z.array(z.object({ name: text, arch: text })) }),
);
export const projectSchema = z.object({ devel_mode: z.catch(z.boolean(), false) });
export const errorSchema = z.object({ error: text });
export const projectListSchema = z.object({ items: z.array(z.object({ name: text, ownername: text })) });

const packitId = z.optional(z.nullable(z.union([z.string(), z.int()])));
/** Packit's API has one pair of names for a chroot's build, and another for a source build. */
export const packitJobSchema = z.object({
  build_id: packitId,
  web_url: z.optional(optionalText),
  copr_build_id: packitId,
  copr_web_url: z.optional(optionalText),
});

export const submissionSchema = z.object({
  source_type: text,
  source_dict: z.record(z.string(), optionalText),
  timeout: z.catch(z.nullable(z.int().check(z.positive())), null),
  is_background: z.catch(z.boolean(), false),
});
