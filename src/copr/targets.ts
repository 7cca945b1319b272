import { existsSync } from "node:fs";
import { webUrl } from "../net/http.ts";
import { type PackitJobTarget, type PullRequestTarget, parsePackitUrl } from "./packit.ts";

/** A build by its id. `instance` is the frontend's base URL, ending in a slash; `null` means the configured one. */
export interface BuildTarget {
  readonly kind: "build";
  readonly instance: URL | null;
  readonly id: number;
}

export interface ProjectTarget {
  readonly kind: "project";
  readonly instance: URL | null;
  readonly owner: string;
  /** The project's name, alone or with a suffix such as `:pr:7`. */
  readonly directory: string;
  readonly package?: string;
}

export interface OwnerTarget {
  readonly kind: "owner";
  readonly instance: URL | null;
  /** A user, or a group with its `@`. */
  readonly owner: string;
  readonly package?: string;
}

/** A target whose builds have to be looked for. */
export type SearchTarget = OwnerTarget | PullRequestTarget | PackitJobTarget;

export type RemoteTarget =
  | BuildTarget
  | ProjectTarget
  | SearchTarget
  | { readonly kind: "log-url" | "results-url"; readonly url: URL }
  | { readonly kind: "invalid"; readonly message: string; readonly advice: string };

// Copr checks a name with Python's `\w`, which takes the letters and digits of every script.
const word = String.raw`\p{L}\p{N}_`;
const projectName = new RegExp(`^(@?[${word}][${word}.-]*)/([${word}.-]+(?::[${word}.:-]+)?)$`, "u");
const ownerName = new RegExp(`^@?[${word}][${word}.-]*$`, "u");
/** A name without an owner could be a project's or a file's. This matches the files that people mistype or wait for. */
const fileName = /^[.~]|^results_|\.(?:log|gz|txt|out|json|spec|rpm)$/;
const logEnding = /\.(?:log|gz)$/;
const fileEnding = /\.[a-z]+$/;
const host = String.raw`(?:localhost|[\w-]+(?:\.[\w-]+)+|\[[\da-f:]+\])`;
const startsWithHost = new RegExp(String.raw`^${host}(?::\d+)?(?:/|$)`, "i");
/** A dot alone proves no host: owners and directories have them too. */
const coprAddress = new RegExp(String.raw`^${host}(?::\d+(?:/|$)|/(?:.*/)?(?:coprs|results)/.)`, "i");
const page = /^(?<base>.*?\/)coprs\/(?<rest>.*)$/;
/** A build's page, its status image, and the forms that act on it, such as `repeat_build_ssh/ID`. */
const buildPage = /^(?:(?:g\/)?[^/]+\/[^/]+\/(?:\w+_)?build(?:_\w+)?|build)\/(\d{1,15})(?:\/[^/]*)?$/;
const projectPage = /^(g\/)?([^/]+)\/([^/]+)(?:\/package\/([^/]+))?(?:\/|$)/;
const taskUrl = /^(.*?\/)backend\/get-(?:srpm-)?build-task\/(\d{1,15})(?:-[^/]+)?\/?$/;
const apiBuild = /^(.*?\/)api_3\/build\/(\d{1,15})\/?$/;
/** Copr's pages that name no build and no project. They are tried before the project's, whose pattern is wide. */
const otherPages: readonly (readonly [RegExp, string])[] = [
  [/\/coprs\/fulltext\/(?:\d+\/?)?$/, "a search"],
  [/\/coprs\/(?:(?:g\/|(?!g\/))[^/]+\/[^/]+\/)?build\/(?!\d{1,15}(?:\/[^/]*)?$)[^/]/, "a build's page without its id"],
  [/(?<!\/g\/[^/]+)\/coprs\/(?:\d+\/?)?$/, "the list of all projects"],
  [
    /\/status\/(?:batches|pending|starting|running|importing|stats)(?:\/|$)|^\/(?:status|recent(?:\/\w+)?)\/$/,
    "a status page of the whole instance",
  ],
  [/\/api_3\//, "an address of the API"],
];
/** Matches a group's page. The number at the end of its URL is a page number in the list of projects. */
const groupPage = /^(.*?\/)(?:groups\/g\/([^/]+)\/coprs(?:\/\d*)?|coprs\/g\/([^/]+)\/?)$/;
const userPage = /^(.*?\/)coprs\/(?!build\/\d)([^/]+)(?:\/\d+)?\/?$/;
const buildDirectory = /^(.*\/results\/[^/]+\/[^/]+\/[^/]+\/\d{8,}(?:-[^/]+)?)(?:\/([^/]*))?$/;

/** Reads a target that is no existing path. `null` means that it is a path all the same, mistyped or still to come. */
export function parseRemoteTarget(text: string): RemoteTarget | null {
  if (/^\d{1,15}$/.test(text)) return { kind: "build", instance: null, id: Number(text) };
  if (/^[a-z][a-z\d+.-]*:\/\//i.test(text)) {
    const url = webUrl(text);
    return url ? parseUrl(url) : { kind: "invalid", message: "not a web address", advice: "Use an http or https URL." };
  }
  if (coprAddress.test(text) && !startsInDirectory(text)) {
    return { kind: "invalid", message: "this address has no scheme", advice: "Add https:// or http:// in front." };
  }
  const owner = /^(?:@[^/]*|[^/]*(?=\/$))(?=\/?$)/.exec(text)?.[0];
  if (owner !== undefined) return fileName.test(owner) ? null : parseOwner(owner, null);
  // `alice/notes.txt` is a legal project, and a checkout is often named as its owner is, so neither sign is enough.
  const isPath = logEnding.test(text) || (fileEnding.test(text) && startsInDirectory(text));
  return isPath ? null : parseProject(text, null);
}

/** Reads a name without an owner as one of the user's projects, as copr-cli does. */
export function parseOwnProject(text: string, user: () => string | null): ProjectTarget | null {
  const project = fileName.test(text) ? null : parseProject(`owner/${text}`, null);
  const owner = project && user();
  return owner ? { ...project, owner } : null;
}

/** Advice for a target that was not found, where its text could have meant something else. */
export function otherReading(text: string): string | null {
  const target = parseRemoteTarget(text);
  if (target?.kind === "project" && !target.instance) {
    return fileEnding.test(text) || startsInDirectory(text) ? `For a path, write ./${text}.` : null;
  }
  if (target?.kind === "owner" && !target.instance && text.endsWith("/")) return `For a path, write ./${text}.`;
  if (target || !text.includes("/")) return null;
  if (lacksScheme(text) && !startsInDirectory(text)) return "For a web address, add https:// in front.";
  if (text.endsWith("/") && parseProject(text.slice(0, -1), null)) return "For a project, leave out the last slash.";
  return parseProject(text, null) && "For a project of that name, give the URL of its page.";
}

export function lacksScheme(text: string): boolean {
  return startsWithHost.test(text);
}

function startsInDirectory(path: string): boolean {
  return existsSync(path.replace(/\/.*/s, "/"));
}

export function parseOwner(owner: string, instance: URL | null): OwnerTarget | null {
  return ownerName.test(owner) ? { kind: "owner", instance, owner } : null;
}

function parseProject(text: string, instance: URL | null): ProjectTarget | null {
  const [, owner, directory] = projectName.exec(text) ?? [];
  return owner && directory && !/^\.+$/.test(directory) ? { kind: "project", instance, owner, directory } : null;
}

function parseUrl(url: URL): RemoteTarget {
  const at = (pathname: string): URL => Object.assign(new URL(url.origin), { pathname });
  const directoryAt = (pathname: string): URL => Object.assign(new URL(url), { pathname });

  const [, results, file = ""] = buildDirectory.exec(url.pathname) ?? [];
  if (results)
    return /\.log(?:\.gz)?$/.test(file)
      ? { kind: "log-url", url }
      : { kind: "results-url", url: directoryAt(`${results}/`) };

  const [, taskBase, taskId] = taskUrl.exec(url.pathname) ?? apiBuild.exec(url.pathname) ?? [];
  if (taskBase) return { kind: "build", instance: at(taskBase), id: Number(taskId) };

  const ofPackit = logEnding.test(url.pathname) ? null : parsePackitUrl(url);
  if (ofPackit) return ofPackit;

  const [, other] = logEnding.test(url.pathname)
    ? []
    : (otherPages.find(([pattern]) => pattern.test(url.pathname)) ?? []);
  if (other)
    return {
      kind: "invalid",
      message: `this is ${other}`,
      advice: "Name a build, a project or an owner, or the URL of its page.",
    };

  const group = groupPage.exec(url.pathname);
  const [, ownerBase, name, otherName] = group ?? userPage.exec(url.pathname) ?? [];
  const owner = ownerBase && parseOwner(`${group ? "@" : ""}${decode(name ?? otherName ?? "")}`, at(ownerBase));
  if (owner && !logEnding.test(url.pathname)) return owner;

  const { base, rest } = page.exec(url.pathname)?.groups ?? {};
  // Packit doubles the slash before `coprs` where `copr_url` ends in one.
  const instance = base && at(base.replace(/\/+$/, "/"));
  const pageTarget = instance && rest && !logEnding.test(rest) ? parsePage(decode(rest), instance, url) : null;
  if (pageTarget) return pageTarget;

  if (/\/results\/[^/]+\/[^/]+(?:\/[^/]+-[^/.]+)?\/$/.test(url.pathname)) {
    const advice = "Name one build's directory in it, a build id, or owner/project.";
    return { kind: "invalid", message: "this is a repository, not a build", advice };
  }
  const looksLikeBuild = /\/\d{8,}(?:-[^/]+)?$/.test(url.pathname) && !/\.(?:log|gz|txt)$/.test(url.pathname);
  if (url.pathname.endsWith("/") || looksLikeBuild) {
    return { kind: "results-url", url: directoryAt(url.pathname.replace(/\/?$/, "/")) };
  }
  return { kind: "log-url", url };
}

function parsePage(path: string, instance: URL, url: URL): BuildTarget | ProjectTarget | null {
  const id = buildPage.exec(path)?.[1];
  if (id) return { kind: "build", instance, id: Number(id) };
  const [, group, name, project, packageName] = projectPage.exec(path) ?? [];
  if (!name || (name === "build" && !group)) return null;
  const target = parseProject(`${group ? "@" : ""}${name}/${url.searchParams.get("dirname") || project}`, instance);
  return target && { ...target, package: packageName };
}

/** A frontend's base URL, as typed or configured. */
export function instanceUrl(text: string): URL | null {
  const url = webUrl(text);
  return url && Object.assign(url, { pathname: url.pathname.replace(/\/*$/, "/"), search: "" });
}

/** What stands before the id in the address of a build's page. */
export function buildPagePrefix(instance: URL): string {
  return `${instance.href}coprs/build/`;
}

export function buildPageUrl(instance: URL, id: number): string {
  return buildPagePrefix(instance) + id;
}

export function projectOf({ directory }: ProjectTarget): string {
  return directory.replace(/:.*/, "");
}

export function projectPageUrl(instance: URL, target: ProjectTarget): string {
  const project = projectOf(target);
  const builds = target.directory === project ? "" : `builds/?dirname=${target.directory}`;
  const page = target.package === undefined ? builds : `package/${encodeURIComponent(target.package)}/`;
  return new URL(`coprs/${target.owner.replace(/^@/, "g/")}/${project}/${page}`, instance).href;
}

/** Undoes percent-encoding, since pasted URLs may spell `@` and `:` as `%40` and `%3A`. */
export function decode(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}
