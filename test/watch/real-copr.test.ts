import { describe, expect, test } from "vitest";
import { recordedBackendLog, serveRecorded } from "../support/copr/recorded.ts";
import { startCopr } from "../support/copr.ts";
import { run, runJson, start, startJson } from "../support/fast.ts";
import { backend, builder, makeTask } from "../support/logs.ts";
import { Results } from "../support/results.ts";
import { scratchFile } from "../support/scratch.ts";

const task = makeTask();
const [intel, arm] = ["fedora-43-x86_64", "fedora-43-aarch64"] as const;

test.each([
  ["canceled-in-queue", "canceled", 4],
  ["canceled-during-source", "canceled", 4],
  ["canceled-but-chroot-failed", "canceled", 4],
  ["source-failed-no-chroots", "failed", 4],
  ["import-partly-failed", "running", 4],
  ["importing-all-skipped", "running", 8],
  ["skipped", "skipped", 0],
  ["succeeded-some-skipped", "succeeded", 0],
  ["forked", "forked", 0],
])("Copr's own replies at %s make a build %s", async (moment, state, code) => {
  const copr = await startCopr();
  const watch = await runJson(["--once", serveRecorded(copr, moment)], { copr });
  expect(watch).toMatchObject({ code, snapshot: { state }, build: { state } });
  if (state === "canceled") expect(watch.build?.chroots.filter(({ failure }) => failure)).toEqual([]);
});

describe("the route that raises an exception in Copr", () => {
  test("is not asked while the source stage is queued, and once when it runs", async () => {
    const copr = await startCopr();
    const build = copr.addBuild();
    const watch = await startJson([build.pageUrl]);
    await copr.polled("/build-chroot/list");
    build.source.claim();
    await copr.polled("/build-chroot/list");
    expect(copr.requestsFor("source-chroot")).toEqual([]);

    build.source.start();
    await watch.reaches({ name: "srpm-builds", phase: "building" });
    build.succeed();
    expect(await watch.exited).toBe(0);
    expect(copr.requestsFor("source-chroot")).toHaveLength(1);
  });

  test("is never asked of a resubmitted upload", async () => {
    const copr = await startCopr();
    const origin = copr.addBuild().succeed();
    const build = copr.addBuild().resubmit(origin);
    const watch = await startJson([build.pageUrl]);
    await watch.reaches({ name: intel, phase: "queued" });
    build.chroot().fail();
    expect(await watch.exited).toBe(4);
    expect(copr.requestsFor("source-chroot")).toEqual([]);
  });

  test("is not asked again after it has raised one", async () => {
    const copr = await startCopr();
    const build = copr.addBuild().start();
    build.source.hasResultUrl = false;
    const watch = await startJson([build.pageUrl]);
    await copr.polled("/build-chroot/list");
    build.chroot().fail();
    expect(await watch.exited).toBe(4);
    expect(copr.requestsFor("source-chroot")).toHaveLength(1);
  });
});

test("a pending chroot is said to be queued, since it may wait for other things than a builder", async () => {
  const { stdout } = await run(["--once", (await startCopr()).addBuild().import().pageUrl]);
  expect(stdout).toContain("queue");
  expect(stdout).not.toContain("builder");
});

test("a builder that is kept for ssh shows the cause at once, with the command and its expiry", async () => {
  const results = new Results(makeTask({ id: 9000025 }));
  const recorded = recordedBackendLog("ssh-kept-then-canceled");
  const today = new Date().toISOString().slice(0, 10);
  results.backendLog.write(
    recorded
      .slice(0, recorded.indexOf("Unable to query"))
      .replace(/[^\n]*$/, "")
      .replaceAll("2026-12-25", today),
  );
  results.builderLog.write(builder.failed(results.task));
  const [json, plain] = await Promise.all([runJson(["--once", results.path]), start([results.path])]);
  expect(json.chroot()).toMatchObject({
    state: "running",
    failure: { kind: "compile" },
    ssh: { command: "ssh root@192.0.2.1", expiresAt: `${today}T16:20:00.000Z` },
  });
  expect(json.code).toBe(8);
  await plain.prints(/salutation.*\n.*ssh root@192\.0\.2\.1 .*16:20 UTC/);
});

describe("install commands", () => {
  const commandsOf = ({ stdout }: { stdout: string }) => stdout.match(/^ {2}(?:#|sudo|copr-cli).*/gm)?.join("\n");

  test("say to regenerate a manual repository first", async () => {
    const watch = await run([scratchFile("saved.log", recordedBackendLog("manual-repository"))]);
    expect(commandsOf(watch)).toMatch(/regenerate-repos alice\/devel\n.*copr enable .*\n.*install hello hello-doc$/);
  });

  test("name the chroots that they work for, where only some succeeded", async () => {
    const build = (await startCopr()).addBuild({ chroots: [intel, arm] }).start();
    build.chroot(arm).fail();
    expect(commandsOf(await run([build.succeed().pageUrl]))).toMatch(
      /^ {2}# Only for fedora-43-x86_64:\n.*\n.*install hello hello-libs$/,
    );
  });

  test("are left out where the packages were signed but never published", async () => {
    const results = new Results().start().record(backend.publishingFailureEnding(task));
    expect(commandsOf(await run([results.path]))).toBeUndefined();
  });

  test.each([false, true])("come from the API where the logs are pruned (manual repository: %s)", async (isManual) => {
    const copr = await startCopr();
    copr.project().hasManualRepository = isManual;
    const commands = commandsOf(await run([copr.addBuild().endPruned().pageUrl]));
    expect(commands).toMatch(/install hello hello-libs$/);
    expect(commands?.includes("regenerate-repos @demo/tools")).toBe(isManual);
  });
});

test.each(["démo", "notes.txt"])("%s is a project's name, typed or in a page's URL", async (project) => {
  const copr = await startCopr();
  copr.addBuild({ owner: "packager", project }).endPruned();
  for (const target of [`packager/${project}`, `${copr.url}/coprs/packager/${project}/`]) {
    expect(await runJson([target], { copr })).toMatchObject({ code: 0, build: { project } });
  }
});
