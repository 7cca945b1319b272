import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { importSource } from "../scripts/build/import-source.js";
import { buildingBackendLog, compileStep, header } from "./logs.js";
import { command, onTerminal, result } from "./measure.js";

const frames = Number(process.env.SOAK_FRAMES ?? 100_000);
const sampleCount = 10;
/** A sample may catch this many sockets and timers of requests that are under way. A leak would add thousands. */
const handlesOfRequests = 20;
const giveUpAfterMs = 3600_000;

/** A builder log that gains a compile step whenever it is asked for. Only its end is kept. */
function growingLog() {
  let [dropped, kept, step] = [0, Buffer.from(header), 0];
  return (from) => {
    kept = Buffer.concat([kept, Buffer.from(compileStep(step++))]);
    const excess = Math.max(0, from - dropped - 65_536);
    [dropped, kept] = [dropped + excess, kept.subarray(excess)];
    return kept.subarray(from - dropped);
  };
}

export async function soak(directory) {
  const backend = Buffer.from(buildingBackendLog());
  const builder = growingLog();
  let polls = 0;
  const server = createServer(({ url, headers }, response) => {
    polls++;
    const from = Number(/\d+/.exec(headers.range ?? "0")[0]);
    const body = url.endsWith("/backend.log") ? backend.subarray(from) : builder(from);
    const size = from + body.length;
    response.writeHead(206, { "content-range": `bytes ${from}-${size - 1}/${size}` }).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  const url = `http://127.0.0.1:${server.address().port}/results/@demo/bench/fedora-43-x86_64/09000400-atlas/`;
  const samples = await sample(directory, [url], frames).finally(() => server.close().closeAllConnections());
  return judge("soak", samples, `${polls.toLocaleString("en")} polls`, 130);
}

/** A project whose packages are built again and again. Half of the builds fail, each for a cause of its own. */
export async function projectSoak(directory) {
  const { CoprServer } = await importSource("test/support/copr/server.ts");
  const copr = new CoprServer(`${directory}/copr`, {});
  await copr.open();
  let [count, running] = [0, []];
  const turn = () => {
    for (const build of running) count % 2 ? build.succeed() : build.chroot().fail(`a.c:1:1: error: no ${build.id}`);
    running = [copr.addBuild({ package: `package-${count++ % 31}` }).start()];
    // The server's own work must not grow either.
    copr.project().builds.splice(0, copr.project().builds.length - 200);
    copr.requests.length = 0;
  };
  turn();
  const timer = setInterval(turn, 100);
  const samples = await sample(directory, ["--stay", "--copr-url", copr.url, "@demo/tools"], frames / 5).finally(() => {
    clearInterval(timer);
    copr.close();
  });
  return judge("soak of a project", samples, `${count.toLocaleString("en")} builds`, 200);
}

async function sample(directory, args, frameCount) {
  const path = `${directory}/samples`;
  writeFileSync(path, "");
  const [node, script] = command;
  const probe = ["--expose-gc", "--import", new URL("soak-probe.js", import.meta.url).href];
  const perSample = String(frameCount / sampleCount);
  const variables = { SOAK_SAMPLES: path, SOAK_FRAMES_PER_SAMPLE: perSample, XDG_CACHE_HOME: directory };
  const terminal = await onTerminal([node, ...probe, script, "--interval", "0.001", ...args], { variables });

  const read = () =>
    readFileSync(path, "utf8")
      .split("\n")
      .filter(Boolean)
      .map((line) => JSON.parse(line));
  const deadline = Date.now() + giveUpAfterMs;
  let hasExited = false;
  terminal.exited.then(() => {
    hasExited = true;
  });
  while (read().length < sampleCount && !hasExited && Date.now() < deadline) await sleep(1000);
  if (!hasExited) await terminal.quit();
  const samples = read();
  if (samples.length < sampleCount) throw new Error(`The soak stopped after ${samples.at(-1)?.frames ?? 0} frames.`);
  return samples;
}

/** Compares the end with the middle. In the first half, code is being compiled and bounded caches are filling. */
function judge(name, samples, extent, maxMegabytes) {
  const [first, last] = [samples[sampleCount / 2 - 1], samples.at(-1)];
  const megabytes = (bytes) => (bytes / 1e6).toFixed(1);
  const work = `${name}: ${last.frames.toLocaleString("en")} frames, ${extent}`;
  return [
    result(
      work,
      `heap ${megabytes(first.heapBytes)} to ${megabytes(last.heapBytes)} MB`,
      "grows by under 2 MB",
      last.heapBytes - first.heapBytes < 2e6,
    ),
    result(
      "its peak memory",
      `${megabytes(last.peakBytes)} MB`,
      `under ${maxMegabytes} MB`,
      last.peakBytes < maxMegabytes * 1e6,
    ),
    result(
      "its handles and listeners",
      `${first.handles} to ${last.handles}, ${first.listeners} to ${last.listeners}`,
      "no growth",
      last.handles <= first.handles + handlesOfRequests && last.listeners <= first.listeners,
    ),
  ];
}
