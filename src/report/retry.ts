import { isPackit } from "../model/identity.ts";
import { needsSubmission } from "../model/rebuild/resubmission.ts";
import { type Build, type ChrootInBuild, isSource } from "../model/snapshot.ts";
import { commandLine, resubmissionOf } from "./copr-cli.ts";

const safeName = /^@?[\p{L}\p{N}_][\p{L}\p{N}_.+-]*$/u;

/** The ways to run a failed build again. A way that cannot work is `null` or empty. */
export interface Retry {
  /** Copr's page that submits the build again. */
  readonly url: string | null;
  /** The comment that makes Packit build again, where Packit owns the project and nobody else may build in it. */
  readonly comment: string | null;
  /** The copr-cli command, where the same build may succeed as it was or with more time. */
  readonly command: string | null;
  /** The commands that run the build on the user's own machine. */
  readonly locally: readonly string[];
}

export function retryOf(members: readonly ChrootInBuild[]): Retry {
  const [first] = members;
  const locally = first?.chroot.reproduce ?? [];
  if (!first || members.some(({ build }) => build !== first.build))
    return { url: null, command: null, comment: null, locally };
  if (isPackit(first.build.identity.owner)) return { url: null, command: null, comment: "/packit build", locally };
  return {
    url: first.chroot.failure?.mayLackSources ? null : rebuildUrl(first.build, members),
    comment: null,
    command: commandFor(first.build, members),
    locally,
  };
}

function commandFor(build: Build, members: readonly ChrootInBuild[]): string | null {
  const chroots = members.map(({ chroot }) => chroot);
  if (!chroots.every(({ failure }) => failure && needsSubmission(failure))) return null;
  const resubmission = resubmissionOf(build, chroots);
  // A summary tells a failed source stage once, and leaves out the chroots that failed with it.
  return "words" in resubmission
    ? commandLine(resubmission.words, chroots.some(isSource) ? build.chroots : chroots)
    : null;
}

function rebuildUrl({ identity }: Build, members: readonly ChrootInBuild[]): string | null {
  const { instanceUrl = "", owner = "", project = "", id } = identity;
  const isKnown = id !== undefined && safeName.test(owner) && safeName.test(project);
  if (!isKnown || !/^https?:/.test(instanceUrl) || !URL.canParse(instanceUrl)) return null;
  const path = `coprs/${owner.replace(/^@/, "g/")}/${project}/repeat_build/${id}/`;
  const url = new URL(path, instanceUrl.replace(/\/*$/, "/"));
  const [only, ...others] = members.map(({ chroot }) => chroot);
  if (only?.name && !isSource(only) && others.length === 0) url.searchParams.set("chroot", only.name);
  return url.href;
}
