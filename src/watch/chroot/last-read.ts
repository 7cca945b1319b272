import { whyLogIsGone } from "../../model/explain.ts";
import type { LogFacts } from "../log/facts.ts";
import { troubleOf } from "../log/state.ts";
import type { Situation } from "./wanted.ts";

/** A build that ended this recently may have a gzipped log whose 404 a CDN still holds. */
const freshBuildMs = 60_000;

type LastRead = "going" | "done" | { readonly warning: string };

/** How the reading of a log stands once its chroot has a final state. Giving up costs a warning, never the verdict. */
export function lastReadOf(log: LogFacts, finalSince: number, situation: Situation): LastRead {
  const { chroot, observation, policy, now } = situation;
  const { state, name } = log;
  if (state.kind === "ended") return "done";
  const isCurrent = policy.readsOnce || log.content.overAt !== null || state.askedAt >= finalSince;
  if (state.kind === "caught-up" && isCurrent) return "done";
  const trouble = troubleOf(state);
  if (!trouble) return "going";

  const { lastReadMs, freshLogMs } = policy.patience;
  const troubleMs = now - Math.max(trouble.since, finalSince);
  if (state.kind === "absent") {
    const endedAt = chroot.api?.endedAt ?? observation.backend?.log.endedAt ?? Number.NEGATIVE_INFINITY;
    const limitMs = state.wasSeen ? lastReadMs : chroot.ownNow - endedAt < freshBuildMs ? freshLogMs : 0;
    if (log.isRemote && (troubleMs < limitMs || state.polls < 2)) return "going";
    // Only the API promises that a sibling log exists, so without it a log that was never there earns no warning.
    if (!state.wasSeen && !chroot.api) return "done";
    return { warning: `${name} is gone: ${whyLogIsGone(chroot.api, chroot.ownNow)}.` };
  }
  if (troubleMs < lastReadMs && (log.isRemote || state.kind !== "stalled")) return "going";
  return { warning: `${name} could not be read to its end: ${trouble.fault?.message ?? "the server is too slow"}.` };
}
