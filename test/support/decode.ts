import { diagnose } from "../../src/diagnose/diagnose.ts";
import type { BackendLog } from "../../src/model/backend-log.ts";
import type { LogKind } from "../../src/model/vocabulary.ts";
import { LogDecoder } from "../../src/parse/decoder.ts";

export function decode(log: string | Buffer, joinedAs?: LogKind): LogDecoder {
  const decoder = new LogDecoder(diagnose, joinedAs);
  decoder.push(Buffer.from(log));
  return decoder;
}

/** What the last task's `backend.log` says. */
export function backendLogOf(log: string | Buffer, isOver = true): BackendLog {
  const backend = decode(log).digests(isOver).at(-1)?.backend;
  if (!backend) throw new Error(`This is no backend.log:\n${log.slice(0, 2000)}`);
  return backend;
}
