#!/usr/bin/env node
import module from "node:module";

// Node 22.8 and later keep compiled code between runs, for whatever is imported after this call.
module.enableCompileCache?.();
await import("../dist/main.js");
