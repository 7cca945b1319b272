import { statSync } from "node:fs";
import { resolve } from "node:path";
import { type ConfigProblem, configuredUser } from "../../copr/config.ts";
import {
  type BuildTarget,
  decode,
  type ProjectTarget,
  parseOwnProject,
  parseRemoteTarget,
  type SearchTarget,
} from "../../copr/targets.ts";
import { readSpecialFile } from "../../follow/pipe.ts";
import { oneLine } from "../../text/sanitize.ts";
import { withoutSecrets } from "../../text/secrets.ts";
import { localPlaces, remotePlaces } from "../chroot/places.ts";
import type { Problem } from "../problem.ts";
import type { Services } from "../services.ts";
import type { LogsAddress } from "./logs.ts";
import { isMockbuildResults, newestMockbuild } from "./mockbuild.ts";

/** What a typed target turns out to be. */
export type Target = { readonly name: string } & (
  | ({ readonly kind: "logs" } & LogsAddress)
  | { readonly kind: "pipe"; readonly stream: AsyncIterable<Buffer> }
  | BuildTarget
  | ProjectTarget
  | SearchTarget
  | ({ readonly kind: "invalid" } & Problem)
);

export interface TargetSources {
  readonly stdin: () => AsyncIterable<Buffer>;
  /** The file that `--config` names, which gives the user's name. */
  readonly config: string | undefined;
}

/** Works out what a typed target is. The result's `name` is safe to show, whereas its `key` may hold secrets. */
export async function classify(typed: string, { stdin, config }: TargetSources, services: Services): Promise<Target> {
  if (typed === "-") return { kind: "pipe", name: typed, stream: stdin() };
  const path = pathOf(typed);
  const kind = kindOfPath(path);
  const name = kind ? typed : withoutSecrets(typed);
  if (kind === "special") return { kind: "pipe", name, stream: readSpecialFile(path) };
  if (kind === "file" && path.endsWith(".spec")) {
    return { ...(await (await import("./spec-target.ts")).readSpecTarget(path, config)), name };
  }
  const remote = kind ? null : (parseRemoteTarget(path) ?? parseOwnProject(path, () => nameIn(configuredUser(config))));
  if (!remote) return { kind: "logs", ...localLogs(path, name, services) };
  services.http.addLogin(typed);
  if (!("url" in remote)) return { ...remote, name };
  const places = remotePlaces(remote.url, services);
  return { kind: "logs", name: withoutSecrets(remote.url.href), key: keyOf(places, remote.url.href), places };
}

/** For a target that could be a path still to come, returns a function that finds its logs once they exist. */
export function logsOnceThere({ kind, name }: Target, services: Services): (() => LogsAddress | null) | null {
  const isBareName = (kind === "project" || kind === "owner") && /^[^/]+\/?$/.test(name) && !kindOfPath(name);
  if (isBareName) return () => (kindOfPath(name) ? localLogs(name, name, services) : null);
  const awaitsMock = kind === "logs" && isMockbuildResults(name) && !newestMockbuild(name);
  return awaitsMock ? () => (newestMockbuild(name) ? localLogs(name, name, services) : null) : null;
}

function localLogs(typedPath: string, name: string, services: Services): LogsAddress {
  const newest = isMockbuildResults(typedPath) ? newestMockbuild(typedPath) : null;
  const path = newest ?? typedPath;
  const places = localPlaces(kindOfPath(path) === "directory" ? path.replace(/\/?$/, "/") : path, services);
  const chosen = newest ? oneLine(`Chose ${newest}, the newest build there.`) : undefined;
  return { name, key: resolve(keyOf(places, path)), places, chosen };
}

function nameIn(user: string | ConfigProblem | null): string | null {
  return typeof user === "string" ? user : null;
}

/** Sibling logs are one chroot whichever of them was named, so their directory is the key. */
function keyOf({ directory }: LogsAddress["places"], location: string): string {
  return directory ?? location;
}

/** People paste a path after `file://` as it is, so a `%` in it need not start an escape. */
function pathOf(name: string): string {
  const literal = /^file:\/\/(?:localhost)?(\/.*)$/s.exec(name)?.[1];
  if (literal === undefined) return name;
  const unescaped = decode(literal.replace(/[?#].*/s, ""));
  return unescaped.includes("\0") || (!kindOfPath(unescaped) && kindOfPath(literal)) ? literal : unescaped;
}

function kindOfPath(path: string): "file" | "directory" | "special" | null {
  try {
    const stats = statSync(path);
    return stats.isDirectory() ? "directory" : stats.isFile() ? "file" : "special";
  } catch {
    return null;
  }
}
