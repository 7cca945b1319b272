import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { recordedBackendLog } from "../../support/copr/recorded.ts";
import { backendLogOf as stateOf } from "../../support/decode.ts";

const record = (level: string, text: string) => `[2026-12-25 15:30:00,000][${level.padStart(7)}][PID:8382] ${text}\n`;
/** The log without the first line that holds the text, or anything after it. */
const before = (log: string, text: string) => log.slice(0, log.lastIndexOf("\n", log.indexOf(text)) + 1);

const expectations = {
  "build-failed": { verdict: "failed", lastError: { pointsToBuilder: true } },
  "canceled-during-source": { verdict: "canceled", identity: { id: 9000002, chroot: "srpm-builds" } },
  "canceled-while-building": { verdict: "canceled", ssh: null },
  "forbidden-after-cancel": { verdict: "canceled", identity: { id: 9010429, chroot: "fedora-43-x86_64" } },
  "manual-repository": { verdict: "succeeded", hasManualRepository: true, signed: { length: 4 } },
  "pull-request": {
    verdict: "succeeded",
    hasManualRepository: false,
    identity: { owner: "@crew", project: "tools", directory: "tools:pr:7" },
  },
  "retry-on-other-builder": { verdict: "succeeded", attempt: 2 },
  "signing-failed": { verdict: "failed", lastError: { cause: { kind: "signing" } } },
  "ssh-kept-then-canceled": { verdict: "canceled", ssh: { command: "ssh root@192.0.2.1", isKept: false } },
};

test.each(readdirSync(new URL("../../../fixtures/copr/backend-logs", import.meta.url)))(
  "the worker's own %s",
  (file) => {
    const name = file.replace(/\.log$/, "") as keyof typeof expectations;
    expect(stateOf(recordedBackendLog(name))).toMatchObject(expectations[name]);
  },
);

test("either the payload or the createrepo record tells of a manual repository", () => {
  const log = recordedBackendLog("manual-repository");
  expect(stateOf(before(log, "Incremental createrepo")).hasManualRepository).toBe(true);
  expect(stateOf(log.replaceAll("uses_devel_repo", "other")).hasManualRepository).toBe(true);
});

describe("user SSH", () => {
  const log = recordedBackendLog("ssh-kept-then-canceled");
  const compiling = before(log, "Keeping builder alive");
  const waiting = before(log, "Build canceled, VM");
  const access = { command: "ssh root@192.0.2.1", expiresAt: Date.UTC(2026, 11, 25, 16, 20) };

  test("the builder is kept only after the compile", () => {
    expect(stateOf(compiling).ssh).toEqual({ ...access, isKept: false });
    expect(stateOf(waiting)).toMatchObject({ ssh: { ...access, isKept: true }, verdict: null });
  });

  test("the older record, led by blank lines, starts the wait too", () => {
    expect(stateOf(compiling + record("INFO", "\n\nKeeping builder alive for user SSH")).ssh?.isKept).toBe(true);
  });

  test("the expiration can be moved", () => {
    const { ssh } = stateOf(waiting + record("INFO", "VM expiration changed to: 2026-12-27 09:05"));
    expect(ssh).toEqual({ ...access, expiresAt: Date.UTC(2026, 11, 27, 9, 5), isKept: true });
  });

  test.each([
    "VM expired, it will be shut-down soon",
    "VM exceeded max limit, it will be shut-down soon",
    "Build canceled, VM will be shut-down soon",
    "Builder allowed user SSH, not downloading the results for safety reasons.",
    "Worker failed build, took 60",
  ])("the wait ends at: %s", (text) => {
    expect(stateOf(waiting + record("WARNING", text)).ssh).toEqual({ ...access, isKept: false });
  });

  test("a retry forgets the lost builder", () => {
    expect(stateOf(waiting + record("INFO", "Retry #1 (on other host)")).ssh).toBeNull();
  });

  test.each([
    ["2001:db8::7", "ssh root@2001:db8::7"],
    ["builder-7.example.org", "ssh root@builder-7.example.org"],
    ["host; true", null],
    ["$(true)", null],
    ["host -p 1", null],
  ])("the host %s gives the command %s", (host, command) => {
    expect(stateOf(compiling.replace("ssh root@192.0.2.1", `ssh root@${host}`)).ssh?.command).toBe(command);
  });

  test.each([
    "Failed to deploy user SSH key for alice",
    "Failed to set the default expiration time",
    "Unable to query builder expiration file",
  ])("is never the reason for a failure: %s", (text) => {
    const state = stateOf(compiling + record("ERROR", text) + record("INFO", "Worker failed build, took 60"));
    expect(state).toMatchObject({ verdict: "failed", lastError: null });
  });
});
