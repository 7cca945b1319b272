import type { Identity } from "../../model/identity.ts";
import { sourceChroot } from "../../model/vocabulary.ts";
import type { LogLine } from "../../text/log-line.ts";
import type { Attempt } from "./attempt.ts";
import type { DriverMarkerKind } from "./markers/driver.ts";
import type { Fields } from "./markers/row.ts";

const fetchCommand = /^(?:git (?:clone|checkout|fetch|svn|submodule|lfs)|\S*dist-?git-client (?:.* )?sources)\b/;
const srpmCommand = /^(?:rpkg|tito|mock|pyp2rpm|pyp2spec|gem2rpm|\S*dist-?git-client) /;

const identityKeys: Readonly<Partial<Record<string, keyof Identity>>> = {
  chroot: "chroot",
  package_name: "package",
  package_version: "version",
  project_dirname: "directory",
  project_name: "project",
  project_owner: "owner",
};

/** Follows `copr-rpmbuild`, the outermost program: the task's header, its commands and its last word. */
export class DriverTracker {
  readonly #attempt: Attempt;
  /** `null` in a log without its header, until a command gives it away. */
  #isSourceTask: boolean | null = null;
  /** A line that has no needle of its own, and is due within the next few. */
  #awaited: "exit-code" | "exception" | null = null;
  #hasCommandFailed = false;

  constructor(attempt: Attempt) {
    this.#attempt = attempt;
  }

  get wantsEveryLine(): boolean {
    return this.#awaited !== null;
  }

  follow(line: LogLine): void {
    if (this.#awaited === null || !/^\S/.test(line.text) || line.text.startsWith("cwd: ")) return;
    if (this.#awaited === "exit-code") {
      if (line.text.startsWith("rc: ")) this.#startQuote(line.text !== "rc: 0");
    } else if (!line.text.startsWith("KeyboardInterrupt")) {
      // A traceback ends at its first line that is not indented. Only a canceled build ends in an interrupt.
      this.#fail(line);
    }
    this.#awaited = null;
  }

  read(kind: DriverMarkerKind, fields: Fields, line: LogLine): void {
    const attempt = this.#attempt;
    switch (kind) {
      case "connected":
        if (attempt.hasVerdict && attempt.context.isOver) attempt.restart(line.number);
        return;
      case "task-started":
        this.#isSourceTask = null;
        this.#hasCommandFailed = false;
        attempt.restart(line.number);
        return;
      case "task-url":
        this.#readTaskUrl(fields);
        return;
      case "task-field":
        this.#readTaskField(fields);
        return;
      case "command-started":
        this.#startCommand(fields.command ?? "", line);
        return;
      case "command-replayed":
        if (!attempt.isInScript && !attempt.context.isOver) this.#awaited = "exit-code";
        return;
      case "stream-started":
        this.#startStream(fields, line);
        return;
      case "timed-out":
        attempt.evidence.timeOut(line);
        attempt.context.hasRpmbuildEnded = true;
        attempt.suspect("sure", line.number);
        return;
      case "driver-crashed":
        if (attempt.isInScript || attempt.context.isOver) return;
        if (this.#hasCommandFailed) attempt.evidence.close(line);
        this.#awaited = "exception";
        return;
      case "task-failed":
        if (fields.network === undefined || this.#isBeforeMock) this.#fail(line);
        return;
      case "task-succeeded":
        if (attempt.isInScript && attempt.context.wrapper !== null) return;
        attempt.context.isOver = true;
        attempt.succeed();
        return;
    }
  }

  get #isBeforeMock(): boolean {
    const { context, stage } = this.#attempt;
    return this.#isSourceTask === true || stage === "source" || (stage === "srpm" && context.wrapper === null);
  }

  #startQuote(hasFailed: boolean): void {
    this.#hasCommandFailed = hasFailed;
    this.#attempt.context.isQuoting = true;
    if (!hasFailed) this.#attempt.evidence.excuse();
  }

  #readTaskUrl({ instance, id, chroot = sourceChroot }: Fields): void {
    if (this.#attempt.stage === null) this.#identify({ id: Number(id), chroot, instanceUrl: instance });
  }

  #readTaskField({ key = "", text, literal }: Fields): void {
    const attempt = this.#attempt;
    if (attempt.stage !== null) return;
    const number = /^\d+$/.test(literal ?? "") ? Number(literal) : null;
    const name = Object.hasOwn(identityKeys, key) ? identityKeys[key] : undefined;
    if (name !== undefined && text !== undefined) this.#identify({ [name]: text });
    else if (key === "chroot" && literal === "None") this.#identify({ chroot: sourceChroot });
    else if (key === "build_id" && number !== null) this.#identify({ id: number });
    else if (key === "timeout" && number !== null) attempt.apply({ kind: "timeout-set", seconds: number });
    else if (key === "enable_net") attempt.hasNetwork = literal === "True";
  }

  /** The source task of a build for one chroot names that chroot in its dictionary, so the URL has the last word. */
  #identify(identity: Identity): void {
    if (identity.chroot !== undefined) this.#isSourceTask ||= identity.chroot === sourceChroot;
    const known = this.#isSourceTask ? { ...identity, chroot: sourceChroot } : identity;
    this.#attempt.apply({ kind: "identified", identity: known });
  }

  #startCommand(command: string, line: LogLine): void {
    const attempt = this.#attempt;
    if (attempt.context.isOver || (attempt.stage !== null && !this.#isBeforeMock)) return;
    if (fetchCommand.test(command)) {
      attempt.enter("source", line.number);
    } else if (srpmCommand.test(command)) {
      this.#isSourceTask ??= true;
      attempt.enter("srpm", line.number);
    }
  }

  #startStream({ seconds, command = "" }: Fields, line: LogLine): void {
    const attempt = this.#attempt;
    if (attempt.isInScript) return;
    if (attempt.hasVerdict) attempt.restart(line.number);
    const isSourceTask = this.#isSourceTask ?? command.includes("copr-sources-custom");
    if (seconds !== undefined) attempt.apply({ kind: "timeout-set", seconds: Number(seconds) });
    this.#hasCommandFailed = false;
    attempt.context.wrapper = "console";
    attempt.context.isQuoting = isSourceTask;
    attempt.enter(isSourceTask ? "srpm" : "buildroot", line.number);
  }

  #fail(line: LogLine): void {
    const attempt = this.#attempt;
    if (attempt.context.isOver) return;
    if (attempt.isInScript) {
      attempt.evidence.markEnd(line);
      attempt.suspect("if-last", line.number);
      return;
    }
    // A source task that downloads a spec or a source package runs no command for it.
    if (this.#isSourceTask && attempt.stage === null) attempt.rename("source", line.number);
    attempt.evidence.close(line);
    attempt.context.isOver = true;
    attempt.fail();
  }
}
