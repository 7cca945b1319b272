import type { LogSource } from "../follow/chunk.ts";
import { fileSource } from "../follow/file.ts";
import { urlSource } from "../follow/url.ts";
import { type LogKind, logFileNames } from "../model/vocabulary.ts";
import type { Context } from "./context.ts";

/** Where one chroot's logs are. */
export interface ChrootLogs {
  /** The directory that holds them, ending in a slash; `null` for a lone log. */
  readonly directory: string | null;
  readonly backend?: LogSource;
  /** A lone log is put here, whatever its content turns out to be. */
  readonly builder?: LogSource;
  /** The one that the user named, and against which its sibling is checked. */
  readonly primary: LogKind;
  /** A replay has a time of its own. */
  readonly clock?: () => number;
  /** Stands in for a source that cannot be followed twice. */
  readonly forViewer?: LogSource;
}

const namedLog = /^(?<directory>.*\/|)(?<name>backend|builder-live)\.log(?:\.gz)?$/s;

/** `path` is a log of any name, or a directory ending in a slash. */
function logsAt(path: string, open: (path: string) => LogSource): ChrootLogs {
  const { directory = path.endsWith("/") ? path : null, name } = namedLog.exec(path)?.groups ?? {};
  if (directory === null) return { directory, builder: open(path), primary: "builder" };
  const primary = name === "builder-live" ? "builder" : "backend";
  const sourceOf = (kind: LogKind): LogSource => open(name && kind === primary ? path : directory + logFileNames[kind]);
  return { directory: directory || "./", backend: sourceOf("backend"), builder: sourceOf("builder"), primary };
}

export function localLogs(path: string): ChrootLogs {
  return logsAt(path, fileSource);
}

export function remoteLogs(url: URL, { http, options }: Pick<Context, "http" | "options">): ChrootLogs {
  const at = (pathname: string): URL => Object.assign(new URL(url), { pathname });
  // A query hides the redirect to the finished log, and Copr's own logs need none.
  const open = (path: string): LogSource => {
    const isCoprLog = path.includes("/results/") && namedLog.test(path);
    return urlSource(isCoprLog ? Object.assign(at(path), { search: "" }) : at(path), http, options.intervalMs);
  };
  const logs = logsAt(url.pathname, open);
  return { ...logs, directory: logs.directory && url.origin + logs.directory };
}
