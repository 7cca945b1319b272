import { appendFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { writeRunningBuild } from "./logs.js";
import { command, describeDelays, ninthDecile, onTerminal, percentOfCore, result, warmUpMs } from "./measure.js";

const idleSeconds = 60;

export async function idle(directory) {
  writeRunningBuild(directory, 200);
  const results = [];
  for (const size of [
    { columns: 80, rows: 24 },
    { columns: 200, rows: 50 },
  ]) {
    const terminal = await onTerminal([...command, directory], size);
    await terminal.drawn("%build");
    await sleep(warmUpMs);
    const bytesBefore = terminal.bytes;
    const percent = await percentOfCore(terminal, idleSeconds);
    const rate = (terminal.bytes - bytesBefore) / idleSeconds;
    await terminal.quit();
    const measured = `${percent.toFixed(2)} % of a core, ${Math.round(rate)} B/s`;
    results.push(
      result(
        `an idle screen, ${size.columns}x${size.rows}`,
        measured,
        "at most 0.7 %, 500 B/s",
        percent <= 0.7 && rate < 500,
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
  const work = "from an appended line to the screen";
  return [result(work, describeDelays(delays), "nine in ten within 250 ms", ninthDecile(delays) <= 250)];
}
