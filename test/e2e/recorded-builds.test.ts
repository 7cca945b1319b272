// A recorded backend.log that is fed in slowly looks like a live build, whatever its dates.
import { readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { expect } from "vitest";
import { startCopr } from "../support/copr.ts";
import { corpusDirectory, hasCorpus, readCorpusLog } from "../support/corpus.js";
import { backend, makeTask } from "../support/logs.ts";
import { testWith } from "../support/programs.ts";
import { runInTerminal } from "../support/terminal.ts";

const real = hasCorpus
  ? readdirSync(join(corpusDirectory, "backend")).filter((name) => /^\d+-.*\.log$/.test(name))
  : [];
const logs = [
  ["a made-up log", backend.render(backend.succeeded(makeTask(), { building: 300 }), Date.UTC(2023, 6, 1))],
  ...real.map((name) => [name, readCorpusLog(`backend/${name}`).toString()]),
];

testWith("tmux").each(logs.flatMap(([name, text]) => ["file", "URL"].map((way) => [name, way, text])))(
  "%s is followed to its verdict as a growing %s",
  async (_, way, text) => {
    const { backendLog } = (await startCopr()).addResults();
    let written = 0;
    const writeThrough = (part: string) => {
      const end = text.indexOf("\n", text.indexOf(part, written)) + 1 || text.length;
      backendLog.append(text.slice(written, end));
      written = end;
    };
    writeThrough("Marking build");
    const terminal = await runInTerminal(["--interval", "0.1", way === "file" ? backendLog.path : backendLog.url], {
      rows: 40,
    });
    await terminal.shows("▶ starting");

    writeThrough("Starting remote build");
    const minutes = /rpmeta: predicted (\d+) min/.exec(text)?.[1];
    const elapsed = String.raw`^ *(?:\d+m)?\d+s`;
    await terminal.shows(
      "▶ building",
      new RegExp(minutes ? `${elapsed} of ${minutes}m.*rpmeta` : `${elapsed} elapsed`, "m"),
    );

    for (const [index, [line, path]] of [...text.matchAll(/signed rpm: (\S+)/g)].entries()) {
      writeThrough(line);
      await terminal.shows(
        "▶ signing",
        new RegExp(`[Ss]igned\\D*${index + 1}\\b`),
        basename(path).replace(/(?:-[^-]+){2}$/, ""),
      );
    }
    backendLog.append(text.slice(written));
    expect(await terminal.exitCode()).toBe(0);
  },
);
