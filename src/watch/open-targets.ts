import { createReadStream, statSync } from "node:fs";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { type BuildTarget, type ProjectTarget, parseRemoteTarget } from "../copr/targets.ts";
import { pipeSource } from "../follow/pipe.ts";
import { type ChrootLogs, localLogs, remoteLogs } from "./chroot-logs.ts";
import { type Context, failedSubject } from "./context.ts";
import { LogSubject } from "./log-subject.ts";
import { type Problem, targetError } from "./patience.ts";
import type { Session } from "./session.ts";

export interface TargetSetup {
  readonly stdin: () => AsyncIterable<Buffer>;
  /** The instance for ids and project names: `--copr-url`, if it was given. */
  readonly instance: URL | undefined;
  /** `--config`, which names the instance otherwise. */
  readonly config: string | undefined;
  /** How fast to replay the logs, given the longest one's duration. Live targets have none. */
  readonly replaySpeed?: (durationMs: number) => number;
}

type Target =
  | { kind: "logs"; text: string; place: string; logs: ChrootLogs }
  | { kind: "pipe"; text: string; stream: AsyncIterable<Buffer> }
  | ((BuildTarget | ProjectTarget) & { text: string })
  | { kind: "invalid"; text: string; problem: Problem };

/** Turns what the user typed into subjects of the session. All of them are added in one step, or it could end early. */
export async function openTargets(texts: readonly string[], setup: TargetSetup, session: Session): Promise<void> {
  const { context } = session;
  const typed = [...new Set(texts)].map((text) => classify(text, setup, context));
  const targets = setup.replaySpeed ? await asReplays(typed, setup.replaySpeed) : typed;
  // The API client and its schemas are a large part of start-up, and most runs on a log need neither.
  const needsApi = targets.some(({ kind }) => kind !== "logs" && kind !== "invalid");
  const api = needsApi
    ? new (await import("./api-targets.ts")).ApiTargets(setup.instance, setup.config, session)
    : null;

  const places = new Set<string>();
  for (const target of targets) {
    if (target.kind === "invalid") session.add(failedSubject(targetError(target.text, target.problem)));
    else if (target.kind === "pipe") api?.addPipe(target.text, target.stream);
    else if (target.kind !== "logs") api?.add(target);
    else if (!places.has(target.place)) {
      places.add(target.place);
      session.add(new LogSubject(target.text, target.place, target.logs, context));
    }
  }
}

function classify(text: string, { stdin }: TargetSetup, context: Context): Target {
  if (text === "-") return { kind: "pipe", text, stream: stdin() };
  const path = text.startsWith("file:///") && URL.canParse(text) ? fileURLToPath(text) : text;
  const kind = kindOfPath(path);
  if (kind === "stream") return { kind: "pipe", text, stream: createReadStream(path) };
  const remote = kind ? null : parseRemoteTarget(path);
  if (!remote) {
    const logs = localLogs(kind === "directory" ? path.replace(/\/?$/, "/") : path);
    return { kind: "logs", text, place: resolve(logs.directory ?? path), logs };
  }
  if (remote.kind === "invalid") return { kind: "invalid", text, problem: remote };
  if (remote.kind === "build" || remote.kind === "project") return { ...remote, text };
  const logs = remoteLogs(remote.url, context);
  return { kind: "logs", text: remote.url.href, place: logs.directory ?? remote.url.href, logs };
}

function kindOfPath(path: string): "file" | "directory" | "stream" | null {
  try {
    const stats = statSync(path);
    return stats.isDirectory() ? "directory" : stats.isFile() ? "file" : "stream";
  } catch {
    return null;
  }
}

async function asReplays(targets: readonly Target[], speedFor: (durationMs: number) => number): Promise<Target[]> {
  const { record } = await import("./replay.ts");
  const playable = targets.map((target): Target => {
    const { kind, text } = target;
    if (kind === "build" || kind === "project") {
      return {
        kind: "invalid",
        text,
        problem: { message: "--replay plays logs", advice: "Give a results directory or a log." },
      };
    }
    if (kind !== "pipe") return target;
    return {
      kind: "logs",
      text,
      place: text,
      logs: { directory: null, builder: pipeSource(text, target.stream), primary: "builder" },
    };
  });
  const recordings = await Promise.all(playable.map((target) => (target.kind === "logs" ? record(target.logs) : null)));
  const speed = speedFor(Math.max(...recordings.map((recording) => recording?.durationMs ?? 0)));
  return playable.map((target, index) => {
    const logs = recordings[index]?.play(speed);
    return logs && target.kind === "logs" ? { ...target, logs } : target;
  });
}
