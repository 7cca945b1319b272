import { expect } from "vitest";
import { makeCertificate } from "../support/certificate.ts";
import { expectRefusal, run, runJson } from "../support/command.ts";
import { startCopr } from "../support/copr.ts";
import { freePort } from "../support/ports.ts";
import { testWith } from "../support/programs.ts";
import { startTinyproxy } from "../support/tinyproxy.ts";

const test = testWith("tinyproxy", "openssl");

test("HTTP_PROXY carries every request, redirects included", async () => {
  const [copr, proxy] = [await startCopr(), await startTinyproxy()];
  const watch = await runJson([copr.addBuild().succeed().pageUrl], { env: { HTTP_PROXY: proxy.url } });
  expect(watch.chroot()?.signed).toHaveLength(3);
  expect(copr.requests.filter(({ headers }) => !headers.via?.includes("tinyproxy"))).toEqual([]);
});

test("HTTPS_PROXY tunnels to an instance that uses TLS", async () => {
  const tls = makeCertificate();
  const [copr, proxy] = [await startCopr({ tls }), await startTinyproxy()];
  const env = { HTTPS_PROXY: proxy.url, NODE_EXTRA_CA_CERTS: tls.cert };
  expect((await runJson([copr.addBuild().succeed().pageUrl], { env })).code).toBe(0);
  expect(proxy.requests()).toContainEqual(expect.stringContaining(`CONNECT ${new URL(copr.url).host}`));
});

test("NO_PROXY exempts a host", async () => {
  const [copr, proxy] = [await startCopr(), await startTinyproxy()];
  const env = { http_proxy: proxy.url, NO_PROXY: "127.0.0.1" };
  expect((await runJson([copr.addBuild().succeed().pageUrl], { env })).code).toBe(0);
  expect(proxy.requests()).toEqual([]);
});

test("a proxy that refuses the connection is named as the cause", async () => {
  const { pageUrl } = (await startCopr()).addBuild();
  expectRefusal(await run([pageUrl], { env: { HTTP_PROXY: `http://127.0.0.1:${await freePort()}` } }), /proxy/i);
});

test("a certificate that is not trusted is refused", async () => {
  const copr = await startCopr({ tls: makeCertificate() });
  expectRefusal(await run(["--once", copr.addBuild().pageUrl]), /certificate/i);
});
