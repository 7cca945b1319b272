import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { runJson, startJson } from "../support/command.ts";
import { backend, builder, makeTask } from "../support/logs.ts";
import { Results } from "../support/results.ts";
import { scratchDirectory, scratchFile } from "../support/scratch.ts";

const task = makeTask();
const backendLog = backend.render(backend.succeeded(task, { building: 600 }));
const builderLog = builder.failed(task);

const success = { state: "succeeded", elapsedSeconds: 600, timeoutSeconds: 18000, signed: { length: 3 } };
const failure = (line: number) => ({
  state: "failed",
  failure: { kind: "compile", stage: "%build", line, summary: expect.stringContaining("‘salutation’") },
});

const utf16 = (text: string) => Buffer.from(`\ufeff${text}`, "utf16le");
const asIs = (text: string) => text;

describe("a log reads like the clean one", () => {
  test.each<[string, (text: string) => string, (text: string) => string | Buffer]>([
    ["with CRLF", (text) => text.replaceAll(/\r?\n/g, "\r\n"), asIs],
    ["with a BOM", asIs, (text) => `\ufeff${text}`],
    ["in UTF-16LE", asIs, utf16],
    ["in UTF-16BE", asIs, (text) => utf16(text).swap16()],
    ["with blank lines", (text) => `\n\n${text.replaceAll("\n", "\n\n")}`, asIs],
    ["with trailing spaces", (text) => text.replaceAll("\n", "  \n"), asIs],
    ["in a code fence amid text", (text) => `My build does this:\n\n\`\`\`text\n${text}\`\`\`\n\nAny idea?\n`, asIs],
    ["gzipped under any name", asIs, (text) => gzipSync(text)],
    ["gzipped twice", asIs, (text) => gzipSync(gzipSync(text))],
  ])("%s", async (_, edit, encode) => {
    const [first, second] = await Promise.all(
      [backendLog, builderLog].map((log) => runJson([scratchFile("saved.txt", encode(edit(log)))])),
    );
    expect(first?.build).toMatchObject({ id: task.id, version: "2.4.1-1", chroots: [success] });
    const line = builder.lineOf(edit(builderLog), builder.compileCause);
    expect(second?.build).toMatchObject({ id: task.id, chroots: [failure(line)] });
  });

  test("gzipped on a pipe", async () => {
    expect((await runJson([], { input: gzipSync(backendLog) })).chroot()).toMatchObject(success);
  });

  test("as plain text in a file named .gz", async () => {
    expect((await runJson([scratchFile("backend.log.gz", backendLog)])).chroot()).toMatchObject(success);
  });
});

test("the tail of a builder log, cut inside a line, gives its cause", async () => {
  const tail = builderLog.slice(builderLog.indexOf("unit3.cpp"));
  const watch = await runJson([scratchFile("tail.txt", tail)]);
  expect(watch.chroot()).toMatchObject(failure(builder.lineOf(tail, builder.compileCause)));
});

test("the tail of a backend log gives its verdict and identity", async () => {
  const watch = await runJson([scratchFile("tail.txt", backendLog.slice(backendLog.indexOf("Sign done")))]);
  expect(watch.build).toMatchObject({ id: task.id, package: "hello", state: "succeeded" });
});

test("a truncated gzip gives what it holds, a warning and no verdict", async () => {
  const whole = gzipSync(builder.untilBuild(task) + builder.ninja(1, 20_000, 20_000) + builder.successEnding(task));
  const watch = await runJson([scratchFile("cut.log.gz", whole.subarray(0, whole.length / 2))]);
  expect(watch.chroot()).toMatchObject({ stage: "%build", warnings: [expect.stringMatching(/gzip|truncated|cut/i)] });
  expect(watch.code).toBe(8);
});

test("logs grow under a path with spaces, brackets and accents", async () => {
  const results = new Results(task, { root: `${scratchDirectory()}/Téléchargements [old] (1) {a,b} *`, url: "" });
  const watch = await startJson([results.start().backendLog.path]);
  await watch.reaches({ stage: "%build" });
  results.succeed();
  expect(await watch.exited).toBe(0);
});
