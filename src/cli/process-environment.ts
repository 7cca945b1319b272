import type { Writable } from "node:stream";
import type { Transport } from "../net/http.ts";
import { defuseCiCommands } from "../text/ci-commands.ts";
import type { Clock } from "../time/clock.ts";
import type { Abilities } from "./abilities.ts";

/** The outside world, as one run is handed it. */
export interface ProcessEnvironment {
  readonly clock: Clock;
  /** Asked only if a target is `-`: merely touching standard input can stop a background job. */
  readonly stdin: () => AsyncIterable<Buffer>;
  readonly stdout: Writable & { readonly columns?: number; readonly rows?: number };
  readonly stderr: Writable;
  readonly abilities: Abilities;
  /** Answers requests in place of the network, as the demo's Copr does. */
  readonly transport: Transport | undefined;
  /** `null` where the user has no place for one. */
  readonly cacheDirectory: string | null;
  /** Makes what is loaded after it slower to load. */
  readonly saveMemory: () => Promise<void>;
}

/** Makes lines fit the locale, and a job's log. */
export function encoderFor({ abilities }: ProcessEnvironment): (text: string) => string {
  return (text) => defuseCiCommands(abilities.encode(text));
}
