import { instanceUrl } from "../copr/targets.ts";
import type { Diagnose } from "../diagnose/stage-only.ts";
import { Http } from "../net/http.ts";
import { LogPrefixes } from "../report/log-prefixes.ts";
import { Session } from "../watch/session.ts";
import type { TargetSetup } from "../watch/targets/open.ts";
import { demoMs } from "./demo.ts";
import { defaultReplaySpeed, type Options } from "./options.ts";
import { policyOf } from "./policy.ts";
import type { ProcessEnvironment } from "./process-environment.ts";
import { version } from "./program.ts";

export interface SessionCallbacks {
  /** Gets the builder logs that `--log` streams. */
  readonly print: (text: string) => Promise<void>;
  readonly crash: (error: unknown) => void;
}

export function createSession(
  options: Options,
  { clock, cacheDirectory, transport }: ProcessEnvironment,
  { print, crash }: SessionCallbacks,
  diagnose: Diagnose,
): Session {
  const prefixes = new LogPrefixes();
  const http = new Http(`copr-watch/${version}`, clock, transport);
  http.addLogin(options.coprUrl ?? "");
  const session: Session = new Session({
    policy: policyOf(options, cacheDirectory),
    clock,
    http,
    diagnose,
    label: options.demo ? "demo" : options.replay ? "replay" : null,
    crash,
    printLines(chroot, lines) {
      const prefix = session.hasOneChroot ? "" : prefixes.of(chroot, () => session.describe());
      return print(lines.map((line) => `${prefix}${line}\n`).join(""));
    },
  });
  return session;
}

export function targetSetupOf(names: readonly string[], options: Options, { stdin }: ProcessEnvironment): TargetSetup {
  const { coprUrl, config, against, speed, demo, replay } = options;
  const replaySpeed = (durationMs: number): number => speed ?? (demo ? durationMs / demoMs : defaultReplaySpeed);
  return {
    names,
    stdin,
    instance: instanceUrl(coprUrl ?? "") ?? undefined,
    config,
    against,
    replaySpeed: (demo ? demo !== "project" : replay) ? replaySpeed : undefined,
  };
}
