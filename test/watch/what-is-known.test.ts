// What is said of a build is true, and no link or command is offered that cannot work.
import { describe, expect, test } from "vitest";
import { answer } from "../support/copr/faults.ts";
import { html } from "../support/copr/reply.ts";
import { startCopr } from "../support/copr.ts";
import { expectRefusal, run, runJson } from "../support/fast.ts";
import { backend, builder, makeTask } from "../support/logs.ts";
import { addFailed, project } from "../support/projects.ts";
import { Results } from "../support/results.ts";
import { scratchFile } from "../support/scratch.ts";

describe("a skipped chroot", () => {
  const chroots = ["fedora-43-s390x", "epel-9-aarch64"];

  test("gives the spec's tag, and a build of nothing else says that it built nothing", async () => {
    const build = (await startCopr()).addBuild({ chroots }).skip().import();
    const tags = { "fedora-43": { excludearch: ["s390x"] }, "epel-9": { exclusivearch: ["x86_64"] } };
    scratchFile("results.json", JSON.stringify({ architecture_specific_tags: tags }), build.source.results.path);
    for (const format of ["plain", "markdown"]) {
      const { stdout, code } = await run(["--format", format, build.pageUrl]);
      expect(stdout).toMatch(/ExclusiveArch: `?x86_64.*ExcludeArch: s390x.*nothing was built/s);
      expect(code).toBe(0);
    }
  });

  test("names both tags where the source stage's results are gone", async () => {
    const { pageUrl } = (await startCopr()).addBuild({ chroots }).skip().import();
    expect((await runJson([pageUrl])).chroot()).toMatchObject({
      skipReason: expect.stringMatching(/ExclusiveArch or Exclude/),
    });
  });
});

test("a pruned log gives the build's age and Copr's 14 days", async () => {
  const copr = await startCopr();
  const build = copr.addBuild().endPruned("failed");
  build.submittedOn -= 40.5 * 24 * 3600;
  for (const args of [[build.id], ["--all", project]]) {
    expect((await runJson(args, { copr })).chroot()?.warnings[0]).toMatch(/40 days old.*14 days/);
  }
});

test("the ssh command shows as soon as it is logged", async () => {
  const { path } = new Results().start().record([backend.info("ssh root@192.0.2.10")]);
  expect((await run(["--once", path])).stdout).toContain("ssh root@192.0.2.10 reaches the builder");
});

describe("the ways to build again", () => {
  test("are offered for a failed source build from git", async () => {
    const { pageUrl } = (await startCopr()).addBuild().failSource();
    expect((await run([pageUrl])).stdout).toMatch(/Locally.*Rebuild +http/s);
  });

  test("are left out for an upload that was never imported", async () => {
    const copr = await startCopr();
    const srpmUrl = `${copr.url}/tmp/tmpx/hello-2-1.src.rpm`;
    const failed = copr.addBuild({ srpmUrl }).failSource();
    const { builderLog, task } = failed.source.results;
    builderLog.remove();
    builderLog.write(builder.failed(task).replace("'source_type': 8", "'source_type': 2"));
    for (const { pageUrl } of [failed, copr.addBuild({ srpmUrl }).failImport()]) {
      const { stdout, code } = await run([pageUrl]);
      expect([code, stdout.match(/Locally|repeat_build/)]).toEqual([4, null]);
    }
  });

  test("are a comment in Packit's projects", async () => {
    const { stdout } = await run([addFailed(await startCopr(), "hello", undefined, { owner: "packit" }).pageUrl]);
    expect(stdout).toMatch(/Rebuild +comment \/packit build/);
    expect(stdout).not.toContain("repeat_build");
  });
});

test("an instance that dnf would not find by its host's name is said to need a hub", async () => {
  expect((await run([(await startCopr()).addBuild().succeed().pageUrl])).stdout).toContain("define a hub");
});

test("a refusal names the bot check", async () => {
  const copr = await startCopr();
  copr.intercept = () => answer(html(403, "Forbidden"));
  expectRefusal(await run(["1"], { copr }), "403", "bot check");
});

test("the first build of a pull request is compared with the main directory", async () => {
  const copr = await startCopr();
  const good = copr.addBuild().succeed();
  const { id } = addFailed(copr, "hello", undefined, { dirname: "tools:pr:7" });
  expect((await runJson([id], { copr })).chroot()?.failure?.history).toMatchObject({ lastGoodBuild: good.task.id });
});

describe("a page of Copr's", () => {
  test.each([
    ["coprs/fulltext/?fulltext=hello", "a search"],
    ["coprs/", "all projects"],
    ["status/batches/detail/1/", "a status page"],
    ["coprs/alice/demo/build/latest/", "without its id"],
    ["api_3/project/list", "the API"],
  ])("at %s is refused by name, and not fetched", async (path, name) => {
    const copr = await startCopr();
    expectRefusal(await run([`${copr.url}/${path}`]), name);
    expect(copr.requests).toEqual([]);
  });

  test.each(["coprs/g/demo/tools/repeat_build_ssh/ID/", "coprs/build/ID/status_image.png", "api_3/build/ID"])(
    "at %s is the build that it names",
    async (path) => {
      const copr = await startCopr();
      const { id, task } = copr.addBuild().endPruned();
      copr.addBuild().endPruned();
      expect((await runJson([`${copr.url}/${path.replace("ID", id)}`])).build?.id).toBe(task.id);
    },
  );
});

test("no format shows mock's own call of dnf as the command that failed", async () => {
  const task = makeTask();
  const failure = builder.lines(
    "No match for argument: frob",
    "ERROR: Exception(hello-2.4.1-1.src.rpm) Config(fedora-43-x86_64) 0 minutes 4 seconds",
    "ERROR: Command failed: ",
    " # /usr/bin/systemd-nspawn -q /usr/bin/dnf5 builddep --installroot /var/lib/mock/root hello.src.rpm",
    "Copr build error: Build failed",
  );
  const input = builder.untilBuild(task).replace(/(Start: build setup for \S+\n).*/s, `$1${failure}`);
  expect((await runJson([], { input })).chroot()?.failure).toMatchObject({
    command: expect.stringContaining("nspawn"),
  });
  for (const format of ["plain", "markdown"]) {
    expect((await run(["--format", format], { input })).stdout).not.toMatch(/^ *Command |command that failed/m);
  }
});
