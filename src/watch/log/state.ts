import type { Chunk } from "../../follow/chunk.ts";
import type { Fault } from "../../net/fault.ts";

/** Fewer bytes than this do not count as a recovery, or a trickling server would hold a finished watch for ever. */
const recoveryBytes = 64 * 1024;
const largeLogBytes = 512 * 1024;

/** An unbroken run of absences and faults. `fault` is that of the latest poll, and `null` after an absence. */
export interface Trouble {
  readonly since: number;
  readonly fault: Fault | null;
}

type Status =
  | { readonly kind: "unasked" | "caught-up" }
  /** `share` is set once the read has proved a long one. */
  | {
      readonly kind: "reading";
      readonly bytes: number;
      readonly share: number | null;
      readonly trouble: Trouble | null;
    }
  | { readonly kind: "absent"; readonly since: number; readonly polls: number }
  | { readonly kind: "stalled"; readonly since: number; readonly fault: Fault }
  | { readonly kind: "ended"; readonly warning: string | null };

interface LogHistory {
  /** The log has existed at some time. */
  readonly wasSeen: boolean;
  readonly wasCaughtUp: boolean;
  readonly openedAt: number;
  /** When bytes last arrived, or the news that there are no more. */
  readonly checkedAt: number | null;
  /** When the log was last read to its end or found missing. */
  readonly answeredAt: number;
  /** The earliest time at which the request behind `answeredAt` can have been made. */
  readonly askedAt: number;
}

/** How the following of one log goes. Times are by the watch's own clock. */
export type LogState = Status & LogHistory;

export function unaskedLog(now: number): LogState {
  return {
    kind: "unasked",
    wasSeen: false,
    wasCaughtUp: false,
    openedAt: now,
    checkedAt: null,
    answeredAt: now,
    askedAt: 0,
  };
}

export function reduceLogState(state: LogState, chunk: Chunk, now: number): LogState {
  const { wasSeen, wasCaughtUp, openedAt, checkedAt, answeredAt, askedAt } = state;
  const past = { wasSeen, wasCaughtUp, openedAt, checkedAt, answeredAt, askedAt };
  const answered = { ...past, answeredAt: now, askedAt: answeredAt };
  switch (chunk.kind) {
    case "start":
      return { ...past, wasSeen: true, kind: "reading", bytes: 0, share: null, trouble: troubleOf(state) };
    case "data": {
      const bytes = (state.kind === "reading" ? state.bytes : 0) + chunk.bytes.length;
      const share = bytes / (chunk.share ?? 1) > largeLogBytes ? chunk.share : null;
      const trouble = bytes > recoveryBytes ? null : troubleOf(state);
      return { ...past, checkedAt: now, kind: "reading", bytes, share, trouble };
    }
    case "caught-up":
      return { ...answered, wasCaughtUp: true, checkedAt: now, kind: "caught-up" };
    case "end":
      return { ...answered, wasCaughtUp: true, checkedAt: now, kind: "ended", warning: chunk.warning ?? null };
    case "absent": {
      const polls = (state.kind === "absent" ? state.polls : 0) + 1;
      return { ...answered, kind: "absent", since: troubleOf(state)?.since ?? now, polls };
    }
    case "stalled": {
      const since = troubleOf(state)?.since ?? Math.max(checkedAt ?? 0, now - chunk.fault.waitedMs);
      return { ...past, kind: "stalled", since, fault: chunk.fault };
    }
  }
}

export function troubleOf(state: LogState): Trouble | null {
  if (state.kind === "reading") return state.trouble;
  if (state.kind === "absent") return { since: state.since, fault: null };
  return state.kind === "stalled" ? { since: state.since, fault: state.fault } : null;
}

/** Whether the log has been read to its end, or found missing. */
export function hasAnswered(state: LogState): boolean {
  return state.wasCaughtUp || state.kind === "absent";
}
