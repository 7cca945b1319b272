import { pipeSource } from "../../follow/pipe.ts";
import { record } from "../../follow/replay.ts";
import type { Clock } from "../../time/clock.ts";
import { type ChrootPlaces, lonePlace } from "../chroot/places.ts";
import type { Target } from "./classify.ts";

/** Swaps each target's logs for ones that grow as they once did. `speedFor` is given the longest one's duration. */
export async function asReplays(
  targets: readonly Target[],
  speedFor: (durationMs: number) => number,
  clock: Clock,
): Promise<Target[]> {
  const playable = targets.map((target) => asLogs(target, clock));
  const recordings = await Promise.all(
    playable.map((target) =>
      target.kind === "logs"
        ? record(
            target.places.logs.map(({ source }) => source),
            clock,
          )
        : null,
    ),
  );
  const speed = speedFor(Math.max(...recordings.map((recording) => recording?.durationMs ?? 0)));
  return playable.map((target, index) => {
    const sources = recordings[index]?.play(speed);
    if (!sources || target.kind !== "logs") return target;
    const logs: ChrootPlaces["logs"] = target.places.logs.flatMap((place, at) => {
      const source = sources[at];
      return source ? [{ ...place, source }] : [];
    });
    return { ...target, places: { ...target.places, logs } };
  });
}

function asLogs(target: Target, clock: Clock): Target {
  const { kind, name } = target;
  if (kind === "pipe")
    return { kind: "logs", name, key: name, places: lonePlace(pipeSource(name, target.stream, clock)) };
  if (kind === "logs" || kind === "invalid") return target;
  return { kind: "invalid", name, message: "--replay plays logs", advice: "Give a results directory or a log." };
}
