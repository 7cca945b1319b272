import type { Buildroot } from "../model/builder-log.ts";
import type { Cause } from "../model/cause.ts";
import type { Lookback } from "../text/lookback.ts";
import { BackendRun } from "./backend/run.ts";
import { canHost, canStillPrint } from "./builder/hosting.ts";
import type { BuilderRun } from "./builder/run.ts";
import { isInScript, outermostProgram, programs } from "./builder/state.ts";
import { coprKey, type RunRecord, withRecords } from "./tasks.ts";

export type Run = BuilderRun | BackendRun;

/** Tests run rpmbuild inside rpmbuild, but no deeper. Past this, logs that are cut short are taken to follow each other. */
const maxHosts = 6;

interface RankedRecord {
  readonly record: RunRecord;
  /** Of its outermost program: an index into `programs`. */
  readonly level: number;
}

interface Host {
  readonly run: BuilderRun;
  /** Where its first guest starts. */
  readonly lineNumber: number;
  /** Its script was printing a file then. */
  readonly wasDumping: boolean;
  /** The guests that are over. */
  readonly guests: readonly RankedRecord[];
}

/** The runs of one input: those that are over, the one being read, and the hosts whose scripts may be printing it. */
export class RunStack {
  top: Run;
  /** The last line that the top run is known to have printed. */
  topLine = 0;
  /** The outermost first. */
  #hosts: readonly Host[] = [];
  #closed: readonly RunRecord[] = [];
  /** Kept, since every line asks for them. */
  #builders: { top: Run; hosts: readonly Host[]; runs: readonly BuilderRun[] } | null = null;
  readonly #lookback: Lookback;

  constructor(first: Run, lookback: Lookback) {
    this.top = first;
    this.#lookback = lookback;
  }

  /** The outermost first. */
  get hosts(): BuilderRun[] {
    return this.#hosts.map(({ run }) => run);
  }

  /** A line that is no marker may be any of theirs. The outermost comes first. */
  get builders(): readonly BuilderRun[] {
    const { top } = this;
    if (this.#builders?.top !== top || this.#builders.hosts !== this.#hosts) {
      const runs = top instanceof BackendRun ? this.hosts : [...this.hosts, top];
      this.#builders = { top, hosts: this.#hosts, runs };
    }
    return this.#builders.runs;
  }

  copy(): RunStack {
    const copy = new RunStack(this.top.copy(), this.#lookback);
    copy.topLine = this.topLine;
    copy.#hosts = this.#hosts.map((host) => ({ ...host, run: host.run.copy() }));
    copy.#closed = this.#closed;
    return copy;
  }

  /** Another run starts: inside the top one if that is in a script, and else after it, or in its place. */
  open(run: Run, lineNumber: number, keepsTop: boolean): void {
    const { top } = this;
    const host = this.#hosts.at(-1);
    const mayBePrinted = keepsTop && (host !== undefined || (!(top instanceof BackendRun) && canStillPrint(top.state)));
    if (!(run instanceof BackendRun)) run.state = { ...run.state, mayBePrinted };
    if (keepsTop && !(top instanceof BackendRun) && canHost(top.state) && this.#hosts.length < maxHosts) {
      this.#hosts = [...this.#hosts, { run: top, lineNumber, wasDumping: top.evidence.isDumping, guests: [] }];
    } else if (keepsTop) {
      const ended = freeze(recordOf(top, this.#lookback.before(1)[0]?.number ?? 0));
      if (host === undefined) this.#closed = withRecords(this.#closed, saysAnything(ended) ? [ended.record] : []);
      else this.#hosts = [...this.#hosts.slice(0, -1), { ...host, guests: withGuest(host, ended) }];
    }
    this.top = run;
  }

  /** A host has spoken, so all that was read as runs since its script began to print was only printed. */
  returnTo(host: BuilderRun): void {
    this.#hosts = this.#hosts.slice(0, this.hosts.indexOf(host));
    this.top = host;
  }

  /** `lastLine` is the last that is not blank, where the input is over; `null` while more may come. */
  records(lastLine: number | null): RunRecord[] {
    let open = [recordOf(this.top, lastLine)];
    // A whole log with more text after it is one that a script has printed.
    let isFollowed = lastLine !== null && lastLine > this.topLine && open[0]?.record.log.verdict === "succeeded";
    for (const host of this.#hosts.toReversed()) {
      open = withLaterRuns(host, [...host.guests, ...open], lastLine !== null, isFollowed);
      isFollowed = false;
    }
    return [...this.#closed, ...open.map(({ record }) => record)];
  }
}

/**
 * A log that was cut in a script and is followed by another looks just like a script that prints the other. So while
 * the host may speak again, its guests count for nothing. Once the input is over they are logs of their own, beside a
 * host that stays unfinished. A guest that names the host's own build and chroot is its next attempt, or its sibling.
 */
function withLaterRuns(
  host: Host,
  guests: readonly RankedRecord[],
  isOver: boolean,
  isFollowed: boolean,
): RankedRecord[] {
  const unfinished = recordOf(host.run, null);
  const later = guests.filter((guest) => canFollow(unfinished, guest));
  const ownKey = coprKey(unfinished.record.log.identity);
  if (!host.wasDumping && ownKey !== null && later.some(({ record }) => record.key === ownKey)) {
    return [unfinished, ...later];
  }
  if (!isOver) return [unfinished];
  const ended = recordOf(host.run, host.lineNumber);
  const isQuoted = host.wasDumping || isFollowed || host.run.state.isJoined;
  const counted = later.filter(({ record }) => !isQuoted || record.log.verdict === "failed");
  return counted.length === 0 ? [ended] : [{ ...ended, record: { ...ended.record, key: null } }, ...counted];
}

/** An rpmbuild in the midst of Copr's log is a test's. */
function canFollow(host: RankedRecord, guest: RankedRecord): boolean {
  const { identity, verdict } = guest.record.log;
  return guest.level >= host.level && (verdict !== null || Object.keys(identity).length > 0);
}

function withGuest(host: Host, added: RankedRecord): readonly RankedRecord[] {
  if (!canFollow(recordOf(host.run, null), added)) return host.guests;
  const all = [...host.guests, added];
  const kept = new Set(
    withRecords(
      host.guests.map(({ record }) => record),
      [added.record],
    ),
  );
  return all.filter(({ record }) => kept.has(record));
}

function saysAnything({ record }: RankedRecord): boolean {
  const { identity, verdict } = record.log;
  return record.kind === "backend" || verdict !== null || record.log.stage !== null || Object.keys(identity).length > 0;
}

function recordOf(run: Run, lastLine: number | null): RankedRecord {
  if (run instanceof BackendRun) {
    const { log, tail } = run;
    return { record: { kind: "backend", key: coprKey(log.identity), log, tail }, level: programs.length - 1 };
  }
  const log = run.log(lastLine);
  const { mock, rpmbuild } = run.state;
  const isRootLog =
    mock.output === "file" && log.identity.package === undefined && !rpmbuild.hasBegun && !isInScript(run.state);
  // Outside Copr, a task is one package in one buildroot for one architecture.
  const name = isRootLog ? "" : log.identity.package;
  const localKey =
    name === undefined || log.identity.id !== undefined ? null : JSON.stringify([name, mock.root, rpmbuild.target]);
  const explain = (buildroot?: Buildroot): Cause =>
    (buildroot ? null : log.cause) ?? run.explain(buildroot !== undefined, buildroot);
  return {
    record: { kind: "builder", key: coprKey(log.identity) ?? localKey, log, isRootLog, explain },
    level: programs.indexOf(outermostProgram(run.state)),
  };
}

/** The look-back moves on, so a run that is over is explained now, and its evidence let go. */
function freeze(guest: RankedRecord): RankedRecord {
  if (guest.record.kind === "backend") return guest;
  const cause = guest.record.log.verdict === "succeeded" ? null : guest.record.explain();
  return { ...guest, record: { ...guest.record, explain: () => cause } };
}
