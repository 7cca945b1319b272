import type { Writable } from "node:stream";
import type { Transport } from "../net/http.ts";
import { defuseCiCommands } from "../text/ci-commands.ts";
import type { Clock } from "../time/clock.ts";
import type { Abilities } from "./abilities.ts";

/** Everything that an invocation gets from the outside world. */
export interface ProcessEnvironment {
  readonly clock: Clock;
  /** Opens standard input. Call it only if a target is `-`: merely touching the stream can stop a background job. */
  readonly stdin: () => AsyncIterable<Buffer>;
  readonly stdout: Writable & { readonly columns?: number; readonly rows?: number };
  readonly stderr: Writable;
  readonly abilities: Abilities;
  /** Answers requests in place of the network, as the demo's Copr does. */
  readonly transport: Transport | undefined;
  /** The cache's directory, or `null` where the user has no place for one. */
  readonly cacheDirectory: string | null;
  /** Asks V8 to keep the heap small. Modules that are loaded afterwards load more slowly. */
  readonly saveMemory: () => Promise<void>;
}

/** Returns a function that makes text fit the locale, and safe to print in a CI job's log. */
export function encoderFor({ abilities }: ProcessEnvironment): (text: string) => string {
  return (text) => defuseCiCommands(abilities.encode(text));
}
