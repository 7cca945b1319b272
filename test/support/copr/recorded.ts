import { readFileSync } from "node:fs";
import type { Copr } from "../copr.ts";
import { type Reply, reply } from "./reply.ts";

const fixture = (path: string) => readFileSync(new URL(`../../../fixtures/copr/${path}`, import.meta.url), "utf8");

const index = ["replies", "more-replies"].flatMap((folder) => {
  const replies: { file: string; request: string; status: number }[] = JSON.parse(
    fixture(`${folder}/index.json`),
  ).replies;
  return replies.map((entry) => ({ ...entry, folder }));
});

/** The routes that were recorded together for one build, as the files' names begin. */
const buildRoutes = ["build", "source-chroot", "build-chroot-list", "built-packages"];

/** The names of the recorded replies, such as `build.skipped`. */
export const recordedNames = index.map(({ file }) => file.replace(/\.json$/, ""));

export const recordedBackendLog = (name: string): string => fixture(`backend-logs/${name}.log`);

/** What Copr's real frontend was asked and what it answered, as if its hosts had been `siteUrl`. */
export function recordedReply(name: string, siteUrl: string): { path: string; reply: Reply } {
  const entry = index[recordedNames.indexOf(name)];
  if (!entry) throw new Error(`No reply is recorded as ${name}.`);
  const body = fixture(`${entry.folder}/${entry.file}`).replace(/http:\/\/127\.0\.0\.1:4750[01]/g, siteUrl);
  const isChunked = name.startsWith("monitor.") && entry.status === 200;
  return {
    path: entry.request.replace(/^GET /, ""),
    reply: { ...reply(entry.status, { "content-type": "application/json" }, body), isChunked },
  };
}

/**
 * Makes the local Copr answer a build's routes as the real one did at that moment, and returns the build's id.
 * A later moment of the same build takes the place of the earlier one.
 */
export function serveRecorded(copr: Copr, moment: string): string {
  const names = buildRoutes.map((route) => `${route}.${moment}`).filter((name) => recordedNames.includes(name));
  for (const name of names) serveRecordedReply(copr, name);
  return recordedReply(`build.${moment}`, copr.url).path.replace("/api_3/build/", "");
}

/** The same for one reply, such as `project.devel-mode`. */
function serveRecordedReply(copr: Copr, name: string): void {
  const { path, reply } = recordedReply(name, copr.url);
  copr.fixReply(path, reply);
}
