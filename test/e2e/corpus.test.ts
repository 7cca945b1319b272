import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { runJson } from "../support/command.ts";
import { corpusDirectory, hasCorpus, labels, readCorpusLog } from "../support/corpus.js";
import * as fast from "../support/fast.ts";
import { scratchFile } from "../support/scratch.ts";

const exitCodes = { succeeded: 0, failed: 4, unfinished: 8 };

const successes = [
  {
    build: { id: 10578089, package: "llama-cpp", version: "b9553-1" },
    chroot: { name: "fedora-43-x86_64", elapsedSeconds: 1274, predictedSeconds: 3420, signed: { length: 6 } },
  },
  {
    build: { id: 9591295, package: "hipblas", project: "ROCm6.2" },
    chroot: { name: "fedora-43-x86_64", elapsedSeconds: 186, predictedSeconds: null, signed: { length: 5 } },
  },
  {
    build: { id: 6353889, package: "nsight-compute-2023.2.2" },
    chroot: {
      name: "fedora-39-aarch64",
      elapsedSeconds: 66,
      signed: Array(2).fill({ name: "nsight-compute-2023.2.2", version: "2023.2.2.3", release: "2" }),
    },
  },
  {
    build: { id: 6137497, package: "rocthrust", project: "rocm-hip" },
    chroot: { name: "fedora-38-x86_64", elapsedSeconds: 413, signed: { length: 2 } },
  },
  {
    build: { id: 8403943, package: "llama-cpp", owner: "@ai-ml" },
    chroot: { name: "srpm-builds", elapsedSeconds: 7, signed: [] },
  },
].map((facts) => ({ ...facts, file: `backend/${facts.build.id}-${facts.chroot.name}.log` }));

describe.skipIf(!hasCorpus)("real logs", () => {
  test.each(successes)(
    "$file gives its identity, time and packages under any name",
    async ({ file, build, chroot }) => {
      const watch = await runJson([scratchFile("saved.txt", readCorpusLog(file))]);
      expect(watch.build).toMatchObject(build);
      expect(watch.chroot()).toMatchObject({ ...chroot, elapsedSeconds: expect.closeTo(chroot.elapsedSeconds, 0) });
      expect(watch.code).toBe(0);
    },
  );

  test.each(successes)("$file has no verdict when it is cut just before it", async ({ file }) => {
    const log = readCorpusLog(file);
    // A fresh file with old records gets 30 s to grow, which the fast clock skips.
    const watch = await fast.runJson([scratchFile("cut.txt", log.subarray(0, log.indexOf("ceeded build, took")))]);
    expect(watch.code).toBe(8);
  });

  test.each(labels)("$file gives its labelled outcome, stage and cause", async (label) => {
    const watch = await runJson([join(corpusDirectory, label.file)]);
    const cause = { stage: label.failedStage, line: expect.toBeOneOf([label.causeLine, ...label.alsoAccept]) };
    expect(watch.chroot()).toMatchObject({ failure: label.outcome === "failed" ? cause : null });
    expect(watch.code).toBe(exitCodes[label.outcome]);
  });
});
