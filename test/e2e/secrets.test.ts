import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { run } from "../support/command.ts";
import { startCopr } from "../support/copr.ts";
import { addFailed, project } from "../support/projects.ts";
import { scratchDirectory, scratchFile } from "../support/scratch.ts";

const secret = "s3cr3t";
const formats = ["plain", "json", "markdown", "line"];

test.each([
  [`htp://me:${secret}@HOST/backend.log`],
  [`http:/me:${secret}@HOST/results/a/b/backend.log`],
  [`me:a/${secret}@HOST/coprs/build/1`],
  [`http://${secret}@HOST/gone.log`],
  [`http://HOST/gone.log?token=${secret}`],
  ["--against", `htp://me:${secret}@HOST/x`, "1"],
  ["--copr-url", `htp://me:${secret}@HOST`, "1"],
  [`--copr-ur=http://me:${secret}@HOST`, "1"],
])("a bad target's secret is in no output: %s %s", async (...args) => {
  const { host } = new URL((await startCopr()).url);
  const typed = args.map((arg) => arg.replace("HOST", host));
  for (const { code, stdout, stderr } of await Promise.all(
    formats.map((format) => run(["--format", format, ...typed])),
  )) {
    expect([1, 2]).toContain(code);
    expect(stdout + stderr).not.toContain(secret);
  }
});

test("a login and a query are sent, and are in no output and no file", async () => {
  const [copr, cache, summary] = [await startCopr(), scratchDirectory(), scratchFile("summary.md", "")];
  const { results } = addFailed(copr, "hello").chroot();
  const withLogin = (url: string) => url.replace("//", `//me:${secret}@`);
  const runs = [
    ...formats.map((format) => ["--format", format, `${withLogin(results.url)}?token=${secret}`]),
    ["--all", "--copr-url", withLogin(copr.url), project],
  ].map((args) => run(["--summary", summary, ...args], { env: { XDG_CACHE_HOME: cache } }));
  for (const { code, stdout, stderr } of await Promise.all(runs)) {
    expect(code).toBe(4);
    expect(stdout + stderr).not.toContain(secret);
  }
  const cached = readdirSync(cache, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const stored = cached.map(({ parentPath, name }) => gunzipSync(readFileSync(join(parentPath, name))).toString());
  expect(stored.join()).toContain("salutation");
  expect(stored.join() + readFileSync(summary, "utf8")).not.toContain(secret);
  expect(new Set(copr.requests.map(({ headers }) => headers.authorization))).toEqual(
    new Set([`Basic ${btoa(`me:${secret}`)}`]),
  );
  expect(copr.requestsFor(`builder-live.log.gz?token=${secret}`)).not.toEqual([]);
});

test("a login is not passed on to the host that a redirect leads to", async () => {
  const [copr, other] = [await startCopr(), await startCopr()];
  const { backendLog } = other.addResults().start().succeed();
  const redirect = { status: 302, headers: { location: backendLog.url }, body: Buffer.alloc(0) };
  copr.intercept = () => ({ kind: "reply", reply: redirect });
  expect((await run([`${copr.url.replace("//", `//me:${secret}@`)}/saved.txt`])).code).toBe(0);
  expect(other.requests.map(({ headers }) => headers.authorization)).toEqual([undefined]);
});
