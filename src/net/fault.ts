import { maxRetryAfterMs, replyTimeoutMs } from "./limits.ts";

/** How long a fault is worth retrying before a host has answered once. After that, every fault is retried. */
export type Outlook = "passing" | "doubtful" | "lasting";

/** Something that kept a log or an API reply from arriving. */
export class Fault extends Error {
  readonly advice: string;
  readonly outlook: Outlook;
  readonly retryAfterMs: number;
  /** How long the fault had lasted by the time that it was noticed. */
  waitedMs = 0;

  constructor(cause: string, advice: string, outlook: Outlook, retryAfterMs = 0) {
    super(cause);
    this.advice = advice;
    this.outlook = outlook;
    this.retryAfterMs = retryAfterMs;
  }
}

const checkAddress = "Check the address and your network connection.";
export const tryLater = "Try again in a moment.";

export class StatusFault extends Fault {
  readonly status: number;

  constructor(status: number, retryAfter?: string) {
    const passes = status >= 500 || status === 429 || status === 408;
    const advice = passes ? tryLater : `Check that the ${status === 407 ? "proxy" : "address"} needs no login.`;
    super(`the server answered HTTP ${status}`, advice, passes ? "passing" : "lasting", parseRetryAfter(retryAfter));
    this.status = status;
  }
}

export function htmlInsteadOf(expected: string): Fault {
  return new Fault(
    `the server sent an HTML page instead of ${expected}`,
    "Check the address; a login page, a bot check or an outage looks like this too.",
    "doubtful",
  );
}

export function faultOfError(error: unknown): Fault {
  if (error instanceof Fault) return error;
  const { code = "", message = String(error) } = error as NodeJS.ErrnoException;
  if (code === "ETIMEDOUT") {
    return Object.assign(new Fault("the server does not answer", checkAddress, "passing"), {
      waitedMs: replyTimeoutMs,
    });
  }
  if (code === "EPROXY")
    return new Fault("the proxy cannot be reached", "Check HTTPS_PROXY and HTTP_PROXY.", "lasting");
  if (code === "ECONNREFUSED") return new Fault("connection refused", "Check the host and the port.", "lasting");
  if (code === "ENOTFOUND" || code === "EAI_AGAIN") return new Fault("unknown host", checkAddress, "lasting");
  if (code === "ENETUNREACH" || code === "EHOSTUNREACH") return new Fault("no route to host", checkAddress, "lasting");
  if (code === "EPROTO") return new Fault("the TLS handshake failed", "Check that the server speaks https.", "lasting");
  if (/CERT|SELF_SIGNED|UNABLE_TO_VERIFY/.test(code)) {
    return new Fault(`untrusted certificate (${code})`, "Name its authority in NODE_EXTRA_CA_CERTS.", "lasting");
  }
  const wasCut = /ECONNRESET|EPIPE|PREMATURE|READING_RESPONSE|LENGTH_MISMATCH/.test(code);
  return new Fault(
    wasCut ? "the connection was reset" : message.replace(/[^ -~]+/g, " ").slice(0, 200),
    tryLater,
    "passing",
  );
}

/** The header holds either seconds or a date. */
function parseRetryAfter(header: string | undefined): number {
  if (!header) return 0;
  const waitMs = /^\d+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now();
  return Math.min(maxRetryAfterMs, Math.max(0, waitMs || 0));
}
