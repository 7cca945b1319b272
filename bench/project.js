import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync } from "node:fs";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { importSource } from "../scripts/build/import-source.js";
import {
  command,
  cpuSeconds,
  describeDelays,
  env,
  median,
  ninthDecile,
  onTerminal,
  peakMegabytes,
  race,
  result,
  warmUpMs,
} from "./measure.js";

const { CoprServer } = await importSource("test/support/copr/server.ts");
const { addFailed, addFinished, addQueued, project: name } = await importSource("test/support/projects.ts");

const threeChroots = ["fedora-43-x86_64", "fedora-43-aarch64", "epel-10-x86_64"];
const tenChroots = ["fedora-43", "fedora-rawhide"].flatMap((release) =>
  ["x86_64", "aarch64", "s390x", "ppc64le", "i386"].map((arch) => `${release}-${arch}`),
);
const headers = ["zlib", "png", "lua", "expat"];
/** V8 tidies its heap every 80 s or so, which costs a second of CPU. A short sample would catch that by chance. */
const watchedSeconds = 160;

/** The tests' local Copr, for as long as `measure` takes. Its arguments name the project and a cache of its own. */
async function withCopr(directory, measure) {
  const copr = new CoprServer(mkdtempSync(`${directory}/copr-`), {});
  await copr.open();
  const variables = { XDG_CACHE_HOME: mkdtempSync(`${directory}/cache-`) };
  const words = (...flags) => [...command, "--copr-url", copr.url, ...flags, name];
  const run = async (...flags) => {
    copr.requests.length = 0;
    const startedAt = performance.now();
    const usage = `${copr.root}/usage`;
    const child = spawn("/usr/bin/time", ["-qo", usage, "-f", "%M", ...words(...flags)], {
      env: { ...env, ...variables },
    });
    const [stdout] = await Promise.all([text(child.stdout), once(child, "exit")]);
    const ms = performance.now() - startedAt;
    return {
      stdout,
      ms,
      requests: copr.requests.length,
      megabytes: (Number(readFileSync(usage, "utf8")) * 1024) / 1e6,
    };
  };
  const open = (size, ...flags) => onTerminal(words(...flags), { ...size, variables });
  return measure({ copr, run, open }).finally(() => copr.close());
}

function addFailures(copr, count, chroots) {
  for (let index = 0; index < count; index++) {
    const cause = `f${index}.c:1:10: fatal error: ${headers[index % headers.length]}.h: No such file or directory`;
    addFailed(copr, `wrong-${index}`, cause, { chroots });
  }
}

export function statusLine(directory) {
  return withCopr(directory, async ({ copr, run, open }) => {
    addFailures(copr, 80, threeChroots);
    addFinished(copr, 3320, "good", { chroots: threeChroots });
    addQueued(copr, 600, "queued", { chroots: threeChroots });
    const results = [];
    for (const [flags, expected] of [
      [[], "tools 1800·\n"],
      [["--all"], "tools 9960✓ 240✗ 1800·\n"],
    ]) {
      const runs = [];
      for (let round = 0; round < 5; round++) runs.push(await run("--format", "line", "--no-cache", ...flags));
      const [ms, requests] = [median(runs.map((each) => each.ms)), Math.max(...runs.map((each) => each.requests))];
      const isTrue = runs.every(({ stdout }) => stdout === expected);
      results.push(
        result(
          `\`${["--format line", ...flags].join(" ")}\`, 4,000 packages, 600 unfinished`,
          `${isTrue ? "true" : "wrong"} counts, ${requests} requests, ${(ms / 1000).toFixed(1)} s`,
          "8 requests, 2 s",
          isTrue && requests <= 8 && ms < 2000,
        ),
      );
    }
    const [ms] = await race(5, [
      async () => {
        const terminal = await open({}, "--all", "--no-cache");
        const drawnAt = await terminal.drawn("wrong-0");
        await terminal.quit();
        return drawnAt - terminal.startedAt;
      },
    ]);
    return [...results, result("its first rows, failures on top", `${(ms / 1000).toFixed(1)} s`, "2 s", ms < 2000)];
  });
}

export function triage(directory) {
  return withCopr(directory, async ({ copr, run }) => {
    addFinished(copr, 560, "good");
    addFailures(copr, 80);
    const [first, second] = [await run("--json", "--all", "--once"), await run("--json", "--all", "--once")];
    const isRight = [first, second].every(({ stdout }) => JSON.parse(stdout).causes.length === headers.length);
    return [
      result(
        "`--all --once` with 80 failures, then again",
        `${first.requests} requests in ${(first.ms / 1000).toFixed(1)} s, then ${second.requests}`,
        "240, then 6",
        isRight && first.requests <= 240 && second.requests <= 6,
      ),
    ];
  });
}

export function grid(directory) {
  return withCopr(directory, async ({ copr, open }) => {
    addFailures(copr, 5, tenChroots);
    addFinished(copr, 4994, "good", { chroots: tenChroots });
    const running = copr.addBuild({ package: "running", chroots: tenChroots }).start();
    const terminal = await open({ columns: 200, rows: 50 }, "--all");
    await terminal.drawn("wrong-0");
    // Making the table would hold up this process, which also times the keys. It does not change, so it is made once.
    const [{ path }] = copr.requestsFor("/monitor");
    const body = Buffer.from(await (await fetch(copr.url + path)).arrayBuffer());
    copr.fixReply(path, { status: 200, headers: { "content-type": "application/json" }, body, isChunked: true });
    await sleep(warmUpMs);
    const cpuBefore = cpuSeconds(terminal.pid);
    for (let step = 1; step <= watchedSeconds; step++) {
      running.chroots[step % tenChroots.length].results.builderLog.append(
        `[${step}/${watchedSeconds}] cc -c f${step}.c\n`,
      );
      await sleep(1000);
    }
    const percent = (100 * (cpuSeconds(terminal.pid) - cpuBefore)) / watchedSeconds;
    const delays = [];
    for (let round = 0; round < 100; round++) {
      await sleep(300);
      const drawn = terminal.drawn("›");
      const pressedAt = terminal.press(round % 8 < 4 ? "j" : "k");
      delays.push((await drawn) - pressedAt);
    }
    const megabytes = peakMegabytes(terminal.pid);
    await terminal.quit();
    return [
      result("5,000 packages × 10 chroots on screen", `${Math.round(megabytes)} MB`, "200 MB", megabytes < 200),
      result("its CPU, with ten chroots running", `${percent.toFixed(1)} % of a core`, "5 %", percent < 5),
      result("its answer to a key", describeDelays(delays), "nine in ten within 100 ms", ninthDecile(delays) <= 100),
    ];
  });
}

export async function scaling(directory) {
  const measure = (count) =>
    withCopr(directory, async ({ copr, run }) => {
      addFinished(copr, count, "good", { chroots: tenChroots });
      const runs = [];
      for (let round = 0; round < 3; round++) runs.push(await run("--all", "--once", "--no-cache"));
      return [median(runs.map(({ ms }) => ms)), median(runs.map(({ megabytes }) => megabytes))];
    });
  const [small, large] = [await measure(2000), await measure(20_000)];
  const [time, memory] = large.map((value, index) => value / small[index]);
  const measured = `${time.toFixed(1)} × the time, ${memory.toFixed(1)} × the memory`;
  return [result("20,000 packages against 2,000", measured, "10 ×", time <= 10 && memory <= 10)];
}

export function largeJson(directory) {
  return withCopr(directory, async ({ copr, run }) => {
    addFinished(copr, 20_000, "good", { chroots: tenChroots.slice(0, 8) });
    const { stdout, megabytes } = await run("--all", "--once", "--json", "--no-cache");
    const isWhole = JSON.parse(stdout).builds.length === 20_000;
    const work = "`--all --once --json`, 20,000 packages in 8 chroots";
    return [result(work, `${Math.round(megabytes)} MB`, "at most 350 MB", isWhole && megabytes <= 350)];
  });
}
