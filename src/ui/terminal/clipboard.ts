import { spawn } from "node:child_process";
import { isInTmux } from "../../report/escapes.ts";

/**
 * Hands text to tmux for the clipboard. By default tmux ignores a program's own request to set the clipboard, but
 * passes on what it is given itself. Resolves to a few words of advice if the text may not arrive, and else to `null`.
 */
export function copyThroughTmux(text: string, env: NodeJS.ProcessEnv): Promise<string | null> {
  const advice = "tmux needs: set -g set-clipboard on";
  // After ssh from a tmux pane, tmux runs on another machine and cannot be called.
  if (!env.TMUX) return Promise.resolve(isInTmux(env) ? advice : null);
  return new Promise((resolve) => {
    spawn("tmux", ["load-buffer", "-w", "-"], { env, stdio: ["pipe", "ignore", "ignore"] })
      .on("error", () => resolve(advice))
      .on("exit", (code) => resolve(code === 0 ? null : advice))
      .stdin.on("error", () => {})
      .end(text);
  });
}
