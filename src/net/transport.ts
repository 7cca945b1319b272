import { once } from "node:events";
import got, { type OptionsInit, type PlainResponse } from "got";
import { HttpProxyAgent } from "http-proxy-agent";
import { HttpsProxyAgent } from "https-proxy-agent";
import { getProxyForUrl } from "proxy-from-env";
import type { Reply } from "./http.ts";
import { replyTimeoutMs } from "./limits.ts";

/** A body that brings less than this while we wait `replyTimeoutMs` for it counts as hung. */
const leastBytesPerTimeout = 4096;

/**
 * One GET, with no redirect, retry or decompression: offsets must count the bytes that the server has.
 * This module is bundled apart, to load only when needed, so its errors are told by `code` and not by class.
 */
export async function send(url: URL, headers: Record<string, string>, signal: AbortSignal): Promise<Reply> {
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
  const giveUpAfter = (ms: number): NodeJS.Timeout => setTimeout(() => stream.destroy(errorWithCode("ETIMEDOUT")), ms);
  const close = (): void => {
    signal.removeEventListener("abort", abort);
    stream.destroy();
    request.abort();
  };
  signal.addEventListener("abort", abort);

  async function* readBody(): AsyncGenerator<Buffer> {
    const chunks: AsyncIterator<Buffer> = stream[Symbol.asyncIterator]();
    let patienceMs = replyTimeoutMs;
    let recentBytes = 0;
    while (true) {
      const waitStart = performance.now();
      const next = await within(giveUpAfter(Math.max(0, patienceMs)), chunks.next());
      if (next.done) return;
      patienceMs -= performance.now() - waitStart;
      recentBytes += next.value.length;
      if (recentBytes >= leastBytesPerTimeout) [patienceMs, recentBytes] = [replyTimeoutMs, 0];
      yield next.value;
    }
  }

  try {
    if (signal.aborted) abort();
    const [response] = (await within(giveUpAfter(replyTimeoutMs), once(stream, "response"))) as [PlainResponse];
    return { url, status: response.statusCode, headers: response.headers, body: readBody(), close };
  } catch (error) {
    close();
    // With a proxy, the only host that this process connects to is the proxy.
    const isUnreachable = /^(?:ECONNREFUSED|ENOTFOUND|EAI_AGAIN)$/.test((error as NodeJS.ErrnoException).code ?? "");
    throw proxy && isUnreachable ? errorWithCode("EPROXY", error) : error;
  }
}

async function within<Value>(deadline: NodeJS.Timeout, work: Promise<Value>): Promise<Value> {
  try {
    return await work;
  } finally {
    clearTimeout(deadline);
  }
}

function errorWithCode(code: string, cause?: unknown): Error {
  return Object.assign(new Error(code, { cause }), { code });
}

/** An agent per request, because only its signal can close a tunnel whose proxy never answers. */
function proxyAgents(proxy: string, url: URL, signal: AbortSignal): OptionsInit["agent"] {
  if (!proxy) return {};
  if (!/^https?:/.test(proxy) || !URL.canParse(proxy)) throw errorWithCode("EPROXY");
  return url.protocol === "https:"
    ? { https: new HttpsProxyAgent(proxy, { signal }) }
    : { http: new HttpProxyAgent(proxy, { signal }) };
}
