import { type LogSource, namingHeadBytes, tailBytes } from "../follow/chunk.ts";

export interface LastLines {
  /** The byte offset in the log at which the first of these lines starts. */
  readonly offset: number;
  readonly lines: readonly string[];
}

/**
 * Fetches the last lines of a log without what comes before them. Resolves to `null` if the log can be read only from
 * its start, as a gzipped one can.
 */
export async function readLastLines(source: LogSource, signal: AbortSignal): Promise<LastLines | null> {
  const { chunks } = source.follow({
    signal,
    tailOnly: { overBytes: tailBytes, otherwise: "skip" },
    priority: () => "urgent",
    isBulky: false,
    copy: "use",
  });
  let offset = 0;
  let tail = Buffer.alloc(0);
  for await (const chunk of chunks) {
    if (chunk.kind === "start") [offset, tail] = [chunk.offset, Buffer.alloc(0)];
    else if (chunk.kind === "data") tail = Buffer.concat([tail, chunk.bytes]);
    else if (chunk.kind === "stalled") return null;
    else break;
    if (offset === 0 && tail.length > namingHeadBytes) return null;
  }
  const start = tail.indexOf("\n") + 1;
  if (offset === 0 || start === 0 || start === tail.length) return null;
  return { offset: offset + start, lines: tail.toString("utf8", start).replace(/\n$/, "").split("\n") };
}
