import { Fault, tryLater } from "./fault.ts";
import { replyTimeoutMs } from "./limits.ts";

const checkAddress = "Check the address and your network connection.";

export function unreachableProxy(): Fault {
  return new Fault("the proxy cannot be reached", "Check HTTPS_PROXY and HTTP_PROXY.", "lasting");
}

/** Turns an error that a connection raised into a `Fault`. Other errors must not be passed here. */
export function faultOfConnection({ code = "", message }: NodeJS.ErrnoException, isProxied: boolean): Fault {
  if (code === "ETIMEDOUT") {
    const fault = new Fault("the server does not answer", checkAddress, "passing");
    return Object.assign(fault, { waitedMs: replyTimeoutMs });
  }
  // With a proxy, the only host that this process connects to is the proxy.
  if (isProxied && /^(?:ECONNREFUSED|ENOTFOUND|EAI_AGAIN)$/.test(code)) return unreachableProxy();
  if (code === "ECONNREFUSED") return new Fault("connection refused", "Check the host and the port.", "lasting");
  if (code === "ENOTFOUND" || code === "EAI_AGAIN") return new Fault("unknown host", checkAddress, "lasting");
  if (code === "ENETUNREACH" || code === "EHOSTUNREACH") return new Fault("no route to host", checkAddress, "lasting");
  if (code === "EPROTO") return new Fault("the TLS handshake failed", "Check that the server speaks https.", "lasting");
  if (/CERT|SELF_SIGNED|UNABLE_TO_VERIFY/.test(code)) {
    return new Fault(`untrusted certificate (${code})`, "Name its authority in NODE_EXTRA_CA_CERTS.", "lasting");
  }
  const wasCut = /ECONNRESET|EPIPE|PREMATURE|READING_RESPONSE|LENGTH_MISMATCH/.test(code);
  const cause = wasCut ? "the connection was reset" : message.replace(/[^ -~]+/g, " ").slice(0, 200);
  return new Fault(cause, tryLater, "passing");
}
