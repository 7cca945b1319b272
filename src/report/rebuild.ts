import { type Build, type Chroot, isSource } from "../model/snapshot.ts";

const plainName = /^@?[\p{L}\p{N}_][\p{L}\p{N}_.+-]*$/u;

/** Copr's page that submits a build again. Neither the API nor copr-cli can do that. */
export function rebuildUrl({ identity }: Build, failed: readonly Chroot[]): string | null {
  const { instanceUrl = "", owner = "", project = "", id } = identity;
  const isKnown = id !== undefined && plainName.test(owner) && plainName.test(project);
  if (!isKnown || !/^https?:/.test(instanceUrl) || !URL.canParse(instanceUrl)) return null;
  const path = `coprs/${owner.replace(/^@/, "g/")}/${project}/repeat_build/${id}/`;
  const url = new URL(path, instanceUrl.replace(/\/*$/, "/"));
  const [only, ...others] = failed;
  if (only?.name && !isSource(only) && others.length === 0) url.searchParams.set("chroot", only.name);
  return url.href;
}
