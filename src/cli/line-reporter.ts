import { basename } from "node:path";
import { splitLogPath } from "../copr/log-files.ts";
import type { Reporter } from "../report/reporter.ts";
import { formatStatusLine } from "../report/status-line.ts";
import { withoutSecrets } from "../text/secrets.ts";
import { encoderFor, type ProcessEnvironment } from "./process-environment.ts";

/** Makes the reporter for `--format line`. */
export function lineReporter(targets: readonly string[], environment: ProcessEnvironment): Reporter {
  const encode = encoderFor(environment);
  return {
    update: () => "",
    finish: (snapshot) => encode(`${formatStatusLine(snapshot, shortName(withoutSecrets(targets[0] ?? "")))}\n`),
  };
}

/** Shortens a target for the status line. A log's file name says nothing, but its directory is called `ID-PACKAGE`. */
function shortName(target: string): string {
  const place = splitLogPath(target)?.directory || target;
  return basename(place).replace(/^\d{8,}-/, "") || "copr";
}
