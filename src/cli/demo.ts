import { readdirSync } from "node:fs";
import { join, relative } from "node:path";
import { projectUrl } from "../demo/project.ts";
import type { Transport } from "../net/http.ts";
import type { Clock } from "../time/clock.ts";
import type { demos, Options } from "./options.ts";

type Demo = (typeof demos)[number];

export const demoMs = 19_000;

/** Returns a demo's targets: logs that ship beside the bundle, or a project on a made-up Copr that serves such logs. */
export function demoTargets(kind: Demo): string[] {
  if (kind === "project") return [projectUrl];
  const absolute = directoryOf(kind);
  const nearby = relative(".", absolute);
  const directory = nearby && !nearby.startsWith("..") ? nearby : absolute;
  return kind === "single" ? [directory] : readdirSync(directory).map((chroot) => join(directory, chroot));
}

/** Returns the made-up Copr of `--demo project`. It answers every request, so none reaches the network. */
export function demoTransport({ demo, speed }: Options, clock: Clock): Transport | undefined {
  if (demo !== "project") return undefined;
  // The watch polls and reads at its own pace, and needs a moment to catch up with the last build.
  const speedFor = (durationMs: number): number => speed ?? durationMs / (demoMs - 2000);
  const copr = import("../demo/copr.ts").then(({ madeUpCopr }) =>
    madeUpCopr({ directory: directoryOf(demo), startedAt: clock.now(), speedFor }),
  );
  return async (...request) => (await copr)(...request);
}

function directoryOf(kind: Demo): string {
  return join(import.meta.dirname, "../fixtures/demo", kind);
}
