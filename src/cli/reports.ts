// All that a run can tell besides a status line. A status bar starts the command every few seconds, and does a
// twentieth less work for not loading this.
export { diagnose } from "../diagnose/diagnose.ts";
export { markdownSummary } from "../report/markdown.ts";
export { Hooks } from "./hooks.ts";
export { reporterFor } from "./reporters.ts";
