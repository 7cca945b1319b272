import { readFileSync } from "node:fs";
import { freePort } from "./ports.ts";
import { startDaemon } from "./programs.ts";
import { scratchDirectory, scratchFile } from "./scratch.ts";

export async function startTinyproxy() {
  const [home, port] = [scratchDirectory(), await freePort()];
  const log = scratchFile("tinyproxy.log", "", home);
  const configuration = `Port ${port}\nListen 127.0.0.1\nTimeout 60\nLogFile "${log}"\nLogLevel Connect\n`;
  await startDaemon(["tinyproxy", "-d", "-c", scratchFile("tinyproxy.conf", configuration, home)], port, home);
  return {
    url: `http://127.0.0.1:${port}`,
    /** The first line of each request that the proxy has received. */
    requests: () => readFileSync(log, "utf8").match(/(?<=Request \(file descriptor \d+\): ).*/g) ?? [],
  };
}
