import { basename } from "node:path";
import { splitLogPath } from "../copr/log-files.ts";
import { colourLine } from "../report/escapes.ts";
import { JsonReporter } from "../report/json-reporter.ts";
import { PlainReporter } from "../report/plain-reporter.ts";
import type { Reporter } from "../report/reporter.ts";
import { formatStatusLine } from "../report/status-line.ts";
import { summarize } from "../report/summary.ts";
import { textOf } from "../text/styled.ts";
import type { Door } from "./door.ts";
import type { Format } from "./options.ts";

/** What each format prints on standard output. For `tui` that is only the summary, after the screen has gone. */
export function reporterFor(format: Format, targets: readonly string[], { abilities, stdout }: Door): Reporter {
  const { colour, encode } = abilities;
  const atEnd = (finish: Reporter["finish"]): Reporter => ({
    update: () => "",
    finish: (snapshot) => encode(finish(snapshot)),
  });
  switch (format) {
    case "json":
      return new JsonReporter();
    case "plain": {
      const plain = new PlainReporter();
      return { ...atEnd((snapshot) => plain.finish(snapshot)), update: (snapshot) => encode(plain.update(snapshot)) };
    }
    case "line":
      return atEnd((snapshot) => `${formatStatusLine(snapshot, shortName(targets[0] ?? ""))}\n`);
    case "tui":
      return atEnd((snapshot) => {
        const lines = summarize(snapshot, Math.max(40, stdout.columns || 80));
        return lines.map((line) => `${colour ? colourLine(line) : textOf(line)}\n`).join("");
      });
  }
}

/** A log's own name says nothing, but its directory is called `ID-PACKAGE`. */
function shortName(target: string): string {
  const place = splitLogPath(target)?.directory || target;
  return basename(place).replace(/^\d{8,}-/, "") || "copr";
}
