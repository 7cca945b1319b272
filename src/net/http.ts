import type { IncomingHttpHeaders } from "node:http";
import { Fault, faultOfError, StatusFault } from "./fault.ts";
import { HostQueue, type Ticket } from "./host-queue.ts";
import { maxRedirects } from "./limits.ts";

export interface Reply {
  /** Where the redirects led. */
  readonly url: URL;
  readonly status: number;
  readonly headers: IncomingHttpHeaders;
  readonly body: AsyncIterable<Buffer>;
  /** Must be called, whether or not the body was read. */
  close(): void;
}

export interface Request extends Ticket {
  readonly signal: AbortSignal;
  /** Asked again at each redirect. */
  readonly headers: (url: URL) => Record<string, string>;
}

interface Host {
  readonly queue: HostQueue;
  /** Set by a 429 with `Retry-After`, which speaks for the whole host. */
  closedUntil: number;
}

/** The one way onto the network. It sends no credentials, and each hop of a redirect counts against the limits. */
export class Http {
  readonly #userAgent: string;
  readonly #hosts = new Map<string, Host>();

  constructor(userAgent: string) {
    this.#userAgent = userAgent;
  }

  /** Any status but a redirect, a 429 or a 5xx is a reply. Everything else is thrown as a `Fault`. */
  async get(address: URL, request: Request): Promise<Reply> {
    let url = address;
    for (let hop = 0; hop <= maxRedirects; hop++) {
      const reply = await this.#send(url, request);
      const { status, headers } = reply;
      const location = [301, 302, 303, 307, 308].includes(status) ? headers.location : undefined;
      if (!location && status < 500 && status !== 429) return reply;
      reply.close();
      if (!location) {
        const fault = new StatusFault(status, headers["retry-after"]);
        if (status === 429) this.#host(url).closedUntil = Date.now() + fault.retryAfterMs;
        throw fault;
      }
      url = redirectTarget(location, url);
    }
    throw new Fault(`more than ${maxRedirects} redirects`, "Check the address.", "lasting");
  }

  async #send(url: URL, request: Request): Promise<Reply> {
    const { send } = await import("./transport.ts");
    const host = this.#host(url);
    refuseWhileClosed(host);
    const release = await host.queue.acquire(request, request.signal);
    try {
      refuseWhileClosed(host);
      const headers = { "user-agent": this.#userAgent, "accept-encoding": "identity", ...request.headers(url) };
      const reply = await send(url, headers, request.signal);
      const close = (): void => {
        reply.close();
        release();
      };
      return { ...reply, body: withFaults(reply.body), close };
    } catch (error) {
      release();
      throw faultOfError(error);
    }
  }

  #host({ host: name }: URL): Host {
    const host = this.#hosts.get(name) ?? { queue: new HostQueue(), closedUntil: 0 };
    this.#hosts.set(name, host);
    return host;
  }
}

async function* withFaults(body: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  try {
    yield* body;
  } catch (error) {
    throw faultOfError(error);
  }
}

function refuseWhileClosed(host: Host): void {
  const seconds = Math.ceil((host.closedUntil - Date.now()) / 1000);
  if (seconds > 0) throw new StatusFault(429, String(seconds));
}

function redirectTarget(location: string, from: URL): URL {
  const url = webUrl(location, from);
  if (!url) throw new Fault("a redirect leads to no web address", "Check the address.", "lasting");
  return url;
}

/** An http(s) URL without a login, or `null`. */
export function webUrl(text: string, base?: URL): URL | null {
  if (!URL.canParse(text, base?.href)) return null;
  const url = new URL(text, base);
  url.username = "";
  url.password = "";
  url.hash = "";
  return /^https?:$/.test(url.protocol) ? url : null;
}
