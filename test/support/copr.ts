import { expect, onTestFinished } from "vitest";
import type { Certificate } from "./certificate.ts";
import type { Quirks } from "./copr/results-server.ts";
import { CoprServer } from "./copr/server.ts";
import { scratchDirectory } from "./scratch.ts";

export { isApi, type Request } from "./copr/server.ts";

/** A Copr that lasts until the end of the test. */
export async function startCopr({ tls, ...quirks }: Quirks & { tls?: Certificate } = {}): Promise<Copr> {
  const copr = new Copr(scratchDirectory(), quirks, tls);
  await copr.open();
  onTestFinished(() => copr.close());
  return copr;
}

export class Copr extends CoprServer {
  /** Waits until the command has asked again a few times, and so has had its chance to act on what it saw. */
  async polled(part = "", times = 3): Promise<void> {
    const wanted = this.requestsFor(part).length + times;
    await expect.poll(() => this.requestsFor(part).length).toBeGreaterThanOrEqual(wanted);
  }
}
