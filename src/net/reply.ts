import type { IncomingHttpHeaders } from "node:http";

export interface Reply {
  /** The URL that answered, after any redirects. */
  readonly url: URL;
  readonly status: number;
  readonly headers: IncomingHttpHeaders;
  readonly body: AsyncIterable<Buffer>;
  /** Releases the connection. This must be called whether or not the body was read. */
  close(): void;
}
