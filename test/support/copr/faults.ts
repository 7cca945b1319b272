import type { ServerResponse } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { html, type Reply } from "./reply.ts";

/** What happens to one request in place of its normal reply. */
export type Fault =
  | { readonly kind: "reply"; readonly reply: Reply }
  | { readonly kind: "delay"; readonly ms: number }
  | { readonly kind: "reset" | "hang" | "cut" | "trickle" | "slow-link" | "ignore-range" };

export const answer = (reply: Reply): Fault => ({ kind: "reply", reply });

export const faults = {
  "a 503": answer(html(503, "503 Service Unavailable")),
  "a 429": answer(html(429, "429 Too Many Requests", { "retry-after": "1" })),
  "a 404": answer(html(404, "404 Not Found")),
  "a bot check": answer(html(200, "Making sure you're not a bot!")),
  "a reset": { kind: "reset" },
  "a cut body": { kind: "cut" },
  "a trickle": { kind: "trickle" },
  "an ignored range": { kind: "ignore-range" },
} satisfies Record<string, Fault>;

/** The replies that a test is holding back. */
export const heldBack = new Set<ServerResponse>();

const pieceBytes = 64 * 1024;
const tricklePieces = 8;

/** Sends a reply piece by piece, so that `onSent` counts little more than the client has taken. */
export async function deliver(
  response: ServerResponse,
  { status, headers, body, isChunked }: Reply,
  fault: Fault | undefined,
  onSent: (bytes: number) => void,
): Promise<void> {
  if (fault?.kind === "hang" || fault?.kind === "delay") {
    heldBack.add(response);
    response.on("close", () => heldBack.delete(response));
  }
  if (fault?.kind === "hang") return;
  if (fault?.kind === "reset") return void response.socket?.resetAndDestroy();
  if (fault?.kind === "delay") await sleep(fault.ms);

  response.writeHead(status, isChunked ? headers : { ...headers, "content-length": body.length }).flushHeaders();
  if (response.req.method === "HEAD") return void response.end();

  const bytes = fault?.kind === "cut" ? body.subarray(0, Math.floor(body.length / 2)) : body;
  const step = fault?.kind === "trickle" ? Math.ceil(bytes.length / tricklePieces) : pieceBytes;
  for (let offset = 0; offset < bytes.length && !response.destroyed; offset += step) {
    if (fault?.kind === "trickle") await sleep(40);
    if (fault?.kind === "slow-link" && offset > 0) await sleep(1000);
    const piece = bytes.subarray(offset, offset + step);
    onSent(piece.length);
    await new Promise((resolve) => response.write(piece, resolve));
  }
  if (fault?.kind === "cut") response.destroy();
  else response.end();
}
