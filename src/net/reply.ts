import type { IncomingHttpHeaders } from "node:http";

export interface Reply {
  /** Where the redirects led. */
  readonly url: URL;
  readonly status: number;
  readonly headers: IncomingHttpHeaders;
  readonly body: AsyncIterable<Buffer>;
  /** Must be called, whether or not the body was read. */
  close(): void;
}
