import { type Stage, stages } from "../../model/vocabulary.ts";
import type { LogLine } from "../../text/log-line.ts";
import type { Attempt } from "./attempt.ts";
import type { Fields } from "./markers/row.ts";
import type { RpmbuildMarkerKind } from "./markers/rpmbuild.ts";

const sectionStages: ReadonlyMap<string, Stage> = new Map<string, Stage>([
  ["%mkbuilddir", "%prep"],
  ["%prep", "%prep"],
  ["%generate_buildrequires", "%generate_buildrequires"],
  ["%conf", "%conf"],
  ["%build", "%build"],
  ["%install", "%install"],
  ["%check", "%check"],
  ["%doc", "files"],
  ["%license", "files"],
]);

const order = (stage: Stage | null): number => (stage === null ? -1 : stages.indexOf(stage));

/** Follows rpmbuild through the sections of a spec, and tells it from an rpmbuild that the package's tests run. */
export class RpmbuildTracker {
  readonly #attempt: Attempt;
  readonly #isJoinedLive: boolean;
  /** The temporary file of the section that is running. rpmbuild names it again if it fails. */
  #script: string | null = null;
  /** Where an inner rpmbuild is. Every real script's trace opens with `umask 022` and closes with `exit 0`. */
  #inner: "announced" | "in-script" | "between-scripts" | null = null;

  constructor(attempt: Attempt, isJoinedLive: boolean) {
    this.#attempt = attempt;
    this.#isJoinedLive = isJoinedLive;
  }

  readTrace(line: LogLine): void {
    if (this.#inner === null) return;
    if (line.text === "+ umask 022") this.#inner = "in-script";
    else if (line.text === "+ exit 0") this.#inner = this.#inner === "in-script" ? "between-scripts" : null;
  }

  read(kind: RpmbuildMarkerKind, fields: Fields, line: LogLine): void {
    const attempt = this.#attempt;
    if (attempt.context.isQuoting || attempt.context.isOver) return;
    if (!attempt.isInScript) this.#inner = null;
    switch (kind) {
      case "rpmbuild-started":
        this.#restartIfOver(line);
        return;
      case "script-started":
        this.#startScript(fields, line);
        return;
      case "script-failed":
        this.#failScript(fields, line);
        return;
      case "files-started":
        if (!this.#isInnerRunning && attempt.stage !== "files") attempt.enter("files", line.number);
        return;
      case "package-written":
        this.#notePackage(fields.arch, line);
        return;
      case "dependencies-missing":
        if (attempt.stage !== null || this.#isJoinedLive) return;
        attempt.rename("builddep", line.number);
        attempt.suspect("sure", line.number);
        return;
      case "errors-listed":
        this.#listErrors(line);
        return;
    }
  }

  get #isInnerRunning(): boolean {
    return this.#inner === "in-script" || this.#inner === "between-scripts";
  }

  /** Without mock around it, nothing but rpmbuild's own first lines announces another run. */
  #restartIfOver(line: LogLine): void {
    const { context, hasVerdict, hasOmen, isInScript } = this.#attempt;
    const isOver = hasVerdict || (hasOmen && !isInScript) || context.hasWrittenPackage;
    if (context.wrapper === null && isOver) this.#attempt.restart(line.number);
  }

  #startScript({ section = "", script }: Fields, line: LogLine): void {
    const attempt = this.#attempt;
    const stage = sectionStages.get(section);
    if (stage === "%prep") this.#restartIfOver(line);
    if (stage === undefined || this.#isInnerRunning) return;
    const isBackward = order(attempt.stage) >= order("%conf") && order(stage) <= order(attempt.stage);
    if (isBackward) {
      if (attempt.isInScript) this.#inner = "announced";
      return;
    }
    this.#script = script ?? null;
    this.#inner = null;
    attempt.context.hasRpmbuildEnded = false;
    attempt.enter(stage, line.number);
  }

  #failScript({ section = "", script }: Fields, line: LogLine): void {
    const attempt = this.#attempt;
    const stage = sectionStages.get(section) ?? "files";
    const isOwn =
      script === this.#script || !attempt.isInScript || (this.#inner === null && order(stage) > order(attempt.stage));
    if (isOwn) {
      const isSure = this.#script !== null || !this.#isJoinedLive;
      attempt.suspect(isSure ? "sure" : "likely", line.number);
      attempt.context.hasRpmbuildEnded = true;
      attempt.rename(stage, line.number);
    } else if (this.#inner === null && stage === attempt.stage) {
      attempt.suspect("likely", line.number);
    } else {
      if (this.#inner === "in-script") this.#inner = "between-scripts";
      return;
    }
    attempt.evidence.markEnd(line);
  }

  #notePackage(arch: string | undefined, line: LogLine): void {
    const attempt = this.#attempt;
    if (this.#isInnerRunning || arch === "src") return;
    if (arch === "nosrc") {
      if (attempt.stage === null) attempt.enter("%generate_buildrequires", line.number);
      if (attempt.context.wrapper === null && attempt.stage === "builddep") attempt.resume(line.number);
      return;
    }
    if (attempt.stage !== "files") attempt.enter("files", line.number);
    attempt.context.hasWrittenPackage = true;
  }

  /** In a script this waits for `Bad exit status`, and each round of dynamic BuildRequires can print it harmlessly. */
  #listErrors(line: LogLine): void {
    const attempt = this.#attempt;
    const { stage } = attempt;
    if (attempt.isInScript || stage === "%generate_buildrequires") return;
    attempt.suspect(stage === null && this.#isJoinedLive ? "likely" : "sure", line.number);
    attempt.evidence.markEnd(line);
  }
}
