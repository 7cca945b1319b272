import { readFileSync } from "node:fs";
import { join } from "node:path";
import { type Job, upgrades } from "./timetable.ts";

/** A record of `backend.log` starts with its time, and may go on for several lines. */
const recordStart = /^(?=\[\d{4}-)/m;
const stampLength = "2026-06-15 09:30:09,250".length;

/** The shares of a job's time at which its builder starts and stops printing, as in the recorded `backend.log`. */
const building = { from: 0.1, to: 0.85 };

/** Serves the recorded logs, rewritten for any job and cut off at any moment. */
export class Logs {
  readonly #directory: string;
  readonly #epochMs: number;

  /** `epochMs` is the Unix time from which the timetable counts. */
  constructor(directory: string, epochMs: number) {
    this.#directory = directory;
    this.#epochMs = epochMs;
  }

  backend(job: Job, atMs: number): string {
    const records = this.#read(`backend-${job.scenario === "succeeded" ? "succeeded" : "failed"}`, job).split(
      recordStart,
    );
    const times = records.map((record) => Date.parse(`${record.slice(1, 1 + stampLength).replace(",", ".")}Z`));
    const [first = 0, last = 0] = [times[0], times.at(-1)];
    const durationMs = job.endMs - job.startMs;
    return records
      .flatMap((record, index) => {
        const writtenMs = job.startMs + (((times[index] ?? 0) - first) / (last - first)) * durationMs;
        const stamp = new Date(this.#epochMs + writtenMs).toISOString().replace("T", " ").replace(".", ",");
        return writtenMs > atMs ? [] : `[${stamp.slice(0, stampLength)}${record.slice(1 + stampLength)}`;
      })
      .join("")
      .replace(/(?<=build, took )[\d.]+/, String(durationMs / 1000));
  }

  builder(job: Job, atMs: number): string {
    const lines = this.#read(`builder-${job.scenario}`, job).split(/(?<=\n)/);
    const share = ((atMs - job.startMs) / (job.endMs - job.startMs) - building.from) / (building.to - building.from);
    return lines.slice(0, Math.max(0, Math.floor(share * lines.length))).join("");
  }

  /** Reads a log and rewrites it for a job. All were recorded for build 9000003: `specimen` 0.0.0, fedora-99-x86_64. */
  #read(name: string, { buildId, package: packageName, version, chroot, isEarlier }: Job): string {
    const [, release = "", arch = ""] = /-(\w+)-(\w+)$/.exec(chroot) ?? [];
    const words: Readonly<Record<string, string>> = {
      "9000003": String(buildId),
      specimen: packageName,
      "0.0.0": version,
      "fedora-99-x86_64": chroot,
      fc99: chroot.startsWith("epel") ? `el${release}` : `fc${release.replace("rawhide", "45")}`,
      x86_64: arch,
    };
    const recorded = readFileSync(join(this.#directory, `${name}.log`), "utf8");
    const upgraded = upgrades
      .filter(({ where }) => !isEarlier && where.test(chroot))
      .reduce((text, { from, to }) => text.replaceAll(from, to), recorded);
    return upgraded.replace(/9000003|specimen|0\.0\.0|fedora-99-x86_64|fc99|x86_64/g, (word) => words[word] ?? word);
  }
}
