#!/usr/bin/env node
// Starts the bundle from V8's code cache where the build left one for this Node, which saves a third of a short run.
const { existsSync, readFileSync } = require("node:fs");
const { join } = require("node:path");
const { pathToFileURL } = require("node:url");
const { Script } = require("node:vm");

const dist = join(__dirname, "..", "dist");
const filename = join(dist, "main.cjs");
const cachePath = join(dist, `main.${process.arch}-${process.versions.v8}.cache`);
const script = new Script(`(function (require, __dirname, __load) {${readFileSync(filename, "utf8")}\n})`, {
  filename,
  cachedData: existsSync(cachePath) ? readFileSync(cachePath) : undefined,
});
const load = async (name) => (name.startsWith("node:") ? require(name) : import(pathToFileURL(join(dist, name)).href));
script.runInThisContext()(require, dist, load);

module.exports = { script, cachePath };
