import { unescape as unescapeUrl } from "node:querystring";
import type { Clock } from "../time/clock.ts";
import { Fault, StatusFault } from "./fault.ts";
import { HostQueue, type Ticket } from "./host-queue.ts";
import { maxRedirects } from "./limits.ts";
import type { Reply } from "./reply.ts";
import { clockLeadMs, retryAfterMs } from "./server-time.ts";

export interface Request extends Ticket {
  readonly signal: AbortSignal;
  /** Gives the headers for a URL, and is called again at each redirect. */
  readonly headers: (url: URL) => Record<string, string>;
}

export type Transport = (
  url: URL,
  headers: Record<string, string>,
  clock: Clock,
  signal: AbortSignal,
) => Promise<Reply>;

interface Host {
  readonly queue: HostQueue;
  /** No request is sent before this time. A 429 with `Retry-After` sets it, since that speaks for the whole host. */
  closedUntil: number;
  clockLeadMs: number;
}

/** The HTTP client through which every request goes. Each hop of a redirect counts against the limits. */
export class Http {
  readonly clock: Clock;
  readonly #userAgent: string;
  readonly #transport: Transport | undefined;
  readonly #hosts = new Map<string, Host>();
  /** The logins from the URLs that the user has typed, by origin. */
  readonly #logins = new Map<string, { authorization: string }>();

  /** `transport` replaces the network, which is how the demo serves its Copr from memory. */
  constructor(userAgent: string, clock: Clock, transport?: Transport) {
    this.#transport = transport;
    this.#userAgent = userAgent;
    this.clock = clock;
  }

  /** If this URL has a login, it is sent to that origin from now on, and to no other. */
  addLogin(typed: string): void {
    const { origin, username, password } = URL.parse(typed) ?? {};
    if (!origin || !(username || password)) return;
    const login = Buffer.from(unescapeUrl(`${username}:${password}`)).toString("base64");
    this.#logins.set(origin, { authorization: `Basic ${login}` });
  }

  /**
   * Fetches a URL and follows its redirects. A 429, a 5xx or a failed connection is thrown as a `Fault`, and any other
   * status is returned as a reply.
   */
  async get(address: URL, request: Request): Promise<Reply> {
    let url = address;
    for (let hop = 0; hop <= maxRedirects; hop++) {
      const reply = await this.#send(url, request);
      const { status, headers } = reply;
      const location = [301, 302, 303, 307, 308].includes(status) ? headers.location : undefined;
      if (!location && status < 500 && status !== 429) return reply;
      reply.close();
      if (!location) {
        const fault = new StatusFault(status, retryAfterMs(headers, this.clock.now()));
        if (status === 429) this.#host(url).closedUntil = this.clock.now() + fault.retryAfterMs;
        throw fault;
      }
      url = redirectTarget(location, url);
    }
    throw new Fault(`more than ${maxRedirects} redirects`, "Check the address.", "lasting");
  }

  /** The time by the clock of a URL's server, against which the times in its logs and replies are measured. */
  serverNow(url: URL): number {
    return this.clock.now() + (this.#hosts.get(url.host)?.clockLeadMs ?? 0);
  }

  async #send(url: URL, request: Request): Promise<Reply> {
    const send = this.#transport ?? (await import("./transport.ts")).send;
    const host = this.#host(url);
    this.#refuseWhileClosed(host);
    const release = await host.queue.acquire(request, request.signal);
    try {
      this.#refuseWhileClosed(host);
      const headers = {
        "user-agent": this.#userAgent,
        "accept-encoding": "identity",
        ...this.#logins.get(url.origin),
        ...request.headers(url),
      };
      const reply = await send(url, headers, this.clock, request.signal);
      // An error page may come from a proxy on the way, which has a clock of its own.
      if (reply.status < 400) host.clockLeadMs = clockLeadMs(host.clockLeadMs, reply.headers, this.clock.now());
      const close = (): void => {
        reply.close();
        release();
      };
      return { ...reply, close };
    } catch (error) {
      release();
      throw error;
    }
  }

  #host({ host: name }: URL): Host {
    const host = this.#hosts.get(name) ?? { queue: new HostQueue(this.clock), closedUntil: 0, clockLeadMs: 0 };
    this.#hosts.set(name, host);
    return host;
  }

  #refuseWhileClosed({ closedUntil }: Host): void {
    const waitMs = closedUntil - this.clock.now();
    if (waitMs > 0) throw new StatusFault(429, waitMs);
  }
}

function redirectTarget(location: string, from: URL): URL {
  const url = webUrl(location, from);
  if (!url) throw new Fault("a redirect leads to no web address", "Check the address.", "lasting");
  return url;
}

/** Parses an http(s) URL and strips its login and fragment. Returns `null` for any other text. */
export function webUrl(text: string, base?: URL): URL | null {
  if (!URL.canParse(text, base?.href)) return null;
  const url = new URL(text, base);
  url.username = "";
  url.password = "";
  url.hash = "";
  return /^https?:$/.test(url.protocol) ? url : null;
}
