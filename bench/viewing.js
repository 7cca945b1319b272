import { appendFileSync, mkdirSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { compileStep, header } from "./logs.js";
import {
  command,
  describeDelays,
  ninthDecile,
  onTerminal,
  peakMegabytes,
  percentOfCore,
  result,
  warmUpMs,
} from "./measure.js";

const wide = { columns: 200, rows: 50 };
const sampleSeconds = 15;
const steps = (count) => Array.from({ length: count }, (_, step) => compileStep(step)).join("");

/** Many local logs at once, and the log viewer. */
export async function viewing(directory) {
  return [
    await manyLogs(directory),
    ...(await veryManyLogs(directory)),
    await idleViewer(directory),
    await scroll(directory),
  ];
}

async function manyLogs(directory) {
  const { terminal, growing } = await watchLogs(directory, 50);
  let step = 200;
  const writer = setInterval(() => appendFileSync(growing, compileStep(step++)), 100);
  await sleep(warmUpMs);
  const percent = await percentOfCore(terminal, sampleSeconds);
  clearInterval(writer);
  await terminal.quit();
  const work = "50 local logs in one directory, one growing ten times a second";
  return result(work, `${percent.toFixed(1)} % of a core`, "under 8 %", percent < 8);
}

async function veryManyLogs(directory) {
  const { terminal, growing } = await watchLogs(directory, 500);
  const delays = [];
  for (let round = 0; round < 30; round++) {
    await sleep(20 + ((round * 137) % 600));
    // Only the cells that change are drawn, and these two names differ in all of them.
    const stage = round % 2 === 0 ? "install" : "check";
    const drawn = terminal.drawn(stage);
    const writtenAt = performance.now();
    const script = `Executing(%${stage}): /bin/sh -e /var/tmp/rpm-tmp.c4OdI2\n`;
    writeFileSync(growing, header + steps(20) + script);
    delays.push((await drawn) - writtenAt);
  }
  const peakMb = peakMegabytes(terminal.pid);
  await terminal.quit();
  return [
    result("500 local logs", `${Math.round(peakMb)} MB`, "under 150 MB", peakMb < 150),
    result("a change in one of them", describeDelays(delays), "nine in ten within 250 ms", ninthDecile(delays) <= 250),
  ];
}

async function watchLogs(directory, count) {
  mkdirSync(`${directory}/${count}`);
  const paths = Array.from({ length: count }, (_, index) => `${directory}/${count}/${index}.log`);
  // Builds are listed with the latest first.
  for (const [index, path] of paths.entries())
    writeFileSync(path, header.replace("9000400", 9000400 - index) + steps(20));
  const terminal = await onTerminal([...command, ...paths]);
  await terminal.drawn("%build");
  await sleep(5000);
  return { terminal, growing: paths[0] };
}

async function idleViewer(directory) {
  const lines = [compileStep(1), `${"\t".repeat(60_000)}end\n`, `e${"\u0301".repeat(30_000)}\n`];
  const terminals = [];
  for (const [index, line] of lines.entries())
    terminals.push(await view(`${directory}/idle-${index}.log`, line.repeat(100)));
  await sleep(3000);
  const [ordinary, ...odd] = await Promise.all(terminals.map((terminal) => percentOfCore(terminal, sampleSeconds)));
  await Promise.all(terminals.map(({ quit }) => quit()));
  const measured = `${odd.map((percent) => percent.toFixed(1)).join(" and ")} % of a core; ${ordinary.toFixed(1)} % on an ordinary log`;
  const work = "an idle viewer on 60 kB lines of tabs, and of combining marks";
  return result(work, measured, "at most half a point more", Math.max(...odd) <= ordinary + 0.5);
}

async function scroll(directory) {
  const lines = 40;
  const path = `${directory}/scroll.log`;
  const terminal = await view(path, steps(200));
  await sleep(1000);
  const before = terminal.bytes;
  for (let line = 0; line < lines; line++) {
    // Each of these steps is one line, wider than the screen.
    appendFileSync(path, compileStep(4 * line + 1));
    await sleep(250);
  }
  const bytes = Math.round((terminal.bytes - before) / lines);
  await terminal.quit();
  const isMet = bytes > wide.columns / 2 && bytes < 2 * wide.columns;
  return result("the viewer scrolls by one line, 200x50", `${bytes} B`, `under ${2 * wide.columns} B`, isMet);
}

async function view(path, text) {
  writeFileSync(path, `${header}${text}the last line\n`);
  const terminal = await onTerminal([...command, "--log", path], wide);
  await terminal.drawn("following");
  return terminal;
}
