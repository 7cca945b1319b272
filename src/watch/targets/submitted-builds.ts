import { buildsIn, CliOutput } from "../../copr/cli-output.ts";
import type { BuildTarget } from "../../copr/targets.ts";
import { LogDecoder, stageOnly } from "../../parse/decoder.ts";
import { LineBlocks, linesOf } from "../../text/line-blocks.ts";

/** Piped text that is longer than this is not taken for a list of build ids. */
const maxListCharacters = 1024 * 1024;

/**
 * Finds the builds that a pipe names. A log can quote anything, so nothing inside one counts. A local build that has
 * succeeded is over, though: `rpmbuild -bs` often comes just before `copr-cli build`.
 */
export class SubmittedBuilds {
  readonly #onBuild: (target: BuildTarget) => void;
  readonly #cliOutput = new CliOutput();
  readonly #decoder = new LogDecoder(stageOnly);
  readonly #blocks = new LineBlocks((block) => this.#read(linesOf(block)));
  #text = "";
  #isListening = true;
  hasBuilds = false;

  constructor(onBuild: (target: BuildTarget) => void) {
    this.#onBuild = onBuild;
  }

  /** The error, if some run submitted nothing. After a local build, the reader of its log finds the errors instead. */
  get failedSubmission(): string | null {
    if (this.#decoder.kind === null) return this.#cliOutput.failedSubmission;
    return this.#isInsideLog ? null : this.#cliOutput.uploadInVain;
  }

  push(bytes: Buffer): void {
    if (this.#isListening) this.#blocks.push(bytes);
  }

  end(): void {
    this.#blocks.flush();
    if (!this.hasBuilds && this.#text.length <= maxListCharacters) this.#watch(buildsIn(this.#text));
  }

  #read(lines: readonly string[]): void {
    let decoded = 0;
    const decodeUpTo = (end: number): void => {
      if (end > decoded) this.#decoder.push(Buffer.from(`${lines.slice(decoded, end).join("\n")}\n`));
      decoded = end;
    };
    for (const [index, line] of lines.entries()) {
      const builds = this.#cliOutput.read(line);
      if (builds.length === 0) continue;
      decodeUpTo(index);
      if (!this.#isInsideLog) this.#watch(builds);
    }
    decodeUpTo(lines.length);
    if (this.#text.length <= maxListCharacters) this.#text += `${lines.join("\n")}\n`;
    this.#isListening = this.#decoder.digests(false).every(({ builder }) => builder?.isLocal);
  }

  get #isInsideLog(): boolean {
    const last = this.#decoder.digests(true).at(-1);
    return last !== undefined && !(last.builder?.isLocal && last.builder.verdict === "succeeded");
  }

  #watch(builds: readonly BuildTarget[]): void {
    this.hasBuilds ||= builds.length > 0;
    for (const build of builds) this.#onBuild(build);
  }
}
