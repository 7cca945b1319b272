// Makes the README's picture: runs both demos in tmux, and saves what the panes show as one SVG.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { root } from "./build/root.js";
import { panesToSvg } from "./screenshot/svg.js";

const columns = 104;
const shots = [
  { flag: "--demo=matrix", rows: 8, moment: /1 failed[\s\S]*█[\s\S]*signed/ },
  { flag: "--demo", rows: 16, moment: /%build.* 6\d%/ },
];

const tmux = (...args) =>
  execFileSync("tmux", ["-u", "-f", "/dev/null", "-L", `screenshot-${process.pid}`, ...args], {
    cwd: root,
    encoding: "utf8",
  });

async function capture({ flag, rows, moment }, index) {
  const command = ["env", "-u", "NO_COLOR", "LC_ALL=C.UTF-8", process.execPath, "bin/copr-watch.js", flag];
  tmux("new-session", "-d", "-s", `shot${index}`, "-x", String(columns), "-y", String(rows), ...command);
  // The session ends with the demo, so a moment that never comes makes tmux fail.
  while (true) {
    const pane = tmux("capture-pane", "-p", "-e", "-t", `shot${index}`);
    if (moment.test(pane)) return pane.replace(/\n$/, "");
    await sleep(50);
  }
}

try {
  writeFileSync(`${root}/docs/screen.svg`, panesToSvg(await Promise.all(shots.map(capture)), columns));
} finally {
  tmux("kill-server");
}
