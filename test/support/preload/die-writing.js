// Kills the command in the middle of its second write to the cache of logs.
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";

const { writeFileSync } = fs;
let writes = 0;
fs.writeFileSync = (path, bytes, ...rest) => {
  if (!String(path).includes("/logs/") || ++writes < 2) return writeFileSync(path, bytes, ...rest);
  writeFileSync(path, bytes.subarray(0, bytes.length / 2));
  process.kill(process.pid, "SIGKILL");
};
syncBuiltinESMExports();
