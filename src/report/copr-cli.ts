// Makes the copr-cli command that submits a build again. No command repeats a build, so each source type has its own.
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

/** The words of a copr-cli command, still without its chroots, or the reason why there is no command. */
export type Resubmission = { readonly words: readonly string[] } | { readonly obstacle: string };

/** Works out how to submit a build again. `chroots` are those of its failed chroots that are to be rebuilt. */
export function resubmissionOf(build: Build, chroots: readonly Chroot[]): Resubmission {
  const { submission, identity } = build;
  if (!submission) return { obstacle: "a log alone does not tell how it was submitted, so name the build by its id" };
  if ("fault" in submission) return { obstacle: `Copr did not tell how it was submitted (${submission.fault})` };
  const [subcommand, ...source] = sourceWords(submission, build) ?? [];
  if (!subcommand) return { obstacle: "Copr no longer has its source package, so upload that again" };
  const oldTimeout = submission.timeoutSeconds ?? defaultTimeoutSeconds;
  const hasTimedOut = chroots.some(({ failure }) => failure?.kind === "timeout");
  if (hasTimedOut && (oldTimeout >= maxTimeoutSeconds || chroots.some(isSource)))
    return { obstacle: "its time limit cannot be raised" };
  const timeout = hasTimedOut
    ? Math.min(maxTimeoutSeconds, Math.max(2 * oldTimeout, defaultTimeoutSeconds))
    : oldTimeout;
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

/**
 * Completes a command with its chroots. A source build that failed before it had any names none, so Copr builds for all
 * of the project's.
 */
export function commandLine(words: readonly string[], chroots: readonly Chroot[]): string {
  const names = new Set(chroots.flatMap((chroot) => (isSource(chroot) ? [] : (chroot.name ?? []))));
  return [...words, ...[...names].sort().flatMap((name) => option("-r", name)), "--nowait"].map(shellWord).join(" ");
}

function sourceWords(submission: Submission, { sourceUrl, identity }: Build): string[] | null {
  const typeWords = wordsOfType(submission);
  if (typeWords?.every((word) => withoutSecrets(word) === word)) return typeWords;
  if (isPlainUrl(sourceUrl)) return ["build", sourceUrl];
  // Copr stores the source of a package's first build, unless that was an upload or a link.
  const isStored = identity.package !== undefined && !["upload", "link"].includes(submission.sourceType);
  return isStored ? ["build-package", ...option("--name", identity.package)] : null;
}

/** The subcommand and options for a source type, or `null` where Copr's details do not make up a whole command. */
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

/** A value that starts with a dash is joined to its option with `=`, or copr-cli would take it for another option. */
function option(name: string, value: string | undefined): string[] {
  return value === undefined ? [] : value.startsWith("-") ? [`${name}=${value}`] : [name, value];
}

/**
 * Only a web URL without secrets may be printed as a source: copr-cli takes any other name for a local file to upload.
 */
function isPlainUrl(text: string | undefined): text is string {
  return text !== undefined && /^https?:\/\/\S+$/.test(text) && withoutSecrets(text) === text;
}
