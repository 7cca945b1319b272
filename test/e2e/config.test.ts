import { expect, test } from "vitest";
import { expectRefusal, run, runJson } from "../support/command.ts";
import { startCopr } from "../support/copr.ts";
import { secretToken } from "../support/environment.ts";
import { scratchFile } from "../support/scratch.ts";

test("--config outranks ~/.config/copr, and --copr-url outranks both", async () => {
  const [copr, other] = [await startCopr(), await startCopr()];
  const { id } = copr.addBuild().succeed();
  other.addBuild().failSource();
  const config = scratchFile("copr", `[copr-cli] # note\n  COPR_URL = ${copr.url}\n`);

  expect((await run(["--once", "--config", config, id], { copr: other })).code).toBe(0);
  expect(other.requests).toEqual([]);
  expect((await run(["--once", "--config", config, "--copr-url", other.url, id])).code).toBe(4);
});

test("a --config that is missing is an error, and no instance is asked", async () => {
  const copr = await startCopr();
  expectRefusal(await run(["--config", "nowhere", copr.addBuild().id], { copr }), "nowhere", "no such file");
  expect(copr.requests).toEqual([]);
});

test("every request only reads, says who asks, and carries no credentials", async () => {
  const copr = await startCopr();
  await runJson([copr.addBuild().succeed().id], { copr });
  expect(copr.requests.length).toBeGreaterThan(2);
  for (const { method, headers } of copr.requests) {
    expect(method).toMatch(/^(GET|HEAD)$/);
    expect(headers["user-agent"]).toMatch(/^copr-watch\/\d/);
    expect(headers).not.toHaveProperty("authorization");
  }
  expect(JSON.stringify(copr.requests)).not.toContain(secretToken);
});
