import { utimesSync } from "node:fs";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { failsWith } from "../support/chroots.ts";
import { expectRefusal, run, runJson, startJson } from "../support/command.ts";
import { startCopr } from "../support/copr.ts";
import { secretToken } from "../support/environment.ts";
import { listen } from "../support/ports.ts";
import { testWith } from "../support/programs.ts";
import { scratchDirectory, scratchFile } from "../support/scratch.ts";
import { openTerminal, runInTerminal } from "../support/terminal.ts";

const inTerminal = testWith("tmux");

inTerminal("alone, it watches the user's builds, and in a checkout that package's", async () => {
  const copr = await startCopr();
  copr.addBuild({ owner: "alice", project: "old", package: "ant" }).succeed();
  const running = copr.addBuild({ owner: "alice", project: "new", package: "bee" }).start();
  const terminal = await openTerminal({ copr, user: "alice" });
  scratchFile("alice/notes", "", terminal.home);
  await terminal.run(["--interval", "0.1"]);
  await terminal.shows(/^ bee /, "%build", "Chose the unfinished builds in alice's 2 projects.");
  running.chroots[0].fail();
  expect(await terminal.exitCode()).toBe(4);

  scratchFile("ant.spec", "Name: ant\n", terminal.home);
  await terminal.run([]);
  expect(await terminal.exitCode()).toBe(0);
  await terminal.shows("Chose the latest build of ant");
  expect(JSON.stringify(copr.requests)).not.toContain(secretToken);

  scratchFile("bee.spec", "Name: bee\n", terminal.home);
  await terminal.run([]);
  expect(await terminal.exitCode()).toBe(2);
  await terminal.shows("2 specs: ant.spec, bee.spec");
});

inTerminal.each([undefined, "LOGIN_TO_REVEAL"])("alone, with the username %s, it prints a guide", async (user) => {
  const terminal = await runInTerminal([], { user });
  expect(await terminal.exitCode()).toBe(2);
  await terminal.shows("~/.config/copr", "username = YOUR_NAME");
});

/** Packit's API, as a proxy on loopback that answers by itself. */
async function withPackit(replies: Record<string, object>) {
  const asked: string[] = [];
  const server = createServer(({ url = "" }, response) => {
    asked.push(url);
    response.writeHead(replies[url] ? 200 : 404).end(JSON.stringify(replies[url] ?? { error: "No info" }));
  });
  const env = { HTTP_PROXY: `http://127.0.0.1:${await listen(server, 0)}`, NO_PROXY: "127.0.0.1" };
  onTestFinished(() => void server.close());
  return { asked, env };
}

test.each([
  ["jobs/copr/7", "copr-builds/7", "build_id", "web_url"],
  ["results/srpm-builds/8", "srpm-builds/8", "copr_build_id", "copr_web_url"],
])("the dashboard's page %s costs one request to Packit", async (page, route, idField, urlField) => {
  const build = (await startCopr()).addBuild().succeed();
  const apiUrl = `http://prod.packit.dev/api/${route}`;
  const { asked, env } = await withPackit({ [apiUrl]: { [idField]: build.id, [urlField]: `${build.pageUrl}/` } });
  const watch = await runJson([`http://dashboard.packit.dev/${page}`], { env });
  expect([watch.code, watch.build?.id, asked]).toEqual([0, Number(build.id), [apiUrl]]);
});

test.each([
  [7, "has not submitted"],
  [9, "knows no such job"],
])("job %i gets one line: Packit %s", async (job, message) => {
  const { env } = await withPackit({ "http://prod.packit.dev/api/copr-builds/7": { build_id: null, web_url: null } });
  expectRefusal(await run([`http://dashboard.packit.dev/jobs/copr/${job}`], { env }), message);
});

test("results_NAME leads to the build that ran last, not to the highest version", async () => {
  const cwd = scratchDirectory();
  utimesSync(scratchFile("results_ant/2.0/1.fc43/build.log", failsWith("a.c:1:2: error: old"), cwd), 1e9, 1e9);
  scratchFile("results_ant/1.9/3.fc43/build.log", failsWith("a.c:1:2: error: new"), cwd);
  const { code, stdout } = await run(["results_ant"], { cwd });
  expect([code, stdout]).toEqual([4, expect.stringMatching(/error: new[\s\S]*Chose results_ant\/1\.9\/3\.fc43/)]);
});

test.each([
  ["results_ant", "results_ant/1.0/1.fc43/build.log"],
  ["later/", "later/build.log"],
  ["later", "later"],
])("--wait %s waits for the path %s, even where the name could be Copr's", async (target, path) => {
  const [copr, cwd] = [await startCopr(), scratchDirectory()];
  const watch = await startJson(["--wait", target], { copr, cwd, user: "alice" });
  await watch.prints('"pending"');
  scratchFile(path, failsWith("a.c:1:2: error: new"), cwd);
  expect(await watch.exited).toBe(4);
});
