import { statSync } from "node:fs";
import { resolve } from "node:path";
import { type BuildTarget, decode, type ProjectTarget, parseRemoteTarget } from "../../copr/targets.ts";
import { readSpecialFile } from "../../follow/pipe.ts";
import { withoutSecrets } from "../../text/secrets.ts";
import { localPlaces, remotePlaces } from "../chroot/places.ts";
import type { Problem } from "../problem.ts";
import type { Services } from "../services.ts";
import type { LogsAddress } from "./logs.ts";

/** What a typed target turns out to be. */
export type Target = { readonly name: string } & (
  | ({ readonly kind: "logs" } & LogsAddress)
  | { readonly kind: "pipe"; readonly stream: AsyncIterable<Buffer> }
  | BuildTarget
  | ProjectTarget
  | ({ readonly kind: "invalid" } & Problem)
);

/** The target's name is safe to show, and its key is not. */
export function classify(typed: string, stdin: () => AsyncIterable<Buffer>, services: Services): Target {
  if (typed === "-") return { kind: "pipe", name: typed, stream: stdin() };
  const path = pathOf(typed);
  const kind = kindOfPath(path);
  const name = kind ? typed : withoutSecrets(typed);
  if (kind === "special") return { kind: "pipe", name, stream: readSpecialFile(path) };
  const remote = kind ? null : parseRemoteTarget(path);
  if (!remote) {
    const places = localPlaces(kind === "directory" ? path.replace(/\/?$/, "/") : path, services);
    return { kind: "logs", name, key: resolve(keyOf(places, path)), places };
  }
  services.http.addLogin(typed);
  if (!("url" in remote)) return { ...remote, name };
  const places = remotePlaces(remote.url, services);
  return { kind: "logs", name: withoutSecrets(remote.url.href), key: keyOf(places, remote.url.href), places };
}

/** Siblings are one chroot, whichever of them was named. */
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
