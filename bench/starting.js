import { writeRunningBuild } from "./logs.js";
import { command, onTerminal, race, result, run } from "./measure.js";

export async function start(directory) {
  writeRunningBuild(directory, 30_000);
  const line = () => {
    const { stdout, ms } = run([...command, "--format", "line", directory]);
    if (!stdout.startsWith("atlas ▶")) throw new Error(`Unexpected status line: ${stdout}`);
    return ms;
  };
  const firstFrame = async () => {
    const terminal = await onTerminal([...command, directory]);
    const drawnAt = await terminal.drawn("quit");
    await terminal.quit();
    return drawnAt - terminal.startedAt;
  };
  const [bare, lineMs, frameMs] = await race(21, [() => run([process.execPath, "-e", "0"]).ms, line, firstFrame]);
  const row = (work, ms, most) => {
    const measured = `${(ms / bare).toFixed(1)} × \`node -e 0\` (${Math.round(ms)} ms, ${Math.round(bare)} ms)`;
    return result(work, measured, `at most ${most} ×`, ms <= most * bare);
  };
  return [
    row("first frame of the screen", frameMs, 13),
    row("`--format line` on a local build with a 20 MB log", lineMs, 3),
  ];
}
