// Runs the command with this script's arguments, then saves all the code that V8 has compiled for it.
const { writeFileSync } = require("node:fs");
const { script, cachePath } = require("../../bin/copr-watch.js");

process.on("exit", () => writeFileSync(cachePath, script.createCachedData()));
