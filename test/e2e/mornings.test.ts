import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { startCopr } from "../support/copr.ts";
import { corpusDirectory, hasCorpus, readCorpusLog } from "../support/corpus.js";
import { run } from "../support/fast.ts";
import { project } from "../support/projects.ts";
import { addWithLog } from "../support/rebuilds.ts";
import { scratchDirectory, scratchFile } from "../support/scratch.ts";

test.skipIf(!hasCorpus)(
  "the routine of three commands tells the news of three mornings of a real rebuild",
  async () => {
    const [copr, cacheDirectory] = [await startCopr(), scratchDirectory()];
    const logs = new Map(
      readdirSync(join(corpusDirectory, "rebuild")).map((file) => [file.replace(/\.log.*/, ""), `rebuild/${file}`]),
    );
    const fail = (name, like = name) => addWithLog(copr, name, () => readCorpusLog(logs.get(like)));
    let saved: string | undefined;
    async function morning() {
      const ask = async (...flags) =>
        (await run(["--all", "--once", ...flags, project], { copr, cacheDirectory })).stdout;
      const news = await ask("--format", "tui", ...(saved ? ["--against", saved] : []));
      const commands = (await ask("--format", "resubmit")).match(/(?<=^# )\S+(?=: .*\ncopr-cli )/gm) ?? [];
      saved = scratchFile("yesterday.json", await ask("--json"));
      return { news, commands };
    }

    // The Java packages find a Python module that javapackages-tools built for the Python before.
    const { id } = copr.addBuild({ package: "javapackages-tools" }).endPruned();
    const built = { any: { packages: [{ name: "python3-javapackages", arch: "noarch" }] } };
    const reply = { status: 200, headers: {}, body: Buffer.from(JSON.stringify(built)) };
    copr.fixReply(`/api_3/build/built-packages/${id}`, reply);
    for (const name of logs.keys()) fail(name);
    fail("javapackages-tools", "cmake");
    const first = await morning();
    expect(first.news).toMatch(/javapackages-tools holds up \d\d packages: /);
    expect(first.commands).not.toContain("ant-contrib");

    copr.fixReply(
      `/api_3/build/built-packages/${copr.addBuild({ package: "javapackages-tools" }).endPruned().id}`,
      reply,
    );
    const second = await morning();
    expect(second.news.replace(/\s+/g, " ")).toMatch(`: ${logs.size} failing as before, 1 fixed.`);
    expect(second.commands).toContain("ant-contrib");

    for (const name of second.commands.filter((each) => each !== "ant-contrib"))
      copr.addBuild({ package: name }).endPruned();
    fail("ant-contrib", "cmake");
    fail("cmake");
    const third = await morning();
    const fixed = second.commands.length - 1;
    expect(third.news.replace(/\s+/g, " ")).toMatch(
      `1 with a changed cause, ${logs.size - fixed - 1} failing as before, ${fixed} fixed.`,
    );
    expect(third.commands).toEqual([]);
  },
  180_000,
);
