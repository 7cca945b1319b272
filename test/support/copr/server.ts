import { readFileSync } from "node:fs";
import { createServer, type IncomingHttpHeaders, type IncomingMessage, type ServerResponse } from "node:http";
import { createServer as createTlsServer } from "node:https";
import type { Certificate } from "../certificate.ts";
import { makeTask, type Task } from "../logs.ts";
import { listen } from "../ports.ts";
import { Results } from "../results.ts";
import { serveApi } from "./api.ts";
import { Build, type BuildOptions } from "./build.ts";
import { Database, type Project } from "./database.ts";
import { deliver, type Fault } from "./faults.ts";
import { html, type Reply } from "./reply.ts";
import { type Quirks, serveResults } from "./results-server.ts";

export type Request = {
  readonly method: string;
  /** With its query. */
  readonly path: string;
  readonly headers: IncomingHttpHeaders;
  readonly atMs: number;
  /** How many requests were open when it arrived, itself included. */
  readonly concurrency: number;
  bytesSent: number;
};

export const isApi = (request: Request) => request.path.startsWith("/api_3/");

/** A Copr on loopback, frontend and results server in one. The benchmark uses it too, so it knows nothing of the test runner. */
export class CoprServer {
  readonly requests: Request[] = [];
  /** Picks the fault, if any, that a request meets. */
  intercept: (request: Request) => Fault | undefined = () => undefined;
  readonly #database = new Database();
  readonly #fixedReplies = new Map<string, Reply>();
  readonly #server;
  #port = 0;
  #openRequests = 0;

  constructor(
    readonly root: string,
    readonly quirks: Quirks,
    readonly tls?: Certificate,
  ) {
    this.#server = tls ? createTlsServer({ key: readFileSync(tls.key), cert: readFileSync(tls.cert) }) : createServer();
    this.#server.keepAliveTimeout = 2000;
    this.#server.on("request", (incoming, response) => this.#handle(incoming, response));
  }

  get url(): string {
    return `${this.tls ? "https://localhost" : "http://127.0.0.1"}:${this.#port}`;
  }

  /** Submits a build, whose id is by default one above the last. */
  addBuild(options: BuildOptions = {}): Build {
    const build = new Build(this, { id: makeTask().id + this.#database.buildCount, ...options });
    this.#database.add(build);
    return build;
  }

  /** A project's settings. It exists from this call on, or from its first build. */
  project(owner = makeTask().owner, name = makeTask().project): Project {
    return this.#database.ensureProject(owner, name);
  }

  /** A results directory of which the API knows nothing. */
  addResults(task: Partial<Task> = {}): Results {
    return new Results(makeTask(task), this);
  }

  /** From now on, the request for this path and query gets this reply. */
  fixReply(path: string, reply: Reply): void {
    this.#fixedReplies.set(requestKey(new URL(this.url + path)), reply);
  }

  requestsFor(part: string): Request[] {
    return this.requests.filter((request) => request.path.includes(part));
  }

  bytesSent(part = ""): number {
    return this.requestsFor(part).reduce((sum, request) => sum + request.bytesSent, 0);
  }

  /** Starts to listen; after `close`, on the same port. */
  async open(): Promise<void> {
    this.#port = await listen(this.#server, this.#port);
  }

  close(): void {
    this.#server.close();
    this.#server.closeAllConnections();
  }

  async #handle(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const { method = "GET", url: path = "/", headers } = incoming;
    const request = { method, path, headers, atMs: Date.now(), concurrency: ++this.#openRequests, bytesSent: 0 };
    response.on("close", () => this.#openRequests--);
    this.requests.push(request);

    const fault = this.intercept(request);
    await deliver(response, this.#answer(request, fault), fault, (bytes) => {
      request.bytesSent += bytes;
    });
  }

  #answer(request: Request, fault: Fault | undefined): Reply {
    if (fault?.kind === "reply") return fault.reply;
    const url = new URL(this.url + request.path);
    const fixed = this.#fixedReplies.get(requestKey(url));
    if (fixed) return fixed;
    if (isApi(request)) return serveApi(this.#database, url);
    if (url.pathname.startsWith("/coprs/")) return html(200, "Copr");
    const ignoresRange = this.quirks.ignoresRange || request.method === "HEAD" || fault?.kind === "ignore-range";
    return serveResults(this.root, url, request.headers, { ...this.quirks, ignoresRange });
  }
}

/** To Copr, a trailing slash and the order of the query make no difference. */
function requestKey({ pathname, searchParams }: URL): string {
  return JSON.stringify([pathname.replace(/\/$/, ""), [...searchParams].sort()]);
}
