import { allChroots, type Snapshot } from "../model/snapshot.ts";
import { Http } from "../net/http.ts";
import { labeller } from "../report/rows.ts";
import { compileGlobs, Filters } from "../watch/filters.ts";
import type { TargetSetup } from "../watch/open-targets.ts";
import { Session } from "../watch/session.ts";
import { demoMs } from "./demo.ts";
import { defaultReplaySpeed, type Options, wantsScreen } from "./options.ts";
import { version } from "./program.ts";

/** `print` gets the builder logs that `--log` streams. */
export async function createSession(
  options: Options,
  print: (text: string) => Promise<void>,
  crash: (error: unknown) => void,
): Promise<Session> {
  const { format, once, stay, wait, interval, log, demo, replay } = options;
  const echo = (key: string, lines: readonly string[]): Promise<void> => {
    const prefix = prefixOf(session.snapshot(), key);
    return print(lines.map((line) => `${prefix}${line}\n`).join(""));
  };
  const session: Session = new Session({
    options: {
      once,
      stay,
      wait,
      intervalMs: interval && interval * 1000,
      glance: format === "line",
      keepPipes: wantsScreen(options),
      onBuilderLines: log && format === "plain" ? echo : undefined,
    },
    filters: new Filters(await compileGlobs(options.chroot), options.package, await compileGlobs(options.allowFail)),
    http: new Http(`copr-watch/${version}`),
    label: demo ? "demo" : replay ? "replay" : null,
    crash,
  });
  return session;
}

export function targetSetupOf({ coprUrl, config, speed, demo, replay }: Options): TargetSetup {
  const replaySpeed = (durationMs: number): number => speed ?? (demo ? durationMs / demoMs : defaultReplaySpeed);
  return {
    stdin: () => process.stdin,
    instance: coprUrl,
    config,
    replaySpeed: demo || replay ? replaySpeed : undefined,
  };
}

function prefixOf(snapshot: Snapshot, key: string): string {
  const chroots = allChroots(snapshot);
  const entry = chroots.length > 1 ? chroots.find(({ chroot }) => chroot.key === key) : undefined;
  return entry ? `${labeller(chroots)(entry)} | ` : "";
}
