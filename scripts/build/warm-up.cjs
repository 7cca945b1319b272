// Runs the command with this script's arguments, then saves all the code that V8 has compiled for it.
const { writeFileSync } = require("node:fs");

// V8 rejects a cache that was made under other flags than those that a process starts with.
require("node:v8").setFlagsFromString = () => {};

const { script, cachePath } = require("../../bin/copr-watch.js");

process.on("exit", () => writeFileSync(cachePath, script.createCachedData()));
