/** Which build and chroot something belongs to. Each source tells a part of it. */
export interface Identity {
  readonly id?: number;
  /** The user or group that owns the project. A group's name starts with `@`. */
  readonly owner?: string;
  readonly project?: string;
  /** The project's directory: its name, with or without a suffix such as `:pr:7`. */
  readonly directory?: string;
  readonly package?: string;
  readonly version?: string;
  readonly chroot?: string;
  /** The Copr instance and the results directory as a log quotes them: to be shown, never contacted. */
  readonly instanceUrl?: string;
  readonly resultsUrl?: string;
}

/** Merges partial identities. A later part wins, except in the fields that it leaves unset or empty. */
export function mergeIdentities(...parts: readonly (Identity | undefined)[]): Identity {
  const merged: Record<string, unknown> = {};
  for (const part of parts) {
    for (const key in part) {
      const value = part[key as keyof Identity];
      if (value !== undefined && value !== "") merged[key] = value;
    }
  }
  return merged;
}

/**
 * Whether two identities are of different builds or chroots. Package names are compared only where an id is missing,
 * since Copr's name for a package need not be the one in its spec.
 */
export function namesAnotherTask(one: Identity, other: Identity): boolean {
  const differs = (key: keyof Identity): boolean =>
    one[key] !== undefined && other[key] !== undefined && one[key] !== other[key];
  const hasIds = one.id !== undefined && other.id !== undefined;
  return differs("chroot") || differs(hasIds ? "id" : "package");
}

/** Packit's service builds in projects of its own account, where nobody else may build. */
export function isPackit(owner: string | undefined): boolean {
  return owner === "packit" || owner === "packit-stg";
}

/** Names a task for a message, as in `9000123, fedora-43-x86_64`. */
export function describeTask({ id, package: name, chroot }: Identity): string {
  return [id ?? name, chroot].filter(Boolean).join(", ");
}

const resultsPath =
  /\/results\/(?<owner>[^/\s]+)\/(?<directory>[^/\s]+)(?:\/(?<chroot>[^/\s,']+)(?:\/+(?<id>\d{8,15})(?:-(?<name>[^/\s,']+))?(?=[/\s,']|$))?)?/;

/** Reads `…/results/OWNER/DIR[/CHROOT[/ID[-PACKAGE]]]`, wherever it stands in a path, a URL or a message. */
export function identityInPath(text: string): Identity {
  const { owner, directory, chroot, id, name } = resultsPath.exec(text)?.groups ?? {};
  const project = directory?.split(":")[0];
  return mergeIdentities({ owner, directory, project, chroot, package: name, id: id ? Number(id) : undefined });
}
