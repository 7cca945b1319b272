import { expect, test } from "vitest";
import { expectRefusal, run } from "../support/command.ts";
import { startCopr } from "../support/copr.ts";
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
