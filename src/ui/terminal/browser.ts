import { spawn } from "node:child_process";
import { webUrlOf } from "../../text/styled.ts";

/**
 * Opens a web address, and resolves to `false` where there is no browser. On success the promise may stay pending for
 * as long as the browser runs.
 */
export function openInBrowser(address: string, env: NodeJS.ProcessEnv): Promise<boolean> {
  const url = webUrlOf(address);
  const isMac = process.platform === "darwin";
  // Without a display xdg-open starts a text browser, which would need this terminal.
  const hasDisplay = isMac ? !env.SSH_CONNECTION : Boolean(env.DISPLAY || env.WAYLAND_DISPLAY);
  if (url === null || !hasDisplay) return Promise.resolve(false);
  return new Promise((resolve) => {
    spawn(isMac ? "open" : "xdg-open", [url], { env, stdio: "ignore", detached: true })
      .on("error", () => resolve(false))
      .on("exit", (code) => resolve(code === 0))
      .unref();
  });
}
