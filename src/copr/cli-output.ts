import { cleanLine } from "../text/sanitize.ts";
import { type BuildTarget, parseRemoteTarget } from "./targets.ts";

/** Picks the builds out of what `copr-cli build` prints. A URL anywhere else in the text is not followed. */
export class CliOutput {
  #announced = false;
  #foundUrls = false;
  /** `Created builds:` has been read, which follows the last URL. */
  isComplete = false;

  read(rawLine: string): BuildTarget[] {
    const line = cleanLine(rawLine).trim();
    const ids = /^Created builds?: ([\d ]+)$/.exec(line)?.[1];
    if (ids) {
      this.isComplete = true;
      this.#announced = false;
      return this.#foundUrls ? [] : buildsIn(ids);
    }
    const builds = this.#announced && /^https?:\S+$/.test(line) ? buildsIn(line) : [];
    this.#foundUrls ||= builds.length > 0;
    if (line !== "") this.#announced = builds.length > 0 || /^Build was added to /.test(line);
    return builds;
  }
}

/** The builds in a text that holds nothing but their ids or page URLs. */
export function buildsIn(text: string): BuildTarget[] {
  const targets = text.trim().split(/\s+/).map(parseRemoteTarget);
  return targets.every((target): target is BuildTarget => target?.kind === "build") ? targets : [];
}
