import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { signingBackendLog, writeRunningBuild } from "./logs.js";
import { command, onTerminal, race, result, run } from "./measure.js";

export async function start(directory) {
  writeRunningBuild(directory, 30_000);
  const packed = gzipSync(readFileSync(`${directory}/builder-live.log`));
  mkdirSync(`${directory}/done`);
  writeFileSync(`${directory}/done/backend.log.gz`, gzipSync(signingBackendLog(3)));
  writeFileSync(`${directory}/done/builder-live.log.gz`, packed);
  writeFileSync(`${directory}/alone.log.gz`, packed);

  const line = (target, expected) => () => {
    const { stdout, ms } = run([...command, "--format", "line", target]);
    if (!stdout.startsWith(expected)) throw new Error(`Unexpected status line: ${stdout}`);
    return ms;
  };
  const firstFrame = async () => {
    const terminal = await onTerminal([...command, directory]);
    const drawnAt = await terminal.drawn("quit");
    await terminal.quit();
    return drawnAt - terminal.startedAt;
  };
  const [bare, frameMs, runningMs, doneMs, aloneMs] = await race(21, [
    () => run([process.execPath, "-e", "0"]).ms,
    firstFrame,
    line(directory, "atlas ▶"),
    line(`${directory}/done`, "atlas ✓"),
    line(`${directory}/alone.log.gz`, "atlas ▶"),
  ]);
  const row = (work, ms, most) => {
    const measured = `${(ms / bare).toFixed(1)} × \`node -e 0\` (${Math.round(ms)} ms, ${Math.round(bare)} ms)`;
    return result(work, measured, `at most ${most} ×`, ms <= most * bare);
  };
  return [
    row("first frame of the screen", frameMs, 7),
    row("`--format line` on a local build with a 20 MB log", runningMs, 3.5),
    row("the same, finished and gzipped", doneMs, 3.5),
    row("the same, its gzipped builder log alone", aloneMs, 3.5),
  ];
}
