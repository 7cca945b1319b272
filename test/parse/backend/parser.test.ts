import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { splitRpmFileName } from "../../../src/model/signed-package.ts";
import { messages } from "../../../src/parse/backend/messages.ts";
import { reasons } from "../../../src/parse/backend/reasons.ts";
import { start } from "../../support/chroots.ts";
import { corpusDirectory, hasCorpus } from "../../support/corpus.js";
import { backendLogOf, decode } from "../../support/decode.ts";
import { backend, makeTask } from "../../support/logs.ts";

const task = makeTask();
const building = backend.untilBuilding(task, { allocating: 20, building: 30 });
const stateOf = (entries: backend.Entry[]) => backendLogOf(backend.render(entries, start));
const retried = Buffer.from(backend.render([...building, ...backend.hostRetry(task), ...backend.successEnding(task)]));

test.each(messages)("the row for $sample is the first to match it, and tells something", (message) => {
  const match = message.pattern.exec(message.sample);
  expect(messages.find(({ pattern }) => pattern.test(message.sample))).toBe(message);
  expect(message.events(match?.groups ?? {}, message.sample)).not.toEqual([]);
});

test.each(reasons)("$sample is a failure of kind $kind", ({ sample, kind }) => {
  const { lastError } = stateOf([...building, ...backend.earlyFailure(task, `Backend process error: ${sample}`)]);
  expect(lastError?.cause).toMatchObject({ kind, summary: sample });
});

test.each([
  [
    "nsight-tools-2023.2.2-1.0~rc1^git5-3.el9_4.x86_64.rpm",
    ["nsight-tools-2023.2.2", "1.0~rc1^git5", "3.el9_4", "x86_64"],
  ],
  ["libstdc++-15-1.src.rpm", ["libstdc++", "15", "1", "src"]],
])("%s is split from its end", (file, [name, version, release, arch]) => {
  expect(splitRpmFileName(file)).toEqual({ file, name, version, release, arch });
});

test.each([
  ["a cancel", backend.cancelEnding(task), "canceled", undefined],
  ["the fail-safe timeout", backend.timeoutEnding(task), "failed", "timeout"],
  ["three bad hosts", backend.hostsExhaustedEnding(task), "failed", "infrastructure"],
  ["a signing failure", backend.signingFailureEnding(task), "failed", "signing"],
  ["a createrepo failure", backend.publishingFailureEnding(task), "failed", "publishing"],
])("%s ends the log", (_, ending, verdict, kind) => {
  const state = stateOf([...building, ...ending]);
  expect(state.verdict).toBe(verdict);
  if (kind) expect(state.lastError?.cause.kind).toBe(kind);
});

test("an unexpected exception is told by its text and judged by its phase", () => {
  const ending = backend.lateFailure(task, "Read timed out.", "Unexpected exception (in pulp.py:12)");
  const { lastError } = stateOf([...building, ...backend.publishing(task), ...ending]);
  expect(lastError?.cause).toMatchObject({ kind: "publishing", summary: "Read timed out." });
});

test("decoys end nothing, before the verdict or after it", () => {
  const decoys = [
    backend.error("VM allocation failed, trying to allocate new VM"),
    backend.info("Calling cancel callback, and waiting for thread.join()"),
    backend.info("Cancel request succeeded\nout:\nWorker failed build, took 1\nerr:\n"),
    backend.warning("rpmeta: API call timed out after 5s, skipping"),
    backend.error("Unable to compress file builder-live.log"),
  ];
  expect(stateOf([...building, ...decoys]).verdict).toBeNull();
  expect(stateOf([...building, ...decoys, ...backend.successEnding(task), ...decoys]).verdict).toBe("succeeded");
});

test("a payload counts at its closing brace, and a field of the wrong type costs only itself", () => {
  const json = JSON.stringify({ builds: [{ build_id: "seven", package_name: "hello", timeout: 60 }] }, null, 4);
  const log = backendLogOf(backend.render([backend.info(`Sending build state back to frontend: ${json}`)]), false);
  expect(log).toMatchObject({ identity: { package: "hello" }, timeoutSeconds: 60 });
  expect(log.identity.id).toBeUndefined();
});

test("a last line without its newline counts only if it is the verdict", () => {
  const upTo = (text: string) => backendLogOf(retried.subarray(0, retried.indexOf(text) + text.length), false);
  expect(upTo("Going to sign pkgs").phases.at(-1)?.name).toBe("collecting");
  expect(upTo("Worker succeeded build, took 5").verdict).toBe("succeeded");
});

test("the tail leaves out heartbeats, payloads and bookkeeping", () => {
  const tail = decode(backend.render(building, start)).tail(50);
  expect(tail.at(-1)).toMatch(/^12:00:20 Starting remote build/);
  expect(tail.join("\n")).not.toMatch(/cancel request|"builds"|Popen/);
});

test("a damaged log never throws, and never puts a control code into the state", () => {
  const damage = fc.tuple(fc.nat(retried.length - 1), fc.constantFrom(0, 0x0a, 0x1b, 0x22, 0x39, 0x7d, 0x9b, 0xff));
  fc.assert(
    fc.property(fc.array(damage, { maxLength: 300, size: "max" }), (damages) => {
      const bytes = Buffer.from(retried);
      for (const [at, byte] of damages) bytes[at] = byte;
      const decoder = decode(bytes);
      expect(JSON.stringify([decoder.digests(true), decoder.tail(100)])).not.toMatch(/(?<!\\)\\u00[01]|[\x7f-\x9f]/);
    }),
    { seed: 5, numRuns: 30 },
  );
});

describe.skipIf(!hasCorpus)("a real log", () => {
  test.each(["6137497-fedora-38-x86_64", "8403943-srpm-builds", "10578089-fedora-43-x86_64"])(
    "%s has no verdict before its last record",
    (name) => {
      const log = readFileSync(`${corpusDirectory}/backend/${name}.log`);
      const verdictAt = log.indexOf("Worker succeeded build, took ");
      const decoder = decode("");
      const verdicts = new Set<unknown>();
      const words = log.toString("latin1", 0, verdictAt).split(/(?<=\S )/);
      for (const part of [...words, ..."Worker succeeded"]) {
        decoder.push(Buffer.from(part, "latin1"));
        verdicts.add(decoder.digests(false)[0]?.backend?.verdict ?? null);
      }
      expect([...verdicts]).toEqual([null]);
      decoder.push(log.subarray(verdictAt + "Worker succeeded".length));
      expect(decoder.digests(false)).toMatchObject([{ backend: { verdict: "succeeded" } }]);
    },
  );
});
