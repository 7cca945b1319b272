import type { Snapshot } from "../model/snapshot.ts";
import { colourLine } from "../report/escapes.ts";
import { JsonReporter } from "../report/json-reporter.ts";
import { markdownSummary } from "../report/markdown.ts";
import { patchReport } from "../report/patch.ts";
import { PlainReporter } from "../report/plain-reporter.ts";
import type { Reporter } from "../report/reporter.ts";
import { resubmitScript } from "../report/resubmit.ts";
import { type OutputSize, summarize } from "../report/summary/summary.ts";
import { textOf } from "../text/styled.ts";
import { lineReporter } from "./line-reporter.ts";
import type { Format } from "./options.ts";
import { encoderFor, type ProcessEnvironment } from "./process-environment.ts";

const jobLogColumns = 160;

/**
 * Makes the reporter that prints a format on standard output. For `tui` it prints only the summary, after the screen
 * has closed.
 */
export function reporterFor(format: Format, targets: readonly string[], environment: ProcessEnvironment): Reporter {
  const encode = encoderFor(environment);
  const { stdout } = environment;
  const outputSize = (): OutputSize => ({
    columns: Math.max(40, stdout.columns || (format === "tui" ? 80 : jobLogColumns)),
    rows: stdout.rows || (format === "tui" ? 24 : null),
  });
  const atEnd = (finish: (snapshot: Snapshot, exitCode: number) => string): Reporter => ({
    update: () => "",
    finish: (snapshot, exitCode) => encode(finish(snapshot, exitCode)),
  });
  switch (format) {
    case "json":
      return new JsonReporter();
    case "markdown":
      // Like JSON, Markdown is read by another program, so it is not adapted to the locale.
      return { update: () => "", finish: markdownSummary };
    case "patch":
      return {
        update: () => "",
        finish: (snapshot) => patchReport(snapshot).diffs,
        remarks: (snapshot) => patchReport(snapshot).remarks,
      };
    case "resubmit":
      return { update: () => "", finish: resubmitScript };
    case "plain": {
      const plain = new PlainReporter(outputSize);
      return { ...atEnd(plain.finish.bind(plain)), update: (snapshot) => encode(plain.update(snapshot)) };
    }
    case "line":
      return lineReporter(targets, environment);
    case "tui":
      return atEnd((snapshot, exitCode) => {
        const lines = summarize(snapshot, exitCode, outputSize());
        return lines.map((line) => `${environment.abilities.colour ? colourLine(line) : textOf(line)}\n`).join("");
      });
  }
}
