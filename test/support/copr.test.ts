import { expect } from "vitest";
import { startCopr } from "./copr.ts";
import { startLighttpd } from "./lighttpd.ts";
import { backend, makeTask } from "./logs.ts";
import { testWith } from "./programs.ts";
import { Results, type Site } from "./results.ts";

const comparedHeaders = ["accept-ranges", "cache-control", "content-encoding", "content-range", "location"];

const requests: readonly [string, RequestInit?][] = [
  ["backend.log"],
  ["backend.log", { headers: { range: "bytes=100-" } }],
  ["backend.log", { headers: { range: "bytes=-100" } }],
  ["backend.log", { headers: { range: "bytes=999999-" } }],
  ["backend.log", { headers: { range: "bytes=100-", "if-range": '"stale"' } }],
  ["backend.log", { method: "HEAD", headers: { range: "bytes=100-" } }],
  ["backend.log.gz"],
  ["builder-live.log"],
  ["builder-live.log?fresh"],
  ["builder-live.log.gz", { headers: { range: "bytes=100-" } }],
  ["root.log"],
];

async function answers(site: Site) {
  const results = new Results(makeTask(), site).start();
  results.backendLog.write(backend.render(backend.untilBuilding(results.task), 0));
  results.builderLog.compress();
  return Promise.all(
    requests.map(async ([name, init]) => {
      const response = await fetch(results.url + name, { ...init, redirect: "manual" });
      const body = await response.text();
      const headers = comparedHeaders.map((header) => response.headers.get(header));
      return { name, status: response.status, headers, body: response.ok && body };
    }),
  );
}

testWith("lighttpd")("the local Copr serves logs as lighttpd does", async () => {
  expect(await answers(await startCopr())).toEqual(await answers(await startLighttpd()));
});
