// The copr-cli command that submits a build again. Copr has no command that repeats one, so each source type has its own.
import type { Submission } from "../model/rebuild/resubmission.ts";
import { type Build, type Chroot, isSource } from "../model/snapshot.ts";
import { withoutSecrets } from "../text/secrets.ts";
import { shellWord } from "../text/words.ts";

const defaultTimeoutSeconds = 18_000;
const maxTimeoutSeconds = 108_000;

const distGits: readonly (readonly [name: string, cloneUrl: RegExp])[] = [
  ["fedora", /^https:\/\/src\.fedoraproject\.org\/(?:(?<namespace>forks\/[^/]+)\/)?rpms\/(?<name>[^/]+?)(?:\.git)?$/],
  ["centos-stream", /^https:\/\/gitlab\.com\/redhat\/centos-stream\/rpms\/(?<name>[^/]+?)(?:\.git)?$/],
];

/** The command up to its chroots, or why there is none. */
export type Resubmission = { readonly words: readonly string[] } | { readonly obstacle: string };

/** `chroots` are the build's failed ones that are to go in again. */
export function resubmissionOf(build: Build, chroots: readonly Chroot[]): Resubmission {
  const { submission, identity } = build;
  if (!submission) return { obstacle: "a log alone does not tell how it was submitted, so name the build by its id" };
  if ("fault" in submission) return { obstacle: `Copr did not tell how it was submitted (${submission.fault})` };
  const [subcommand, ...source] = sourceWords(submission, build) ?? [];
  if (!subcommand) return { obstacle: "Copr no longer has its source package, so upload that again" };
  const before = submission.timeoutSeconds ?? defaultTimeoutSeconds;
  const hasTimedOut = chroots.some(({ failure }) => failure?.kind === "timeout");
  if (hasTimedOut && (before >= maxTimeoutSeconds || chroots.some(isSource)))
    return { obstacle: "its time limit cannot be raised" };
  const timeout = hasTimedOut ? Math.min(maxTimeoutSeconds, Math.max(2 * before, defaultTimeoutSeconds)) : before;
  const words = [
    "copr-cli",
    ...option("--config", submission.configPath),
    subcommand,
    `${identity.owner}/${identity.directory ?? identity.project}`,
    ...source,
    ...(timeout === defaultTimeoutSeconds && !hasTimedOut ? [] : ["--timeout", String(timeout)]),
    ...(chroots.some(({ failure }) => failure?.hadNetwork) ? ["--enable-net", "on"] : []),
    ...(submission.isBackground ? ["--background"] : []),
  ];
  return { words };
}

/** A source build that failed before it had chroots goes in again for all of the project's. */
export function commandLine(words: readonly string[], chroots: readonly Chroot[]): string {
  const names = new Set(chroots.flatMap((chroot) => (isSource(chroot) ? [] : (chroot.name ?? []))));
  return [...words, ...[...names].sort().flatMap((name) => option("-r", name)), "--nowait"].map(shellWord).join(" ");
}

function sourceWords(submission: Submission, { sourceUrl, identity }: Build): string[] | null {
  const own = wordsOfType(submission);
  if (own?.every((word) => withoutSecrets(word) === word)) return own;
  if (isPlainUrl(sourceUrl)) return ["build", sourceUrl];
  // Copr stores the source of a package's first build, unless that was an upload or a link.
  const isStored = identity.package !== undefined && !["upload", "link"].includes(submission.sourceType);
  return isStored ? ["build-package", ...option("--name", identity.package)] : null;
}

/** `null` where the details that Copr tells do not make up the whole command. */
function wordsOfType({ sourceType, source }: Submission): string[] | null {
  const { clone_url: cloneUrl, committish, url, gem_name: gem, pypi_package_name: pypiName } = source;
  if (sourceType === "scm" && cloneUrl) {
    return [
      "buildscm",
      ...option("--clone-url", cloneUrl),
      ...option("--commit", committish),
      ...option("--subdir", source.subdirectory),
      ...option("--spec", source.spec),
      ...option("--type", source.type),
      ...option("--method", source.srpm_build_method),
    ];
  }
  for (const [distGit, pattern] of sourceType === "distgit" ? distGits : []) {
    const { name, namespace } = pattern.exec(cloneUrl ?? "")?.groups ?? {};
    const place = [...option("--distgit", distGit), ...option("--namespace", namespace)];
    if (name) return ["build-distgit", ...option("--name", name), ...option("--commit", committish), ...place];
  }
  if (sourceType === "link" && isPlainUrl(url)) return ["build", url];
  if (sourceType === "rubygems" && gem) return ["buildgem", ...option("--gem", gem)];
  if (sourceType !== "pypi" || !pypiName || source.spec_generator || source.spec_template) return null;
  return [
    "buildpypi",
    ...option("--packagename", pypiName),
    ...option("--packageversion", source.pypi_package_version),
  ];
}

/** copr-cli would take a separate value that starts with a dash for an option. */
function option(name: string, value: string | undefined): string[] {
  return value === undefined ? [] : value.startsWith("-") ? [`${name}=${value}`] : [name, value];
}

/** copr-cli uploads the local file of any name that is no URL. */
function isPlainUrl(text: string | undefined): text is string {
  return text !== undefined && /^https?:\/\/\S+$/.test(text) && withoutSecrets(text) === text;
}
