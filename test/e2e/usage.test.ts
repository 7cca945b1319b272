import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { run } from "../support/command.ts";

const options = `--format --json --once --stay --wait --interval --timeout --chroot --package --fail-fast --allow-fail
  --notify --on-done --log --replay --speed --demo --copr-url --config --help --version`.split(/\s+/);

test("--help names every option and gives examples", async () => {
  const { stdout, code } = await run(["--help"]);
  expect(options.filter((option) => !stdout.includes(option))).toEqual([]);
  expect(stdout).toMatch(/examples/i);
  expect(code).toBe(0);
});

test("--version prints the version of the package", async () => {
  const { version } = JSON.parse(readFileSync(new URL("../../package.json", import.meta.url), "utf8"));
  expect(await run(["--version"])).toMatchObject({ code: 0, stdout: expect.stringContaining(version) });
});

test.each([
  ["--colour"],
  ["--format", "yaml"],
  ["--interval", "soon"],
  ["--interval", "-1"],
  ["--timeout", "5 fortnights"],
  ["--speed", "0"],
  ["--copr-url", "not a url"],
  ["--config", ""],
  ["--demo=other"],
])("wrong usage exits 2 and names the option: %s %s", async (option, ...value) => {
  const { code, stdout, stderr } = await run([option, ...value, "9000123"]);
  expect(stderr).toContain(option.split("=")[0]);
  expect({ code, stdout }).toEqual({ code: 2, stdout: "" });
});

test("--copr-url without its scheme says to add one", async () => {
  const { code, stderr } = await run(["--copr-url", "127.0.0.1:8080", "9000123"]);
  expect(stderr).toContain("--copr-url takes a URL with https:// in front");
  expect(code).toBe(2);
});
