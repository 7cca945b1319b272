import { namingHeadBytes } from "../../follow/chunk.ts";
import { type Identity, mergeIdentities, namesAnotherTask } from "../../model/identity.ts";
import { isRecognized, type LogFacts } from "../log/facts.ts";
import { hasAnswered } from "../log/state.ts";
import type { ChrootFacts } from "./facts.ts";

/** Which of a chroot's logs to go by. */
export interface Trust {
  /** The logs in use: Copr's logs or a lone log, and mock's logs only where Copr's are not there. */
  readonly used: readonly LogFacts[];
  /** The used logs whose content is recognized and belongs to this chroot. */
  readonly believed: readonly LogFacts[];
  /** Logs that name another task. */
  readonly foreign: readonly LogFacts[];
  /** Logs that have yet to say which task they belong to. Until they do, only the log the user named is believed. */
  readonly unidentified: readonly LogFacts[];
}

export function isMockLog({ role }: LogFacts): boolean {
  return role === "mock-build" || role === "mock-root";
}

export function trustOf(chroot: ChrootFacts): Trust {
  const { logs } = chroot;
  const copr = logs.filter((log) => !isMockLog(log));
  const mock = logs.filter(isMockLog);
  const anchor = anchorOf(chroot);
  const foreign = logs.filter((log) => anchor && isRecognized(log) && isForeign(log, anchor, chroot.presumed));
  const namesMock = mock.some(({ isNamed }) => isNamed);
  const isMissing = (log: LogFacts): boolean => foreign.includes(log) || isNotThere(log, namesMock);
  const used = mock.length > 0 && copr.every(isMissing) ? mock : copr;

  const unidentified = logsThatNameTheTask(chroot, used).filter((log) => !hasIdentified(log));
  const believed = used.filter(
    (log) => isRecognized(log) && !foreign.includes(log) && (log.isNamed || unidentified.length === 0),
  );
  return { used, believed, foreign, unidentified };
}

/**
 * Whether a log counts as absent. Beside a `build.log` that the user named, so does an unreadable file under one of
 * Copr's names, which is someone else's.
 */
export function isNotThere(log: LogFacts, namesMock: boolean): boolean {
  const { state, content } = log;
  if (state.kind === "absent") return !state.wasSeen;
  if (!namesMock || isRecognized(log)) return false;
  return state.kind === "stalled"
    ? state.fault.persistence !== "passing"
    : state.wasCaughtUp && content.bytes.count > 0;
}

/** Whether this is the very file that the user named. A local `.gz` in its place may be left from an older build. */
function isTheNamedLog(log: LogFacts): boolean {
  return log.isNamed && (log.isRemote || (log.content.location === log.location && log.state.kind !== "absent"));
}

/** The log that says which task is meant: the one the user named, else the newest build's on disk, else the first. */
function anchorOf({ logs }: ChrootFacts): LogFacts | undefined {
  const candidates = logs.filter(isRecognized);
  const rankOf = ({ isRemote, content }: LogFacts): number => (isRemote ? 0 : (content.identity.id ?? 0));
  return candidates.find(isTheNamedLog) ?? candidates.toSorted((a, b) => rankOf(b) - rankOf(a))[0];
}

function isForeign(log: LogFacts, anchor: LogFacts, presumed: Identity): boolean {
  const { identity } = log.content;
  // Mock's logs hold no build id, but a directory of Copr's does; outside one, only the package can tell.
  if (isMockLog(anchor) && !isMockLog(log)) {
    return namesAnotherTask(mergeIdentities(presumed, anchor.content.identity, { chroot: identity.chroot }), identity);
  }
  const hasIds = identity.id !== undefined && anchor.content.identity.id !== undefined;
  return hasIds && namesAnotherTask(anchor.content.identity, identity);
}

/** A server keeps each build in a directory of its own, but people save the logs of several builds into one. */
function logsThatNameTheTask({ api, logs }: ChrootFacts, used: readonly LogFacts[]): readonly LogFacts[] {
  if (api) return [];
  const named = logs.filter(isTheNamedLog);
  return named.length > 0 ? named : used.filter((log) => !log.isRemote && !isMockLog(log));
}

function hasIdentified(log: LogFacts): boolean {
  const { id, package: name } = log.content.identity;
  // A log names its build in its header, and the rest of it may take minutes to come.
  const isPastHeader = log.isRemote && isRecognized(log) && log.content.bytes.count > namingHeadBytes;
  return (
    (isMockLog(log) ? name : id) !== undefined || isPastHeader || hasAnswered(log.state) || log.state.kind === "stalled"
  );
}
