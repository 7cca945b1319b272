import { appendFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { writeRunningBuild } from "./logs.js";
import { command, laterPercentOfCore, median, onTerminal, percentOfCore, result } from "./measure.js";

const idleSeconds = 30;

export async function idle(directory) {
  writeRunningBuild(directory, 200);
  const results = [];
  for (const size of [
    { columns: 80, rows: 24 },
    { columns: 200, rows: 50 },
  ]) {
    const terminal = await onTerminal([...command, directory], size);
    await terminal.drawn("%build");
    await sleep(3000);
    const bytesBefore = terminal.bytes;
    const percent = await percentOfCore(terminal, idleSeconds);
    const rate = (terminal.bytes - bytesBefore) / idleSeconds;
    const later = await laterPercentOfCore(terminal);
    await terminal.quit();
    const measured = `${percent.toFixed(1)} % of a core, ${Math.round(rate)} B/s; ${later}`;
    results.push(
      result(
        `an idle screen, ${size.columns}x${size.rows}`,
        measured,
        "under 1.5 %, 500 B/s",
        percent < 1.5 && rate < 500,
      ),
    );
  }
  return results;
}

export async function latency(directory) {
  writeRunningBuild(directory, 200);
  const terminal = await onTerminal([...command, directory]);
  await terminal.drawn("%build");
  const delays = [];
  for (let round = 0; round < 40; round++) {
    await sleep(20 + ((round * 37) % 300));
    // Only the cells that change are drawn, so each line differs from the one before in all of them.
    const text = String.fromCharCode(65 + (round % 26)).repeat(30);
    const drawn = terminal.drawn(text);
    const writtenAt = performance.now();
    appendFileSync(`${directory}/builder-live.log`, `${text}\n`);
    delays.push((await drawn) - writtenAt);
  }
  await terminal.quit();
  const worst = Math.max(...delays);
  const measured = `median ${Math.round(median(delays))} ms, worst ${Math.round(worst)} ms`;
  return [result("from an appended line to the screen", measured, "within 250 ms", worst <= 250)];
}
