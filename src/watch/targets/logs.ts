import { decode, otherReading } from "../../copr/targets.ts";
import { IsDirectory } from "../../follow/file/source.ts";
import { judgeChroot } from "../../model/chroot.ts";
import { type Identity, identityInPath } from "../../model/identity.ts";
import { identityOf, observeDigest } from "../../model/observation.ts";
import { type Build, type Chroot, isSource, settledChroot } from "../../model/snapshot.ts";
import { oneLine } from "../../text/sanitize.ts";
import { withoutSecrets } from "../../text/secrets.ts";
import { ChrootWatch } from "../chroot/chroot-watch.ts";
import { type ChrootPlaces, localPlaces } from "../chroot/places.ts";
import { type FindPast, Histories } from "../history/histories.ts";
import { describeProblem, type Problem } from "../problem.ts";
import type { Services } from "../services.ts";
import type { Filters } from "./filters.ts";
import type { TargetStatus, TargetWatch } from "./target-watch.ts";

export interface LogsAddress {
  /** The target's name, as messages show it. */
  readonly name: string;
  /** The absolute path or the URL, which may follow Copr's layout and so name the build. */
  readonly key: string;
  readonly places: ChrootPlaces;
  /** Finds what `--against` names, to compare a failure with. */
  readonly past?: FindPast;
  /** How these logs were chosen, where the target held several builds. */
  readonly chosen?: string;
}

const offScreenReviewSeconds = 5;

interface Task {
  readonly identity: Identity;
  readonly chroot: Omit<Chroot, "mayFail">;
}

/** Watches a chroot by its logs alone, along with any other chroots that were saved into the same file. */
export class LogsWatch implements TargetWatch {
  readonly chroot: ChrootWatch;
  readonly chroots: readonly ChrootWatch[];
  readonly size = 1;
  readonly #name: string;
  readonly #past: FindPast | undefined;
  readonly #chosen: string | undefined;
  readonly #histories: Histories;
  readonly #filters: Filters;
  readonly #services: Services;
  #status: TargetStatus | null = null;
  #hasNews = true;
  #reviewedSecond = 0;

  constructor({ name, key, places, past, chosen }: LogsAddress, filters: Filters, sessionServices: Services) {
    const notingNews = (notify: () => void) => (): void => {
      this.#hasNews = true;
      notify();
    };
    const services = {
      ...sessionServices,
      changed: notingNews(sessionServices.changed),
      streamed: notingNews(sessionServices.streamed),
    };
    const presumed = identityInPath(oneLine(decode(withoutSecrets(key))));
    // Any tree may have a directory called "results"; only a build id shows that this one is Copr's.
    this.chroot = new ChrootWatch(key, presumed.id === undefined ? {} : presumed, services);
    this.chroot.place(places);
    this.chroots = [this.chroot];
    this.#past = past;
    this.#chosen = chosen;
    this.#histories = new Histories(services);
    this.#name = name;
    this.#filters = filters;
    this.#services = services;
  }

  review(isOneOfMany: boolean): void {
    // There may be hundreds of logs. Without news only the clock of each moves, and that is shown in seconds.
    const isInSight = this.#services.onScreen()?.keys.has(this.chroot.key) ?? true;
    const second = Math.floor(this.#services.clock.steady() / 1000);
    const isDue = second - this.#reviewedSecond >= (isInSight ? 1 : offScreenReviewSeconds);
    if (!this.#hasNews && !isDue && this.#status?.isReady) return;
    [this.#hasNews, this.#reviewedSecond, this.#status] = [false, second, null];
    this.chroot.review(isOneOfMany);
    const [log] = this.chroot.facts.logs;
    if (log?.role === "lone" && log.state.kind === "stalled" && log.state.fault instanceof IsDirectory) {
      // Under `--wait`, nothing told beforehand whether a file or a directory would appear.
      this.chroot.place(localPlaces(`${log.location}/`, this.#services));
      this.chroot.review(isOneOfMany);
    }
    if (this.#past) this.#histories.review(this.chroot, this.#past);
  }

  status(): TargetStatus {
    this.#status ??= this.#describeStatus();
    return this.#status;
  }

  #describeStatus(): TargetStatus {
    const { progress, observation, trust } = this.chroot.plan;
    const errors = progress.kind === "refused" ? [this.#describeProblem(progress.problem)] : undefined;
    const isCompared = !this.#histories.isWorthWaitingFor;
    const isRead = progress.kind !== "first-read" && isCompared;
    const isDone = observation.isSettled && isCompared;
    const identity = identityOf(observation);
    const unplaced =
      isDone || ((observation.backend ?? observation.builder) && identity.id !== undefined) ? undefined : identity;
    if (!observation.backend && (observation.builder?.log.isTranslated ?? true)) {
      if (errors) return { errors, isReady: true, isDone: true };
      const isEmpty = trust.used.some(
        ({ state, canReread, content }) => state.wasSeen && canReread && !content.bytes.count,
      );
      const isReady = isRead && isEmpty && !this.#services.policy.waitsForTargets;
      return { awaited: `waiting for ${oneLine(this.#name)}`, unplaced, isReady, isDone: false };
    }

    const chroot = this.#histories.addTo(this.chroot.describe());
    const { estimate } = this.chroot.lookAhead(chroot);
    const tasks = [...this.#earlierTasks(), { identity, chroot: { ...chroot, estimate } }];
    const builds = tasks.filter((task) => this.#wants(task)).map((task) => this.#buildOf(task));
    // A pipe may bring another task yet, and this one may be what a filter asks for.
    const isLeftOut = builds.length === 0 && isRead && trust.used.every(({ canReread }) => canReread);
    const ofWantedPackages = tasks.filter((task) => this.#filters.wantsPackage(task.identity.package));
    const choices = { packages: namesIn(tasks, "package"), chroots: namesIn(ofWantedPackages, "chroot") };
    const allErrors = [...(errors ?? []), ...this.#laterErrors()];
    return {
      builds,
      chosen: this.#chosen,
      choices,
      errors: allErrors.length > 0 ? allErrors : undefined,
      unplaced,
      isReady: isRead,
      isDone: isDone || isLeftOut,
    };
  }

  stop(): void {
    this.chroot.stop();
    this.#histories.stop();
  }

  #describeProblem(problem: Problem): string {
    const wasFound = this.chroot.facts.logs.some(({ state }) => state.wasSeen);
    return describeProblem(this.#name, problem, wasFound ? null : otherReading(this.#name));
  }

  /** Reports a command that failed after a good local build, since the build's verdict does not cover it. */
  #laterErrors(): string[] {
    const logs = this.chroot.plan.trust.believed.flatMap(({ content }) => [
      ...content.earlier.map(({ builder }) => builder),
      content.builder?.log,
    ]);
    const { line, text } = logs.find((log) => log?.laterError)?.laterError ?? {};
    const problem = {
      message: `a command after the build failed, at line ${line}: ${text?.replace(/\.$/, "")}`,
      advice: "",
    };
    return text ? [describeProblem(this.#name, problem)] : [];
  }

  #earlierTasks(): Task[] {
    const { plan, facts, key } = this.chroot;
    const observations = plan.trust.believed.flatMap(({ content }) =>
      content.earlier.map((digest) => observeDigest(digest, content.location)),
    );
    return observations.map((observation, index) => ({
      identity: identityOf(observation),
      chroot: { ...settledChroot(judgeChroot(observation, facts.ownNow), `${key}#${index + 1}`), fileKey: key },
    }));
  }

  #wants({ identity, chroot }: Task): boolean {
    return (
      this.#filters.wantsPackage(identity.package) && (isSource(chroot) || this.#filters.wantsChroot(identity.chroot))
    );
  }

  #buildOf({ identity, chroot }: Task): Build {
    const chroots = [{ ...chroot, mayFail: this.#filters.mayFail(chroot.name) }];
    return { key: chroot.key, identity, url: null, state: chroot.state, chroots };
  }
}

/** The tasks' package or chroot names, or `undefined` while the task that is still being read has not given its own. */
function namesIn(tasks: readonly Task[], key: "package" | "chroot"): string[] | undefined {
  const isUnknown = tasks.some(({ identity, chroot }) => identity[key] === undefined && !chroot.isSettled);
  return isUnknown ? undefined : tasks.flatMap(({ identity }) => identity[key] ?? []);
}
