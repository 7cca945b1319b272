// How Packit names its Copr projects, and the addresses that lead to its builds.

export const packitOwner = "packit";

/** A pull or merge request, for which Packit builds in projects of its own. */
export interface PullRequestTarget {
  readonly kind: "pull-request";
  /** The name of Packit's project, before any identifier of a job. */
  readonly project: string;
}

/** A page of Packit's dashboard. Its number is Packit's own, and only Packit's API knows the build behind it. */
export interface PackitJobTarget {
  readonly kind: "packit-job";
  readonly apiUrl: URL;
}

const githubRequest = /^\/([^/]+\/[^/]+)\/pull\/(\d+)(?:[/.]|$)/;
const gitlabRequest = /^\/(.+?\/.+?)(?:\/-)?\/merge_requests\/(\d+)(?:[/.]|$)/;
const dashboardPage = /^\/(?:jobs|results)\/(copr|srpm)(?:-builds)?\/(\d+)\/?$/;
const apiHosts: ReadonlyMap<string, string> = new Map([
  ["dashboard.packit.dev", "prod.packit.dev"],
  ["dashboard.stg.packit.dev", "stg.packit.dev"],
]);

export function parsePackitUrl({ protocol, hostname, pathname }: URL): PullRequestTarget | PackitJobTarget | null {
  const apiHost = apiHosts.get(hostname);
  const [, job, jobId] = dashboardPage.exec(pathname) ?? [];
  if (apiHost && job)
    return { kind: "packit-job", apiUrl: new URL(`${protocol}//${apiHost}/api/${job}-builds/${jobId}`) };

  const forge = hostname.replace(/^www\./, "");
  const isGithub = forge === "github.com";
  const [, repository, number] = (isGithub ? githubRequest : gitlabRequest).exec(pathname) ?? [];
  if (!repository) return null;
  const project = `${isGithub ? "" : `${forge}-`}${repository}-${Number(number)}`.replace(/[^\w.-]/g, "-");
  return { kind: "pull-request", project };
}

/**
 * Whether a project of this name is one of the pull request's. A job's identifier follows the request's number after a
 * dash. A mere number there belongs to another repository: `acme-gtk-4-17` is request 17 of gtk-4, and not request 4 of
 * gtk.
 */
export function isProjectOf({ project }: PullRequestTarget, name: string): boolean {
  return name.toLowerCase().startsWith(project.toLowerCase()) && /^(?:-(?!\d+$).+)?$/.test(name.slice(project.length));
}

/**
 * The names that the main branch's project could have, for a pull request's project. A repository and an identifier
 * can hold numbers too, so each number in the name is taken for the request's in turn, the last one first.
 */
export function mainBranchProjects(project: string): { readonly prefix: string; readonly names: string[] }[] {
  return [...project.matchAll(/(?<=-)\d+(?=-|$)/g)].toReversed().map(({ index, 0: number }) => {
    const [before, after] = [project.slice(0, index), project.slice(index + number.length)];
    return { prefix: `${before}ma`, names: ["main", "master"].map((branch) => before + branch + after) };
  });
}
