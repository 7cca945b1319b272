import { coprRoles, logFileNames, mockRoles, namesOfLog, splitLogPath } from "../../copr/log-files.ts";
import type { LogSource } from "../../follow/chunk.ts";
import { withGzipTail } from "../../follow/file/gzip-tail.ts";
import { fileSource } from "../../follow/file/source.ts";
import { urlSource } from "../../follow/url/source.ts";
import type { LogRole } from "../../model/vocabulary.ts";
import type { LogPlace } from "../log/log-watch.ts";
import type { Services } from "../services.ts";

/** Where one chroot's logs are. */
export interface ChrootPlaces {
  /** The directory that holds the logs, ending in a slash; `null` for a lone log. */
  readonly directory: string | null;
  readonly logs: readonly LogPlace[];
}

type PlaceServices = Pick<Services, "clock" | "http" | "policy">;

const allRoles: readonly LogRole[] = [...coprRoles, ...mockRoles];

export function lonePlace(source: LogSource, copy?: LogSource): ChrootPlaces {
  return { directory: null, logs: [{ role: "lone", isNamed: true, source, copy }] };
}

/** Locates a chroot's logs on disk. `path` is a log of any name, or a directory ending in a slash. */
export function localPlaces(path: string, { clock }: Pick<PlaceServices, "clock">): ChrootPlaces {
  const open = (log: string): LogSource =>
    withGzipTail(fileSource([log, ...namesOfLog(log).filter((name) => name !== log)], clock));
  return placesAt(path, allRoles, open);
}

export function remotePlaces(url: URL, services: PlaceServices, roles = allRoles): ChrootPlaces {
  const open = (path: string): LogSource => remoteLog(Object.assign(new URL(url), { pathname: path }), services);
  const { directory, logs } = placesAt(url.pathname, roles, open);
  return { directory: directory && url.origin + directory, logs };
}

/** The plain name is always asked first, even where the user gave the gzipped one, which may not exist yet. */
function remoteLog(url: URL, { http, policy }: Pick<PlaceServices, "http" | "policy">): LogSource {
  const at = (pathname: string): URL => Object.assign(new URL(url), { pathname });
  const [plain, ...gzipped] = namesOfLog(url.pathname);
  return urlSource([at(plain), ...(plain.endsWith(".log") ? gzipped.map(at) : [])], http, policy.intervalMs);
}

function placesAt(path: string, possible: readonly LogRole[], open: (path: string) => LogSource): ChrootPlaces {
  const named = splitLogPath(path);
  if (!named && !path.endsWith("/")) return lonePlace(open(path));
  const directory = named?.directory ?? path;
  const roles = named && coprRoles.includes(named.role) ? coprRoles : possible;
  const logs = roles.map((role): LogPlace => {
    const isNamed = role === named?.role;
    return { role, isNamed, source: open(isNamed ? path : directory + logFileNames[role]) };
  });
  return { directory: directory || "./", logs };
}
