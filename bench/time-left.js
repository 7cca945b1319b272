// Usage: node bench/time-left.js [--tuning]. Plays timed logs to the estimator; see docs/internals/estimate.md.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { importSource } from "../scripts/build/import-source.js";
import { corpusDirectory, hasCorpus, readCorpusLog } from "../test/support/corpus.js";
import { median } from "./measure.js";

const { LogDecoder, stageOnly } = await importSource("src/parse/decoder.ts");
const { parseRecordStart } = await importSource("src/parse/backend/record.ts");
const { judgeChroot } = await importSource("src/model/chroot.ts");
const { observeDigest } = await importSource("src/model/observation.ts");
const { emptyBackendLog } = await importSource("src/model/backend-log.ts");
const { lookAhead } = await importSource("src/model/estimate/look-ahead.ts");

const ownDirectory = join(import.meta.dirname, "../fixtures/timed");
const isTuning = process.argv.includes("--tuning");
const looksPerBuild = 300;
/** A log that is silent for this long has hung, and is cut there. */
const hangSeconds = 1800;

/** Ten equally likely errors, as factors. The last build is off by 8 % at the median, and by 60 % once in ten. */
const lastBuildErrors = [1.01, 0.98, 1.04, 0.94, 1.08, 0.91, 1.14, 0.83, 1.3, 1 / 1.6].flatMap((by) => [by, 1 / by]);
const rpmetaErrors = [1.1, 1.25, 1.5, 1.9, 2.7].flatMap((by) => [by, 1 / by]);

/** A build as a list of `{at, digest, stageStarts}`, one for each second in which its log grew. */
function timeline(text, timeOf) {
  const decoder = new LogDecoder(stageOnly);
  const moments = [];
  let [at, pending, stageStarts] = [null, "", []];
  const flush = () => {
    decoder.push(Buffer.from(pending, "latin1"));
    pending = "";
    const digest = decoder.digests(false).at(-1);
    const stage = digest?.builder?.stage;
    if (stage && stage !== stageStarts.at(-1)?.stage) stageStarts = [...stageStarts, { stage, at }];
    if (digest) moments.push({ at, digest, stageStarts });
  };
  for (const line of text.split("\n")) {
    const time = timeOf(line) ?? at;
    if (at !== null && time > at) flush();
    if (at !== null && time - at > hangSeconds * 1000) return moments;
    at = Math.max(at ?? time, time);
    pending += `${line}\n`;
  }
  flush();
  return moments;
}

/** A builder log with a time on each line, inside the phases of a backend log. */
function builderRun(bytes, { wait, ending }, longestSetup = Infinity) {
  const text = bytes.toString("latin1");
  const setup = Number(/^\[ *(\d+)s\] Executing\(%/m.exec(text)?.[1] ?? 0);
  const cut = Math.max(0, setup - longestSetup);
  const timeOf = (line) => (Math.max(0, /^\[ *(\d+)s\]/.exec(line)?.[1] - cut) + wait) * 1000 || null;
  const moments = timeline(text, timeOf);
  const phases = [
    { name: "allocating", at: 0 },
    { name: "building", at: wait * 1000 },
  ];
  let end = moments.at(-1)?.at ?? 0;
  for (const { name, seconds } of ending) {
    phases.push({ name, at: end });
    end += seconds * 1000;
  }
  const observe = (now) => {
    const { digest, stageStarts = [] } = moments.findLast(({ at }) => at <= now) ?? {};
    const reached = phases.filter(({ at }) => at <= now);
    const verdict = now >= end ? { verdict: "succeeded", endedAt: end } : {};
    const backend = { ...emptyBackendLog, startedAt: 0, lastRecordAt: now, phases: reached, ...verdict };
    const seen = observeDigest({ backend, builder: digest?.builder ?? null }, "");
    const modifiedAt = Math.min(now, moments.at(-1).at);
    return { ...seen, builder: seen.builder && { ...seen.builder, verdict: null, stageStarts, modifiedAt } };
  };
  const hasCounter = moments.some(
    ({ digest: { builder } }) => builder?.stage === "%build" && builder.progress?.total >= 10,
  );
  return { start: 0, end, observe, hasCounter };
}

function backendRun(bytes) {
  const timeOf = (line) => parseRecordStart(line)?.at;
  const moments = timeline(bytes.toString("latin1"), timeOf);
  const last = moments.at(-1).digest;
  const observe = (now) => observeDigest(moments.findLast(({ at }) => at <= now).digest, "");
  const { phases } = judgeChroot(observeDigest(last, ""), 0);
  const building = phases.findIndex(({ name }) => name === "building");
  const wait = (phases[building].startedAt - last.backend.startedAt) / 1000;
  return {
    start: last.backend.startedAt,
    end: last.backend.endedAt,
    observe,
    wait,
    ending: phases.slice(building + 1),
  };
}

const secondsOf = ({ start, end }) => (end - start) / 1000;

/** Each look at one build: the truth, the estimate, and the prediction minus elapsed. */
function play({ run, known = {}, sibling, isOnce, from = run.start }) {
  const others = sibling ? [lookAhead(judgeChroot(sibling.observe(sibling.end), sibling.end), sibling.end, null)] : [];
  const stepMs = (run.end - from) / looksPerBuild;
  let forecast = null;
  return Array.from({ length: looksPerBuild - 1 }, (_, index) => {
    const now = from + (index + 1) * stepMs;
    const seen = run.observe(now);
    const builder = isOnce && seen.builder ? { ...seen.builder, stageStarts: [] } : seen.builder;
    const status = { ...judgeChroot({ ...seen, builder }, now), ...known };
    forecast = lookAhead(status, now, isOnce ? null : forecast, others);
    const predicted = status.previousSeconds ?? status.predictedSeconds;
    const plain = predicted === null ? null : Math.max(0, predicted - status.elapsedSeconds);
    return { total: secondsOf(run), step: stepMs / 1000, truth: (run.end - now) / 1000, plain, ...forecast.estimate };
  });
}

const percent = (share) => (Number.isFinite(share) ? `${(100 * share).toFixed(share < 0.1 ? 1 : 0)} %` : "–");
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

function report(title, cases) {
  const plays = cases.map(play);
  const looks = plays.flat();
  const shown = looks.filter(({ secondsLeft }) => secondsLeft !== undefined);
  const late = shown.filter(({ truth, total }) => truth < total / 4);
  const errors = (some, key) =>
    percent(
      mean(some.filter((look) => look[key] !== null).map((look) => Math.abs(look[key] - look.truth) / look.total)),
    );
  const jumps = plays.map(
    (each) =>
      each.filter(({ secondsLeft, step, total }, index) => {
        const expected = each[index - 1]?.secondsLeft - step;
        const change = Math.abs(secondsLeft - expected);
        return change > expected / 4 && change > Math.max(30, total / 20);
      }).length,
  );
  const cells = [
    title,
    new Set(cases.map(({ run }) => run)).size,
    percent(shown.length / looks.length),
    `${errors(shown, "plain")} → ${errors(shown, "secondsLeft")}`,
    `${errors(late, "plain")} → ${errors(late, "secondsLeft")}`,
    percent(mean(shown.map(({ low, high, truth }) => Number(low <= truth && truth <= high)))),
    `${median(shown.map(({ low, high }) => high / low)).toFixed(1)} ×`,
    mean(jumps).toFixed(2),
  ];
  console.log(`| ${cells.join(" | ")} |`);
}

const offBy = (runs, key, factors, more) =>
  runs.flatMap((run) => factors.map((factor) => ({ run, known: { [key]: secondsOf(run) * factor }, ...more })));

function reportRebuild(backends) {
  const logs = readdirSync(join(corpusDirectory, "rebuild"))
    .sort()
    .map((file) => readCorpusLog(`rebuild/${file}`))
    .filter((bytes) => bytes.includes("Executing(%install)"))
    // The constants were chosen on every other log. The rest is set aside, and only that is reported.
    .filter((_, index) => index % 2 === (isTuning ? 0 : 1));
  const runsWith = (longestSetup) =>
    logs.map((bytes, index) => builderRun(bytes, backends[index % backends.length], longestSetup));
  // These emulated builders took up to 50 minutes to set up a buildroot, where Copr's take one or two.
  const runs = runsWith(90);
  const counted = runs.filter(({ hasCounter }) => hasCounter);
  report("rebuild, last build", offBy(runs, "previousSeconds", lastBuildErrors));
  report("rebuild, rpmeta", offBy(runs, "predictedSeconds", rpmetaErrors));
  report("rebuild, rpmeta, `--once`", offBy(runs, "predictedSeconds", rpmetaErrors, { isOnce: true }));
  report("rebuild, rpmeta, setup uncut", offBy(runsWith(Infinity), "predictedSeconds", rpmetaErrors));
  report("rebuild with a counter, last build", offBy(counted, "previousSeconds", lastBuildErrors));
  report("rebuild with a counter, rpmeta", offBy(counted, "predictedSeconds", rpmetaErrors));
  report(
    "rebuild, no prediction",
    runs.map((run) => ({ run })),
  );
}

function reportBackends(backends) {
  const predicted = backends.filter((run) => run.observe(run.end).backend.log.predictedSeconds !== null);
  report(
    "backend, its real rpmeta",
    predicted.map((run) => ({ run })),
  );
  // A source build has no last build.
  const binaries = backends.filter(({ ending }) => ending.some(({ name }) => name === "signing"));
  report("backend, last build", offBy(binaries, "previousSeconds", lastBuildErrors));
  report(
    "backend, its real rpmeta, from collecting on",
    predicted.map((run) => ({ run, from: run.ending[0].startedAt })),
  );
  report(
    "backend, from collecting on",
    backends.map((run) => ({ run, known: { predictedSeconds: null }, from: run.ending[0].startedAt })),
  );
}

/** Each package was built twice, so one build is the other's real last build, or its finished sibling. */
function reportOwn() {
  const copr = { wait: 15, ending: [{ name: "signing", seconds: 10 }] };
  const runs = readdirSync(ownDirectory)
    .filter((file) => file.endsWith(".gz"))
    .sort()
    .map((file) => builderRun(gunzipSync(readFileSync(join(ownDirectory, file))), copr));
  const twinOf = (index) => runs[index ^ 1];
  report(
    "own, real last build",
    runs.map((run, index) => ({ run, known: { previousSeconds: secondsOf(twinOf(index)) } })),
  );
  report("own, rpmeta", offBy(runs, "predictedSeconds", rpmetaErrors));
  report(
    "own, rpmeta and a finished chroot",
    runs.flatMap((run, index) => offBy([run], "predictedSeconds", rpmetaErrors, { sibling: twinOf(index) })),
  );
}

console.log(
  "| logs, and what is known | builds | shown | error | in the last quarter | in range | high / low | jumps |",
);
console.log("|---|---|---|---|---|---|---|---|");
if (hasCorpus) {
  const files = readdirSync(join(corpusDirectory, "backend")).filter((file) => file.endsWith(".log"));
  const backends = files.sort().map((file) => backendRun(readCorpusLog(`backend/${file}`)));
  reportRebuild(backends);
  reportBackends(backends);
} else console.error("SKIPPING the rows of real Copr and OBS logs, which need the corpus.");
if (!isTuning) reportOwn();
