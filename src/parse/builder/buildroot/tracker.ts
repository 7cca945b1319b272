// Follows what is installed into the buildroot: the lists that count, and the attempt that they belong to.
import type { Buildroot } from "../../../model/builder-log.ts";
import type { Stage } from "../../../model/vocabulary.ts";
import { isBlank, type LogLine } from "../../../text/log-line.ts";
import type { BuilderMarker } from "../rows.ts";
import { hasVerdict, isInScript, isQuoting, type RunState } from "../state.ts";
import { type ListReader, type PackageList, packageLists } from "./lists.ts";

/** The largest buildroots, with all of TeX Live, have about 6,000 packages, and each can be listed three times. */
const maxChanges = 20_000;

const installingStages: ReadonlySet<Stage | null> = new Set<Stage>(["buildroot", "builddep"]);
const firstPassStages: ReadonlySet<Stage | null> = new Set<Stage | null>([null, "source", "buildroot", "srpm"]);
const bootstrapRoot = /--installroot(?:', '|[ =])[^' ]*-bootstrap[^/' ]*\/root\/?(?:[' ]|$)/;

export class BuildrootTracker {
  #merged: Buildroot | null = null;
  /** What has changed since the buildroot was last asked for; `null` for a package that was removed. */
  #unmerged = new Map<string, string | null>();
  #changeCount = 0;
  #openList: { readonly list: PackageList; readonly read: ListReader } | null = null;
  #isInBootstrap = false;
  /**
   * Whether mock has started again after a build. The old packages are kept until it installs something, since only
   * that shows another attempt.
   */
  #isOutdated = false;

  get wantsEveryLine(): boolean {
    return this.#openList !== null;
  }

  /** The installed packages, which stay the same object for as long as nothing changes. */
  get buildroot(): Buildroot | null {
    if (this.#unmerged.size === 0) return this.#merged;
    const versions = new Map([...Object.entries(this.#merged ?? {}), ...this.#unmerged]);
    const installed = [...versions].flatMap(([name, version]) => (version === null ? [] : [[name, version] as const]));
    this.#merged = installed.length === 0 ? null : Object.fromEntries(installed);
    this.#unmerged.clear();
    return this.#merged;
  }

  copy(): BuildrootTracker {
    const copy = new BuildrootTracker();
    copy.#merged = this.buildroot;
    copy.#changeCount = this.#changeCount;
    copy.#openList = this.#openList;
    copy.#isInBootstrap = this.#isInBootstrap;
    copy.#isOutdated = this.#isOutdated;
    return copy;
  }

  /** Takes every line that is read. */
  follow(state: RunState, line: LogLine): void {
    if (this.#isInBootstrap || isInScript(state) || hasVerdict(state)) this.#openList = null;
    else if (!isBlank(line)) {
      const started = packageLists.find(({ pattern }) => pattern.test(line.text));
      const open = started ? { list: started, read: started.read } : this.#openList;
      this.#openList = null;
      if (open !== null && isOwnList(state, open.list)) this.#readList(open.list, open.read, line);
    }
  }

  /** Takes each of the run's markers, with the state before it. */
  read(state: RunState, { kind, fields, line }: BuilderMarker): void {
    if (isInScript(state)) return;
    if (kind === "step-started") this.#isInBootstrap = line.text.startsWith("Start(bootstrap)");
    if (kind === "child-started") this.#isInBootstrap = bootstrapRoot.test(fields.command ?? "");
    if (kind !== "mock-started" && kind !== "build-started" && kind !== "service-started") return;
    // + dnf install mock                        <- what a CI job installs before mock starts is not in the buildroot
    // INFO: mock.py version 6.5 starting …
    if (state.mock.output === null && !state.driver.isPresent) this.#clear();
    else if (!firstPassStages.has(state.log.stage)) this.#isOutdated = true;
  }

  #readList(list: PackageList, read: ListReader, { text }: LogLine): void {
    const { changes, rest } = read(text);
    this.#openList = rest && { list, read: rest };
    for (const { name, version } of changes) {
      if (this.#isOutdated) this.#clear();
      if (++this.#changeCount <= maxChanges) this.#unmerged.set(name, version);
    }
  }

  #clear(): void {
    this.#merged = null;
    this.#unmerged.clear();
    this.#changeCount = 0;
    this.#isOutdated = false;
  }
}

/** Whether a list describes the buildroot. Without mock, that is whatever is installed before rpmbuild starts. */
function isOwnList(state: RunState, { isMockOnly }: PackageList): boolean {
  if (isQuoting(state)) return isMockOnly === true;
  return state.log.stage === null ? !state.isJoined : installingStages.has(state.log.stage);
}
