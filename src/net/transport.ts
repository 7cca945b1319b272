import { once } from "node:events";
import got, { type OptionsInit, type PlainResponse } from "got";
import { HttpProxyAgent } from "http-proxy-agent";
import { HttpsProxyAgent } from "https-proxy-agent";
import { getProxyForUrl } from "proxy-from-env";
import type { Clock } from "../time/clock.ts";
import { faultOfConnection, unreachableProxy } from "./connection-faults.ts";
import { replyTimeoutMs } from "./limits.ts";
import type { Reply } from "./reply.ts";

/** A body that brings less than this while we wait `replyTimeoutMs` for it counts as hung. */
const leastBytesPerTimeout = 4096;

/** Sends one GET with no redirect, retry or decompression, because offsets must count the bytes that the server has. */
export async function send(
  url: URL,
  headers: Record<string, string>,
  clock: Clock,
  signal: AbortSignal,
): Promise<Reply> {
  // got keeps a listener on any signal that it is given, so each request gets one of its own.
  const request = new AbortController();
  const proxy = getProxyForUrl(url.href);
  const stream = got.stream(url, {
    headers,
    agent: proxyAgents(proxy, url, request.signal),
    decompress: false,
    followRedirect: false,
    throwHttpErrors: false,
    retry: { limit: 0 },
  });
  // Whoever waits on the stream gets its error; one that comes between waits must not end the process.
  stream.on("error", () => {});

  const abort = (): void => void stream.destroy(signal.reason);
  const giveUp = (): void => void stream.destroy(Object.assign(new Error("timed out"), { code: "ETIMEDOUT" }));
  const close = (): void => {
    signal.removeEventListener("abort", abort);
    stream.destroy();
    request.abort();
  };
  signal.addEventListener("abort", abort);

  /** Waits for a reply or a piece of its body. This is the only place where an error becomes a fault of the network. */
  async function receive<Value>(arrival: Promise<Value>, patienceMs: number): Promise<Value> {
    const cancelTimer = clock.after(patienceMs, giveUp);
    try {
      return await arrival;
    } catch (error) {
      close();
      throw faultOfConnection(error as Error, proxy !== "");
    } finally {
      cancelTimer();
    }
  }

  async function* readBody(): AsyncGenerator<Buffer> {
    const chunks: AsyncIterator<Buffer> = stream[Symbol.asyncIterator]();
    let patienceMs = replyTimeoutMs;
    let recentBytes = 0;
    while (true) {
      const waitStart = clock.steady();
      const next = await receive(chunks.next(), patienceMs);
      if (next.done) return;
      patienceMs -= clock.steady() - waitStart;
      recentBytes += next.value.length;
      if (recentBytes >= leastBytesPerTimeout) [patienceMs, recentBytes] = [replyTimeoutMs, 0];
      yield next.value;
    }
  }

  if (signal.aborted) abort();
  const [response] = (await receive(once(stream, "response"), replyTimeoutMs)) as [PlainResponse];
  return { url, status: response.statusCode, headers: response.headers, body: readBody(), close };
}

/**
 * Makes a proxy agent for each request, because only an agent's signal can close a tunnel whose proxy never answers.
 */
function proxyAgents(proxy: string, url: URL, signal: AbortSignal): OptionsInit["agent"] {
  if (!proxy) return {};
  if (!/^https?:/.test(proxy) || !URL.canParse(proxy)) throw unreachableProxy();
  return url.protocol === "https:"
    ? { https: new HttpsProxyAgent(proxy, { signal }) }
    : { http: new HttpProxyAgent(proxy, { signal }) };
}
