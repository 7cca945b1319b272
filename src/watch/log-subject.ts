import { decode } from "../copr/targets.ts";
import { IsDirectory } from "../follow/file.ts";
import { identityInPath } from "../model/identity.ts";
import { identityOf } from "../model/observation.ts";
import { isSource } from "../model/snapshot.ts";
import { oneLine } from "../text/sanitize.ts";
import { type ChrootLogs, localLogs } from "./chroot-logs.ts";
import { ChrootWatch } from "./chroot-watch.ts";
import type { Context, Subject, SubjectStatus } from "./context.ts";
import { findLogProblem } from "./log-problem.ts";
import { targetError } from "./patience.ts";

/** One chroot, watched by its logs alone. */
export class LogSubject implements Subject {
  readonly chroot: ChrootWatch;
  readonly chroots: readonly ChrootWatch[];
  readonly #target: string;
  readonly #context: Context;
  #error: string | undefined;

  /** `place` is the absolute path or the URL, which may follow Copr's layout and so name the build. */
  constructor(target: string, place: string, logs: ChrootLogs, context: Context) {
    const presumed = identityInPath(oneLine(decode(place)));
    // Any tree may have a directory called "results"; only a build id shows that this one is Copr's.
    this.chroot = new ChrootWatch(place, presumed.id === undefined ? {} : presumed, context);
    this.chroot.setLogs(logs);
    this.chroots = [this.chroot];
    this.#target = target;
    this.#context = context;
  }

  review(now: number): void {
    if (this.#error || !this.chroot.logs) return;
    this.chroot.review(now);
    const { primary } = this.chroot.logs;
    if (primary?.fault instanceof IsDirectory && this.chroot.logs.sources.directory === null) {
      // Under `--wait`, nothing told beforehand whether a file or a directory would appear.
      this.chroot.setLogs(localLogs(`${primary.source.location}/`));
      this.chroot.review(now);
    }
    const problem = findLogProblem(this.chroot.logs, this.#context.options, now);
    if (!problem) return;
    this.#error = targetError(this.#target, problem);
    this.stop();
  }

  status(now: number): SubjectStatus {
    if (this.#error) return { error: this.#error, isReady: true, isDone: true };
    const { filters, options } = this.#context;
    const observation = this.chroot.observe();
    const isRead = this.chroot.isReady(now);
    if (!observation.backend && !observation.builder) {
      const isEmpty = this.chroot.logs?.all.some(
        (log) => log.wasSeen && log.source.medium !== "pipe" && !log.content.decoder.byteCount,
      );
      const isReady = isRead && !options.wait && !!isEmpty;
      return { awaited: `waiting for ${oneLine(this.#target)}`, isReady, isDone: false };
    }

    const identity = identityOf(observation);
    const chroot = this.chroot.describe(now);
    const isWantedPackage = filters.wantsPackage(identity.package);
    const offer = {
      chroots: isWantedPackage ? (identity.chroot === undefined ? undefined : [identity.chroot]) : [],
      packages: identity.package === undefined ? undefined : [identity.package],
    };
    if (!isWantedPackage || !(filters.wantsChroot(identity.chroot) || isSource(chroot))) {
      return { offer, isReady: true, isDone: true };
    }
    const build = { key: chroot.key, identity, url: null, state: chroot.state, chroots: [chroot] };
    return { build, offer, isReady: isRead, isDone: chroot.isSettled };
  }

  stop(): void {
    this.chroot.logs?.stop();
  }
}
