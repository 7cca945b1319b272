import { describe, expect, test } from "vitest";
import { isApi, startCopr } from "../support/copr.ts";
import { expectRefusal, run, runJson, startJson } from "../support/fast.ts";
import { addFailed, addFinished, addQueued, packagesOf } from "../support/projects.ts";
import { scratchDirectory, scratchFile } from "../support/scratch.ts";

const chroots = ["fedora-43-aarch64", "fedora-43-x86_64"];
const inProject = (project: string, owner = "alice") => ({ owner, project });
const asAlice = () => ["--config", scratchFile("copr", "[copr-cli]\nusername = alice\n")];
const idsOf = ({ snapshot }) => snapshot?.builds.map(({ id }) => String(id));

/** Alice has this many projects, each with one finished build. The newest build is in the oldest project. */
async function withProjects(count: number) {
  const copr = await startCopr();
  const names = Array.from({ length: count }, (_, index) => `p${index}`);
  for (const name of names) copr.project("alice", name);
  for (const name of names.toReversed()) addFinished(copr, 1, name, inProject(name));
  addFinished(copr, 1, "foreign", inProject("p0", "bob"));
  return copr;
}

describe("an owner", () => {
  test("stands for the unfinished builds in all its projects and their directories", async () => {
    const copr = await withProjects(5);
    const builds = [
      copr.addBuild({ ...inProject("p1"), package: "ant" }).start(),
      copr.addBuild({ ...inProject("p3"), dirname: "p3:pr:7", package: "bee" }).start(),
    ];
    const watch = await startJson(["alice/"], { copr });
    await expect.poll(() => packagesOf(watch)).toEqual(["ant", "bee"]);
    builds[0].succeed();
    builds[1].chroots[0].fail();
    expect(await watch.exited).toBe(4);
  });

  test("else for the latest of them all, at one request for each project, and says so", async () => {
    const copr = await withProjects(5);
    const { code, stdout } = await run(["alice/"], { copr });
    expect([code, stdout]).toEqual([
      0,
      expect.stringMatching(/p0-0 [\s\S]*Chose the latest build in alice's 5 projects/),
    ]);
    expect(copr.requestsFor("build/list").filter(({ path }) => !path.includes("packagename"))).toHaveLength(5);
  });

  test.each(["@crew", "@crew/", "URL/groups/g/crew/coprs/", "URL/groups/g/crew/coprs/2", "URL/coprs/g/crew/"])(
    "can be the group %s",
    async (target) => {
      const copr = await startCopr();
      addFinished(copr, 1, "tool", inProject("tools", "@crew"));
      expect(packagesOf(await runJson([target.replace("URL", copr.url)], { copr }))).toEqual(["tool-0"]);
    },
  );

  test("has its newest 100 projects searched, and the summary says that there are more", async () => {
    const copr = await withProjects(103);
    const { stdout } = await run([`${copr.url}/coprs/alice/`]);
    expect(stdout).toMatch(/p3-0 [\s\S]*newest 100 projects \(there are more\)/);
  });

  test("has a long build found behind a hundred quick ones", async () => {
    const copr = await startCopr();
    copr.addBuild({ ...inProject("busy"), package: "llvm" }).start();
    addFinished(copr, 100, "quick", inProject("busy"));
    const watch = await runJson(["--once", "alice/"], { copr });
    expect([watch.code, packagesOf(watch)]).toEqual([8, ["llvm"]]);
  });

  test("has a mass rebuild watched as a project, not build by build", async () => {
    const copr = await startCopr();
    addQueued(copr, 300, "many", inProject("rebuild"));
    const watch = await runJson(["--once", "alice/"], { copr });
    expect([watch.code, watch.snapshot?.builds.length]).toEqual([8, 300]);
    expect(copr.requests.length).toBeLessThan(12);
  });

  test("takes -p and -r", async () => {
    const copr = await withProjects(3);
    const wanted = copr.addBuild({ ...inProject("p1"), package: "ant", chroots }).endPruned();
    copr.addBuild({ ...inProject("p2"), package: "ant" }).endPruned();
    copr.addBuild({ ...inProject("p2"), package: "bee", chroots }).start();
    const watch = await runJson(["-p", "a*", "-r", "*-aarch64", "alice/"], { copr });
    expect([watch.code, idsOf(watch)]).toEqual([0, [wanted.id]]);
    expectRefusal(await run(["-p", "cat", "alice/"], { copr }), "no build of cat in alice's 3 projects");
  });

  test("with --all stands for the whole table of each project", async () => {
    const copr = await withProjects(2);
    addFailed(copr, "ant", undefined, inProject("p1"));
    addFinished(copr, 1, "later", inProject("p1"));
    const watch = await runJson(["--all", "--once", "alice/"], { copr });
    expect([watch.code, packagesOf(watch)]).toEqual([4, ["ant", "later-0", "p0-0", "p1-0"]]);
  });

  test("with --stay brings each new build, keeps the last 20, and still counts a failure that has left", async () => {
    const copr = await withProjects(12);
    const watch = await startJson(["--stay", "alice/"], { copr });
    await expect.poll(() => packagesOf(watch)).toEqual(["p0-0"]);
    addFailed(copr, "bad", undefined, inProject("p7"));
    await expect.poll(() => watch.snapshot?.state).toBe("failed");
    for (let index = 0; index < 21; index++) addFinished(copr, 1, `good${index}`, inProject("brand-new"));
    await expect.poll(() => packagesOf(watch)).toEqual(Array(20).fill(expect.stringMatching(/^good/)));
    expect(watch.snapshot?.state).toBe("failed");
  });

  test("with --wait may have no project yet", async () => {
    const copr = await startCopr();
    const watch = await startJson(["--wait", "alice/"], { copr });
    await copr.polled("project/list");
    addFinished(copr, 1, "first", inProject("new"));
    expect([await watch.exited, packagesOf(watch)]).toEqual([0, ["first-0"]]);
  });

  test.each(["nobody/", "@nobody"])("%s, who is unknown, gets one line", async (target) => {
    expectRefusal(await run([target], { copr: await withProjects(1) }), "nobody has no projects");
  });

  test.each(["@", "@/", "URL/coprs//"])("is never sent empty, for %s", async (target) => {
    const copr = await withProjects(1);
    expectRefusal(await run([target.replace("URL", copr.url)], { copr }));
    expect(copr.requests.filter(isApi)).toEqual([]);
  });
});

describe("a status line of an owner", () => {
  const lineOf = async (copr, cacheDirectory) => {
    const before = copr.requests.length;
    const { stdout } = await run(["--format", "line", "alice/"], { copr, cacheDirectory });
    return { stdout, requests: copr.requests.length - before };
  };

  test.each([
    ["nothing running", [], /^p0-0 ✓/],
    ["one running chroot", [[chroots[1]]], /^hello ▶ %build/],
    ["two running builds", [chroots, chroots], /^hello 4▶/],
  ])("costs at most 5 requests after its first run, with %s", async (_, running, line) => {
    const [copr, cache] = [await withProjects(30), scratchDirectory()];
    for (const [index, each] of running.entries()) copr.addBuild({ ...inProject(`p${index}`), chroots: each }).start();
    await lineOf(copr, cache);
    for (let round = 0; round < 3; round++) {
      const { stdout, requests } = await lineOf(copr, cache);
      expect(stdout).toMatch(line);
      expect(requests).toBeLessThanOrEqual(5);
    }
  });

  test.each(["p9", "brand-new"])("comes upon a new build in %s within a few runs", async (project) => {
    const [copr, cache] = [await withProjects(12), scratchDirectory()];
    await lineOf(copr, cache);
    copr.addBuild({ ...inProject(project), chroots }).start();
    const lines = [];
    while (lines.length < 8 && !lines.includes("hello 2▶\n")) lines.push((await lineOf(copr, cache)).stdout);
    expect(lines).toContain("hello 2▶\n");
  });
});

describe("a spec", () => {
  const spec = () => scratchFile("x.spec", "\ufeff%global base ant\r\nName: python-%{base}\r\nVersion: %(exit 1)\r\n");

  test("stands for its package's latest build, however far back in a project that is", async () => {
    const copr = await withProjects(2);
    const wanted = copr.addBuild({ ...inProject("p1"), package: "python-ant" }).endPruned();
    for (const build of addFinished(copr, 40, "old", inProject("p1"))) build.submittedOn -= 9 * 24 * 3600;
    copr.addBuild({ ...inProject("p0"), package: "other" }).start();
    const watch = await runJson([...asAlice(), spec()], { copr });
    expect([watch.code, idsOf(watch)]).toEqual([0, [wanted.id]]);
  });

  test("finds a build that came after the last look, however many have come after it", async () => {
    const [copr, cacheDirectory] = [await startCopr(), scratchDirectory()];
    const ant = () => copr.addBuild({ ...inProject("p0"), package: "python-ant" }).endPruned();
    ant();
    await runJson([...asAlice(), spec()], { copr, cacheDirectory });
    const wanted = ant();
    for (const build of addFinished(copr, 40, "old", inProject("p0"))) build.submittedOn -= 9 * 24 * 3600;
    expect(idsOf(await runJson([...asAlice(), spec()], { copr, cacheDirectory }))).toEqual([wanted.id]);
  });

  test.each([
    ["python-ant", 0],
    ["other", 4],
  ])("follows a build that has no name yet, which turns out to be of %s", async (name, code) => {
    const copr = await startCopr();
    addFailed(copr, "python-ant", undefined, inProject("p0"));
    const submitted = copr.addBuild({ ...inProject("p0"), package: name });
    const watch = await startJson([...asAlice(), spec()], { copr });
    await expect.poll(() => idsOf(watch)).toEqual([submitted.id]);
    submitted.succeed();
    expect([await watch.exited, packagesOf(watch)]).toEqual([code, ["python-ant"]]);
  });

  test.each(["Version: 1\n", "Name: %{goname}\n", "Name: %(touch x)\n"])(
    "without a name gets one line: %j",
    async (text) => {
      expectRefusal(await run([...asAlice(), scratchFile("x.spec", text)]), "no Name", "copr-watch alice/ -p");
    },
  );

  test("without a username gets one line", async () => {
    expectRefusal(await run(["--config", scratchFile("copr", ""), spec()]), "no username", "-p python-ant");
  });
});

describe("a project's name", () => {
  test("without an owner is the user's", async () => {
    const copr = await withProjects(3);
    expect(packagesOf(await runJson([...asAlice(), "p2"], { copr }))).toEqual(["p2-0"]);
    expectRefusal(await run(["--config", scratchFile("copr", ""), "p2"], { copr }), "owner/p2");
  });

  test.each([
    ["alice/ngihtly", "Did you mean alice/nightly?"],
    ["alice/NIGHTLY", "Did you mean alice/nightly?"],
    ["alice/unlike-any", "Check the spelling"],
  ])("that is mistyped as %s gets: %s", async (target, advice) => {
    const copr = await withProjects(3);
    copr.project("alice", "nightly");
    expectRefusal(await run([target], { copr }), advice);
  });
});
