import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { diagnose } from "../../src/diagnose/diagnose.ts";
import { echoes } from "../../src/diagnose/signatures/echoes.ts";
import { signatures } from "../../src/diagnose/signatures/table.ts";
import { packageLists } from "../../src/parse/builder/buildroot/lists.ts";
import { counters } from "../../src/parse/builder/progress.ts";
import { markers } from "../../src/parse/builder/rows.ts";
import { LogDecoder } from "../../src/parse/decoder.ts";
import { decode } from "../support/decode.ts";
import { makeTask, sourceTask, type Task } from "../support/logs/task.ts";
import { backend } from "../support/logs.ts";
import { builder, fixtures, lineOf, lines, readWhole, task, verdictsOf } from "./builder/helpers.ts";

const arm = makeTask({ chroot: "fedora-43-aarch64" });
const later = makeTask({ id: task.id + 1 });
const goodBackend = (each: Task) => backend.render(backend.succeeded(each));
const badBackend = (each: Task) => backend.render(backend.failed(each));

describe("several logs in one input", () => {
  const cases: [string, string[], string[]][] = [
    ["backend logs of two chroots", [badBackend(arm), goodBackend(task)], ["failed", "succeeded"]],
    ["builder logs of two builds", [builder.failed(task), builder.succeeded(later)], ["failed", "succeeded"]],
    [
      "a source task and its chroot",
      [builder.failed(sourceTask(task)), builder.succeeded(task)],
      ["failed", "succeeded"],
    ],
    ["a builder log, then a backend log", [builder.succeeded(arm), badBackend(task)], ["succeeded", "failed"]],
    ["a backend log, then a builder log", [badBackend(arm), builder.succeeded(task)], ["failed", "succeeded"]],
    [
      "both logs of two chroots",
      [badBackend(arm), builder.failed(arm), goodBackend(task), builder.succeeded(task)],
      ["failed+failed", "succeeded+succeeded"],
    ],
    [
      "attempts",
      [badBackend(task), builder.failed(task), builder.succeeded(task), goodBackend(task)],
      ["succeeded+succeeded"],
    ],
    [
      "an attempt that was cut",
      [builder.untilBuild(task), builder.succeeded(task), builder.failed(arm)],
      ["succeeded", "failed"],
    ],
    ["a builder log that was cut, and its backend log", [builder.untilBuild(task), badBackend(task)], ["failed+none"]],
    [
      "an unfinished backend log",
      [backend.render(backend.untilBuilding(arm)), goodBackend(task)],
      ["none", "succeeded"],
    ],
    ["a log cut before its scripts", [builder.header(arm), builder.succeeded(task)], ["none", "succeeded"]],
    [
      "a later log without its header",
      [
        builder.failed(task),
        builder
          .succeeded(task)
          .slice(builder.header(task).length)
          .replace(/^.*?(?=Running \()/s, ""),
      ],
      ["failed", "succeeded"],
    ],
  ];

  test.each(cases)("%s", (_, logs, verdicts) => {
    expect(verdictsOf(logs.join(""), false)).toEqual(verdicts);
    expect(verdictsOf(logs.join(""), true)).toEqual(verdicts);
  });

  test.each(cases.slice(0, 7))("%s, each without its last newline", (_, logs, verdicts) => {
    expect(verdictsOf(logs.map((log) => log.trimEnd()).join(""), false)).toEqual(verdicts);
  });

  test("after a log that was cut in a script, count once the input is over", () => {
    const log = builder.untilBuild(arm) + builder.failed(later) + builder.succeeded(task);
    expect(verdictsOf(log, false)).toEqual(["none"]);
    expect(verdictsOf(log, true)).toEqual(["none", "failed", "succeeded"]);
  });

  test("have their lines counted in the whole input, and survive JSON", () => {
    const log = goodBackend(arm) + builder.succeeded(arm) + builder.failed(task);
    expect(readWhole(log).cause?.line).toBe(lineOf(log, builder.compileCause));
    const digests = decode(log).digests(true);
    expect(JSON.parse(JSON.stringify(digests))).toStrictEqual(digests);
  });

  test("never pass as a success at any line after a failure", () => {
    const decoder = decode(builder.failed(arm));
    for (const line of (goodBackend(task) + builder.succeeded(task)).split(/(?<=\n)/)) {
      decoder.push(Buffer.from(line));
      expect(decoder.digests(true)[0]?.builder?.verdict).toBe("failed");
    }
  });

  test("are kept up to a limit, at which a failure stays", () => {
    const short = (id: number, last: string) => lines(`{'build_id': ${id},`, " 'chroot': 'epel-9-s390x'}", last);
    const good = Array.from({ length: 1010 }, (_, id) => short(id + 2, "RPMResults finished"));
    const verdicts = verdictsOf(short(1, "Copr build error: Build failed") + good.join(""), false);
    expect(verdicts.length).toBeLessThan(1010);
    expect(verdicts[0]).toBe("failed");
  });

  test("leave the tail and the explanation to the last task", () => {
    const decoder = decode(
      builder.failed(arm) + builder.untilBuild(task) + builder.compileError("x.c:1:1: error: new"),
    );
    expect(decoder.explain()?.summary).toBe("x.c:1:1: error: new");
    decoder.push(Buffer.from(badBackend(task)));
    expect(decoder.explain()?.summary).toBe("x.c:1:1: error: new");
    expect(decoder.tail(1)).toEqual([expect.stringMatching(/^\d\d:\d\d:\d\d /)]);
  });
});

test("a log in UTF-16 reads as the plain one", () => {
  const log = builder.failed(task).replaceAll("\r", "");
  expect(decode(Buffer.from(`\ufeff${log}`, "utf16le")).digests(false)).toEqual(decode(log).digests(false));
});

test("a progress bar in the first line does not shift the line of the cause", () => {
  const bar = [
    "Cloning into x...",
    "remote: Enumerating",
    "Counting 5%",
    "Compressing 9%",
    "Receiving 1%",
    "Resolving 2%",
  ];
  const log = builder.failed(task);
  const lineOf = (text: string) => decode(text).digests(true)[0]?.builder?.cause?.line ?? 0;
  expect(lineOf(`${bar.join("\r")}\r\n${log}`)).toBe(lineOf(log) + 1);
});

test("an archive is known by its first bytes, however they arrive", () => {
  const decoder = new LogDecoder(diagnose);
  for (const byte of Buffer.from("fd377a585a0000", "hex")) decoder.push(Buffer.of(byte));
  expect(decoder).toMatchObject({ otherFormat: "xz", isHopeless: true });
});

describe("any split into chunks, with any questions between them, gives the same answers", () => {
  const answersOf = (decoder: LogDecoder) => [
    decoder.digests(true),
    decoder.digests(false),
    decoder.explain(),
    decoder.tail(30),
    decoder.kind,
  ];

  /** Spoils each chunk afterwards, as a caller may. */
  function holds(bytes: Buffer, sizes: readonly number[]): void {
    const decoder = new LogDecoder(diagnose);
    let text = "";
    for (let start = 0, turn = 0; start < bytes.length; turn++) {
      const chunk = Buffer.from(bytes.subarray(start, start + (sizes[turn % sizes.length] ?? 1)));
      text += decoder.push(chunk).toString("latin1");
      decoder.digests(turn % 2 === 0);
      start += chunk.fill(0).length;
    }
    const whole = new LogDecoder(diagnose);
    expect(text).toBe(whole.push(bytes).toString("latin1"));
    expect(answersOf(decoder)).toEqual(answersOf(whole));
  }

  const sizes = fc
    .array(fc.integer({ min: 1, max: 900 }), { minLength: 2, maxLength: 6 })
    .map((some) => [...some, 300]);

  test("for whole logs, one after the other, cut anywhere and in any encoding", () => {
    const copr = [
      builder.succeeded(task),
      builder.failed(arm),
      builder.untilBuild(later),
      badBackend(task),
      goodBackend(arm),
    ];
    const log = fc.oneof(fc.constantFrom(...copr), fc.constantFrom(...fixtures.map((fixture) => fixture.log)));
    const encode = fc.constantFrom<(text: string) => Buffer>(
      (text) => Buffer.from(text),
      (text) => Buffer.from(`\ufeff${text}`, "utf16le"),
      (text) => Buffer.from(text.replace(/^(?=.)/gm, "2026-06-08 10:48:47,123 - build - INFO - ")),
      (text) => Buffer.from(`${"Receiving: 9%\r".repeat(40)}\n${text}`),
    );
    const input = fc
      .tuple(fc.array(log, { minLength: 1, maxLength: 3 }), fc.nat(400), encode)
      .map(([logs, cut, toBytes]) => toBytes(logs.join("").slice(0, -1 - cut)));
    fc.assert(fc.property(input, sizes, holds), { seed: 1, numRuns: 16 });
  });

  test("for known lines in any order", () => {
    const samplesOf = (rows: readonly { sample: string }[]) => rows.map(({ sample }) => sample);
    const traces = ["+ make", "+ exit 1", "+ :", "+ cat log", "+ umask 022", "+ exit 0", "", "‘x’", "x".repeat(4100)];
    const records = badBackend(task)
      .split("\n")
      .filter((line) => /Marking|Worker|ERROR/.test(line));
    const line = fc.oneof(
      fc.constantFrom(...samplesOf([...signatures, ...echoes, ...counters])),
      fc.constantFrom(...samplesOf(markers), ...samplesOf(packageLists), ...traces, ...records),
    );
    const input = fc.array(line, { maxLength: 60, size: "max" }).map((texts) => Buffer.from(texts.join("\n")));
    fc.assert(fc.property(input, sizes, holds), { seed: 2, numRuns: 30 });
  });
});
