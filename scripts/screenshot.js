// Makes the README's picture: runs the demos in tmux, and saves what the panes show as one SVG.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { root } from "./build/root.js";
import { panesToSvg } from "./screenshot/svg.js";

const columns = 104;
/** A shot waits for each `moment` in turn, presses the key that goes with it, and is taken at the last. */
const shots = [
  { flag: "--demo", rows: 12, moments: [[/%build.* 6\d%/]] },
  { flag: "--demo=project", rows: 21, moments: [[/ packages/, "c"], [/15.*set but not used[\s\S]*gcc/]] },
];
const patienceMs = 60_000;

const tmux = (...args) =>
  execFileSync("tmux", ["-u", "-f", "/dev/null", "-L", `screenshot-${process.pid}`, ...args], {
    cwd: root,
    encoding: "utf8",
  });

async function capture({ flag, rows, moments }, index) {
  const command = ["env", "-u", "NO_COLOR", "LC_ALL=C.UTF-8", process.execPath, "bin/copr-watch.js", flag];
  const session = `shot${index}`;
  tmux("new-session", "-d", "-s", session, "-x", String(columns), "-y", String(rows), ...command);
  const deadline = Date.now() + patienceMs;
  let pane = "";
  for (const [moment, key] of moments) {
    do {
      if (Date.now() > deadline) throw new Error(`${flag} never showed ${moment}:\n${pane}`);
      await sleep(50);
      pane = tmux("capture-pane", "-p", "-e", "-t", session);
    } while (!moment.test(pane));
    if (key) tmux("send-keys", "-t", session, key);
  }
  return pane.replace(/\n$/, "");
}

try {
  writeFileSync(`${root}/docs/screen.svg`, panesToSvg(await Promise.all(shots.map(capture)), columns));
} finally {
  tmux("kill-server");
}
