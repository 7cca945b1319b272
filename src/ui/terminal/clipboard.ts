import { spawn } from "node:child_process";
import { isInTmux } from "../../report/escapes.ts";

/**
 * As it comes, tmux ignores a program's own request to set the clipboard, but passes on what it is given itself.
 * Resolves to what may keep the text from arriving, in a few words, or to `null`.
 */
export function copyThroughTmux(text: string, env: NodeJS.ProcessEnv): Promise<string | null> {
  const advice = "tmux needs: set -g set-clipboard on";
  // Over ssh from a pane, that tmux runs on another machine.
  if (!env.TMUX) return Promise.resolve(isInTmux(env) ? advice : null);
  return new Promise((resolve) => {
    spawn("tmux", ["load-buffer", "-w", "-"], { env, stdio: ["pipe", "ignore", "ignore"] })
      .on("error", () => resolve(advice))
      .on("exit", (code) => resolve(code === 0 ? null : advice))
      .stdin.on("error", () => {})
      .end(text);
  });
}
