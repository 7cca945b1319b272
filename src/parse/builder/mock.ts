import { followsError } from "../../diagnose/diagnose.ts";
import type { Stage } from "../../model/vocabulary.ts";
import type { LogLine } from "../../text/log-line.ts";
import type { Attempt } from "./attempt.ts";
import type { MockMarkerKind } from "./markers/mock.ts";
import type { Fields } from "./markers/row.ts";

const stepStages: readonly (readonly [RegExp, Stage])[] = [
  [/^(?:init plugins|chroot init|installing )/, "buildroot"],
  [/^(?:buildsrpm|rpmbuild -bs)/, "srpm"],
  [/^(?:build (?:phase|setup) |rpmbuild )/, "builddep"],
];

const dnfStages: ReadonlySet<Stage | null> = new Set<Stage>(["buildroot", "builddep"]);

const rpmbuildCommand = /\brpmbuild -b[a-z] /;
const dnfCommand = /(?:^|['/])(?:dnf[45]?|dnf-3|microdnf|yum(?:-deprecated)?|yum-builddep)(?:', '| )/;
const dnfAction = /\b(?:builddep|(?:group)?install|update|upgrade)\b/;
const rootLogPrefix = /\b[A-Z]+ \w+\.py:\d+: /;

/** rpmbuild's way to say "install these BuildRequires and run me again". */
const wantsDependencies = 11;

/** Follows mock, which tells its steps on a console and its child processes in `build.log` and `root.log`. */
export class MockTracker {
  readonly #attempt: Attempt;
  #openStep: string | null = null;
  #child: "rpmbuild" | "dnf" | "other" | null = null;

  constructor(attempt: Attempt) {
    this.#attempt = attempt;
  }

  read(kind: MockMarkerKind, fields: Fields, line: LogLine): void {
    const attempt = this.#attempt;
    if (attempt.context.isOver) return;
    // The driver truncates its log just before it starts mock, which can garble the line that says so.
    if (attempt.stage === "source" && kind === "step-started") attempt.context.isQuoting = false;
    if (kind === "mock-started" && line.shown.startsWith("stderr: ")) this.#startQuote(line);
    if (attempt.context.isQuoting) return;
    switch (kind) {
      case "mock-started":
        this.#start(fields.console === undefined ? "file" : "console", line);
        return;
      case "step-started":
        this.#startStep(fields.step ?? "", line);
        return;
      case "step-finished":
        this.#finishStep(fields.step ?? "", line);
        return;
      case "dependencies-wanted":
        if (!attempt.isInScript) attempt.enter("builddep", line.number);
        return;
      case "dnf-retried":
        if (attempt.isInScript) return;
        attempt.resume(line.number);
        attempt.evidence.retry(line);
        return;
      case "dnf-completed":
        if (dnfStages.has(attempt.stage) && !attempt.hasVerdict) attempt.evidence.restart(line);
        return;
      case "child-started":
        this.#startChild(fields.command ?? "", line);
        return;
      case "child-exited":
        this.#endChild(Number(fields.code), line);
        return;
      case "mock-raised":
        if (attempt.isInScript && !attempt.hasOmen) return;
        if (attempt.context.wrapper !== "console" && this.#child !== "other") this.#fail(line);
        return;
      case "mock-failed":
        if (attempt.isInScript) return;
        attempt.evidence.markEnd(line);
        attempt.fail();
        return;
      case "failure-quoted":
        if (!attempt.isInScript) attempt.fail();
        return;
      case "failed-command":
        if (attempt.stage === null && attempt.hasVerdict) attempt.rename(stageOf(fields.command ?? ""), line.number);
        return;
    }
  }

  /** A source task quotes a command's stderr after its stdout, so mock's first words follow the command's last. */
  #startQuote(line: LogLine): void {
    const attempt = this.#attempt;
    if (attempt.isInScript) return;
    attempt.context.isQuoting = true;
    if (attempt.stage === null) attempt.rename("srpm", line.number);
    attempt.evidence.markEnd(line);
  }

  /** Any later use of the chroot, even a shell in it, adds mock's version to its files. That is no new attempt. */
  #start(wrapper: "console" | "file", line: LogLine): void {
    const attempt = this.#attempt;
    if (attempt.isInScript) return;
    if (attempt.hasVerdict && wrapper === "console") attempt.restart(line.number);
    if (attempt.context.wrapper !== "console") attempt.context.wrapper = wrapper;
  }

  #startStep(step: string, line: LogLine): void {
    const attempt = this.#attempt;
    const stage = stepStages.find(([pattern]) => pattern.test(step))?.[1];
    if (attempt.isInScript || stage === undefined) return;
    if (attempt.hasVerdict) attempt.restart(line.number);
    this.#openStep = step;
    attempt.context.wrapper = "console";
    attempt.context.hasRpmbuildEnded = false;
    attempt.enter(stage, line.number);
  }

  /** Mock prints `Finish:` after a failure too. */
  #finishStep(step: string, line: LogLine): void {
    const { context, evidence, isInScript, hasOmen } = this.#attempt;
    if (isInScript && this.#openStep?.startsWith("rpmbuild ") && step !== this.#openStep) return;
    context.wrapper = "console";
    context.hasRpmbuildEnded = true;
    if (isInScript || hasOmen) evidence.close(line);
    else evidence.markEnd(line);
  }

  #startChild(command: string, line: LogLine): void {
    const attempt = this.#attempt;
    if (attempt.context.wrapper === "console") return;
    if (rpmbuildCommand.test(command)) {
      if (attempt.hasVerdict || attempt.isInScript || stageOf(command) === "srpm") attempt.restart(line.number);
      this.#child = "rpmbuild";
      attempt.context.hasRpmbuildEnded = false;
      attempt.enter(stageOf(command), line.number);
    } else if (attempt.isInScript) {
      return;
    } else if (dnfCommand.test(command) && dnfAction.test(command)) {
      if (attempt.hasVerdict) attempt.restart(line.number);
      this.#child = "dnf";
      attempt.enter(stageOf(command), line.number);
    } else {
      this.#child = "other";
    }
    attempt.context.wrapper = "file";
  }

  #endChild(code: number, line: LogLine): void {
    const attempt = this.#attempt;
    const { context } = attempt;
    if (context.wrapper === "console" || attempt.evidence.isClosed || !this.#isExitTelling(code, line)) return;
    if (code === 0) {
      if (context.hasWrittenPackage) attempt.succeed();
      else if (!attempt.isInScript) attempt.resume(line.number);
    } else if (attempt.isInScript) {
      attempt.evidence.markEnd(line);
      attempt.suspect("likely", line.number);
    } else if (code === wantsDependencies) {
      attempt.enter("builddep", line.number);
    } else {
      this.#fail(line);
    }
  }

  /** `root.log` is full of probes that fail routinely. In its tail, only an error shows that the child was dnf. */
  #isExitTelling(code: number, line: LogLine): boolean {
    if (this.#child !== null) return this.#child !== "other";
    return !rootLogPrefix.test(line.shown) || (code === 1 && followsError(this.#attempt.evidence, line));
  }

  #fail(line: LogLine): void {
    this.#attempt.context.hasRpmbuildEnded = true;
    this.#attempt.evidence.close(line);
    this.#attempt.fail();
  }
}

/** The stage in which mock runs this command of rpmbuild's or dnf's. */
function stageOf(command: string): Stage {
  if (command.includes("rpmbuild -bs")) return "srpm";
  return rpmbuildCommand.test(command) || /builddep|\.(?:no)?src\.rpm/.test(command) ? "builddep" : "buildroot";
}
