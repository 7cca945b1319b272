import { once } from "node:events";
import got, { type OptionsInit, type PlainResponse } from "got";
import { HttpProxyAgent } from "http-proxy-agent";
import { HttpsProxyAgent } from "https-proxy-agent";
import { getProxyForUrl } from "proxy-from-env";
import { Fault, faultOfError, noAnswer } from "./fault.ts";
import type { Reply } from "./http.ts";

const replyTimeoutMs = 10_000;
/** A body that brings less than this while we wait `replyTimeoutMs` for it counts as hung. */
const leastBytesPerTimeout = 4096;

/** One GET, with no redirect, retry or decompression: offsets must count the bytes that the server has. */
export async function send(url: URL, headers: Record<string, string>, signal: AbortSignal): Promise<Reply> {
  // got keeps a listener on any signal that it is given, so each request gets one of its own.
  const request = new AbortController();
  const stream = got.stream(url, {
    headers,
    agent: proxyAgents(url, request.signal),
    decompress: false,
    followRedirect: false,
    throwHttpErrors: false,
    retry: { limit: 0 },
  });
  // Whoever waits on the stream gets its error; one that comes between waits must not end the process.
  stream.on("error", () => {});

  const abort = (): void => void stream.destroy(signal.reason);
  const giveUpAfter = (ms: number): NodeJS.Timeout => setTimeout(() => stream.destroy(noAnswer(replyTimeoutMs)), ms);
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
    throw error;
  }
}

async function within<Value>(deadline: NodeJS.Timeout, work: Promise<Value>): Promise<Value> {
  try {
    return await work;
  } catch (error) {
    // got wraps whatever a stream is destroyed with.
    const { cause } = error as Error;
    throw faultOfError(cause instanceof Fault ? cause : error);
  } finally {
    clearTimeout(deadline);
  }
}

/** An agent per request, because only its signal can close a tunnel whose proxy never answers. */
function proxyAgents(url: URL, signal: AbortSignal): OptionsInit["agent"] {
  const proxy = getProxyForUrl(url.href);
  if (!proxy) return {};
  if (!/^https?:/.test(proxy) || !URL.canParse(proxy)) {
    throw new Fault("the proxy is no http(s) URL", "Check HTTPS_PROXY, HTTP_PROXY and ALL_PROXY.", "lasting");
  }
  return url.protocol === "https:"
    ? { https: new HttpsProxyAgent(proxy, { signal }) }
    : { http: new HttpProxyAgent(proxy, { signal }) };
}
