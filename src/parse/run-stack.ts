import type { Buildroot } from "../model/builder-log.ts";
import type { Cause } from "../model/cause.ts";
import type { Lookback } from "../text/lookback.ts";
import { BackendRun } from "./backend/run.ts";
import { canHost, canStillPrint } from "./builder/hosting.ts";
import type { BuilderRun } from "./builder/run.ts";
import { isInScript, outermostProgram, programs } from "./builder/state.ts";
import { coprKey, type RunRecord, withRecords } from "./tasks.ts";

export type Run = BuilderRun | BackendRun;

/**
 * The limit on nested runs. Tests run rpmbuild inside rpmbuild, but no deeper, so past this limit the runs are taken
 * for logs that were cut short and follow each other.
 */
const maxHosts = 6;

interface RankedRecord {
  readonly record: RunRecord;
  /** The run's outermost program, as an index into `programs`. */
  readonly level: number;
}

/** A run whose script may be printing other logs, which are called its guests. */
interface Host {
  readonly run: BuilderRun;
  /** The line at which the first guest starts. */
  readonly lineNumber: number;
  /** Whether the host's script was printing a file, as `cat` does, when the first guest started. */
  readonly wasDumping: boolean;
  /** The guests that are over. */
  readonly guests: readonly RankedRecord[];
}

/** The runs of one input: those that are over, the one being read, and the hosts whose scripts may be printing it. */
export class RunStack {
  /** The run that is being read. */
  top: Run;
  /** The last line that the top run is known to have printed. */
  topLine = 0;
  /** The runs whose scripts may be printing the top run, outermost first. */
  #hosts: readonly Host[] = [];
  #closed: readonly RunRecord[] = [];
  /** Caches `builders`, which is asked for at every line. */
  #builders: { top: Run; hosts: readonly Host[]; runs: readonly BuilderRun[] } | null = null;
  readonly #lookback: Lookback;

  constructor(first: Run, lookback: Lookback) {
    this.top = first;
    this.#lookback = lookback;
  }

  /** The hosts' runs, outermost first. */
  get hosts(): BuilderRun[] {
    return this.#hosts.map(({ run }) => run);
  }

  /** The open builder runs, outermost first. A line that is not a marker may come from any of them. */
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

  /**
   * Makes `run` the top run. The previous top run becomes its host if that is in a script, and otherwise ends. Without
   * `keepsTop`, the previous top run is discarded.
   */
  open(run: Run, lineNumber: number, keepsTop: boolean): void {
    const { top } = this;
    const host = this.#hosts.at(-1);
    const mayBePrinted = keepsTop && (host !== undefined || (!(top instanceof BackendRun) && canStillPrint(top.state)));
    if (!(run instanceof BackendRun)) run.state = { ...run.state, mayBePrinted };
    if (keepsTop && !(top instanceof BackendRun) && canHost(top.state) && this.#hosts.length < maxHosts) {
      this.#hosts = [...this.#hosts, { run: top, lineNumber, wasDumping: top.evidence.isDumping, guests: [] }];
    } else if (keepsTop) {
      const ended = withFinalCause(recordOf(top, this.#lookback.before(1)[0]?.number ?? 0));
      if (host === undefined) this.#closed = withRecords(this.#closed, hasContent(ended) ? [ended.record] : []);
      else this.#hosts = [...this.#hosts.slice(0, -1), { ...host, guests: withGuest(host, ended) }];
    }
    this.top = run;
  }

  /** Makes a host the top run again, and drops its guests: they were only text that its script printed. */
  returnTo(host: BuilderRun): void {
    this.#hosts = this.#hosts.slice(0, this.hosts.indexOf(host));
    this.top = host;
  }

  /**
   * Returns the records of the runs that count. `lastLine` is the last line that is not blank if the input is over, and
   * `null` while more may come.
   */
  records(lastLine: number | null): RunRecord[] {
    let open = [recordOf(this.top, lastLine)];
    // A successful log with more text after it is taken for one that a script has printed.
    let isFollowed = lastLine !== null && lastLine > this.topLine && open[0]?.record.log.verdict === "succeeded";
    for (const host of this.#hosts.toReversed()) {
      open = withLaterRuns(host, [...host.guests, ...open], lastLine !== null, isFollowed);
      isFollowed = false;
    }
    return [...this.#closed, ...open.map(({ record }) => record)];
  }
}

/**
 * Returns a host's record, followed by those of its guests that count as logs of their own.
 * A log that was cut in a script and is followed by another looks just like a script that prints the other. So while
 * the host may print again, its guests do not count. Once the input is over they do, beside a host that stays
 * unfinished. A guest that names the host's own build and chroot is its next attempt, or that task's other log.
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

/** Whether a guest can be a log of its own. A bare rpmbuild in the middle of Copr's log cannot: a test ran it. */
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

function hasContent({ record }: RankedRecord): boolean {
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

/** Explains a run as soon as it is over, because the look-back moves on. That also frees the run's evidence. */
function withFinalCause(guest: RankedRecord): RankedRecord {
  if (guest.record.kind === "backend") return guest;
  const cause = guest.record.log.verdict === "succeeded" ? null : guest.record.explain();
  return { ...guest, record: { ...guest.record, explain: () => cause } };
}
