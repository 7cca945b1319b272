// Everything that a run needs beyond a status line. A status bar starts the command all day, and each start takes a
// tenth less time for not loading this file. docs/performance.md has the measurement.
export { diagnose } from "../diagnose/diagnose.ts";
export { markdownSummary } from "../report/markdown.ts";
export { Hooks } from "./hooks.ts";
export { reporterFor } from "./reporters.ts";
