// Writers of realistic Copr logs. Each function gives one part of a log, so that a test can serve
// a whole log at once or let it grow part by part.
export * as backend from "./logs/backend.ts";
export * as builder from "./logs/builder.ts";
export { isSource, makeTask, manyChroots, resultsPath, rpmFiles, sourceTask, type Task } from "./logs/task.ts";
