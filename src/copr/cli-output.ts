import { isErrorHeading, isErrorLine } from "../text/error-line.ts";
import { cleanLine, oneLine } from "../text/sanitize.ts";
import { truncate } from "../text/width.ts";
import { type BuildTarget, parseRemoteTarget } from "./targets.ts";

// Packit prints this line bare or after its logger's prefix, which is a time, a file name and a level.
const packitLine = /^(?:[\d :.-]+\S+\.py +INFO +)?Build id: (\d{1,15}), repo url: (\S+)$/;
const finalState = /^\d\d:\d\d:\d\d Build (\d+): (?:succeeded|skipped|failed|canceled)$/;
/** What stands before the message in an error of copr-cli, of argparse or of Packit. */
const errorLabel = /^(?:Error: |copr(?:-cli)?(?: [\w-]+)?: error: |[\d :.,-]+\S+\.py +ERROR +)/;

/**
 * Picks the builds out of what any number of `copr-cli build` and `packit build in-copr` runs print. A URL anywhere
 * else in the text is not followed.
 */
export class CliOutput {
  #expectsUrl = false;
  /** The builds of the current run that have come with their URL. */
  readonly #announced = new Set<number>();
  #created: readonly number[] = [];
  /** The builds that copr-cli itself is waiting for. */
  #awaited = new Set<number>();
  #uploadsWithoutBuild = 0;
  #error: string | null = null;

  read(rawLine: string): BuildTarget[] {
    const line = cleanLine(rawLine).trim();
    if (line === "") return [];
    this.#noteTrouble(line, /^\s/.test(rawLine));

    const announced = this.#expectsUrl && /^https?:\S+$/.test(line) ? buildsIn(line) : [];
    this.#expectsUrl = announced.length > 0 || line.startsWith("Build was added to ");
    for (const { id } of announced) this.#announced.add(id);

    const ids = /^Created builds?: ([\d ]+)$/.exec(line)?.[1];
    return ids ? this.#endRun(buildsIn(ids)) : [...announced, ...packitBuilds(line)];
  }

  /** A sentence, if an upload led to no build. copr-cli's own errors reach the pipe only with `2>&1`. */
  get uploadInVain(): string | null {
    return this.#uploadsWithoutBuild > 0 ? "copr-cli began to upload a package, but reported no build of it." : null;
  }

  /** A sentence, if some run submitted nothing. Ask once the pipe has closed: until then an upload may yet succeed. */
  get failedSubmission(): string | null {
    if (this.#error) return `a command submitted nothing: ${this.#error.replace(errorLabel, "").replace(/\.?$/, ".")}`;
    return this.uploadInVain;
  }

  #endRun(created: readonly BuildTarget[]): BuildTarget[] {
    const unannounced = created.filter(({ id }) => !this.#announced.has(id));
    this.#announced.clear();
    this.#created = created.map(({ id }) => id);
    this.#awaited.clear();
    this.#uploadsWithoutBuild = Math.max(0, this.#uploadsWithoutBuild - created.length);
    return unannounced;
  }

  #noteTrouble(line: string, isIndented: boolean): void {
    if (line.startsWith("Uploading package ")) this.#uploadsWithoutBuild++;
    if (line.startsWith("Watching build(s)")) this.#awaited = new Set(this.#created);
    this.#awaited.delete(Number(finalState.exec(line)?.[1]));

    // `Build error:` tells of a build that was submitted.
    if (isIndented || !isErrorLine(line) || line.startsWith("Build error:")) return;
    // A run that loses touch with Copr while it waits has submitted its builds all the same.
    const isFirst = this.#error === null || isErrorHeading(this.#error);
    if (this.#awaited.size === 0 && isFirst) this.#error = truncate(oneLine(line), 300);
    if (isErrorHeading(line)) return;
    this.#awaited.clear();
  }
}

/**
 * Reads the build in Packit's line, whose "repo url" is really the build's page. A URL that is no page of a Copr
 * frontend says nothing of the instance.
 */
function packitBuilds(line: string): BuildTarget[] {
  const [, id, url = ""] = packitLine.exec(line) ?? [];
  if (!id) return [];
  const page = parseRemoteTarget(url);
  return [{ kind: "build", id: Number(id), instance: page && "instance" in page ? page.instance : null }];
}

/** The builds in a text that holds nothing but their ids or page URLs. */
export function buildsIn(text: string): BuildTarget[] {
  const targets = text.trim().split(/\s+/).map(parseRemoteTarget);
  return targets.every((target): target is BuildTarget => target?.kind === "build") ? targets : [];
}
