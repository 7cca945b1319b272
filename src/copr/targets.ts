import { webUrl } from "../net/http.ts";

/** `instance` is the frontend's base URL, ending in a slash; `null` stands for the configured one. */
export interface BuildTarget {
  readonly kind: "build";
  readonly instance: URL | null;
  readonly id: number;
}

export interface ProjectTarget {
  readonly kind: "project";
  readonly instance: URL | null;
  readonly owner: string;
  /** The project's name, or that with a suffix such as `:pr:7`. */
  readonly directory: string;
  readonly package?: string;
}

export type RemoteTarget =
  | BuildTarget
  | ProjectTarget
  | { readonly kind: "log-url" | "results-url"; readonly url: URL }
  | { readonly kind: "invalid"; readonly message: string; readonly advice: string };

const owner = String.raw`@?\w[\w.-]*`;
const directory = String.raw`[\w.-]+(?::[\w.:-]+)?`;
const projectName = new RegExp(`^(${owner})/(${directory})$`);
const fileEnding = /\.(?:log|gz|txt)$/;
const page = /^(?<base>.*?\/)coprs\/(?<rest>.*)$/;
const buildPage = /^(?:(?:g\/)?[^/]+\/[^/]+\/)?build\/(\d{1,15})\/?$/;
const projectPage = /^(g\/)?([^/]+)\/([^/]+)(?:\/package\/([^/]+))?(?:\/|$)/;
const taskUrl = /^(.*?\/)backend\/get-(?:srpm-)?build-task\/(\d{1,15})(?:-[^/]+)?\/?$/;
const buildDirectory = /^(.*\/results\/[^/]+\/[^/]+\/[^/]+\/\d{8,}(?:-[^/]+)?)(?:\/([^/]*))?$/;

/** Reads a target that is no existing path. `null` means that it can only be a path. */
export function parseRemoteTarget(text: string): RemoteTarget | null {
  if (/^\d{1,15}$/.test(text)) return { kind: "build", instance: null, id: Number(text) };
  if (/^[a-z][a-z\d+.-]*:\/\//i.test(text)) {
    const url = webUrl(text);
    return url ? parseUrl(url) : { kind: "invalid", message: "not a web address", advice: "Use an http or https URL." };
  }
  return fileEnding.test(text) ? null : parseProject(text, null);
}

function parseProject(text: string, instance: URL | null): ProjectTarget | null {
  const [, ownerName, directoryName] = projectName.exec(text) ?? [];
  if (!ownerName || !directoryName || /^\.+$/.test(directoryName)) return null;
  return { kind: "project", instance, owner: ownerName, directory: directoryName };
}

function parseUrl(url: URL): RemoteTarget {
  const at = (pathname: string): URL => Object.assign(new URL(url.origin), { pathname });

  const [, results, file = ""] = buildDirectory.exec(url.pathname) ?? [];
  if (results)
    return /\.log(?:\.gz)?$/.test(file) ? { kind: "log-url", url } : { kind: "results-url", url: at(`${results}/`) };

  const [, taskBase, taskId] = taskUrl.exec(url.pathname) ?? [];
  if (taskBase) return { kind: "build", instance: at(taskBase), id: Number(taskId) };

  const { base, rest } = page.exec(url.pathname)?.groups ?? {};
  const pageTarget = base && rest && !fileEnding.test(rest) ? parsePage(decode(rest), at(base), url) : null;
  if (pageTarget) return pageTarget;

  if (/\/results\/[^/]+\/[^/]+(?:\/[^/]+-[^/.]+)?\/$/.test(url.pathname)) {
    const advice = "Name one build's directory in it, a build id, or owner/project.";
    return { kind: "invalid", message: "this is a repository, not a build", advice };
  }
  const looksLikeBuild = /\/\d{8,}(?:-[^/]+)?$/.test(url.pathname) && !fileEnding.test(url.pathname);
  if (url.pathname.endsWith("/") || looksLikeBuild) {
    return { kind: "results-url", url: at(url.pathname.replace(/\/?$/, "/")) };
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

export function buildPageUrl(instance: URL, id: number): string {
  return new URL(`coprs/build/${id}`, instance).href;
}

/** Pasted URLs may spell `@` and `:` as `%40` and `%3A`. */
export function decode(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}
