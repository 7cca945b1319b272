import { expect, test } from "vitest";
import { startCopr } from "../support/copr.ts";
import { expectRefusal, run, runJson, startJson } from "../support/fast.ts";
import { addFailed, packagesOf } from "../support/projects.ts";

const request = "https://github.com/acme/widget/pull/42";
const ofPackit = (project: string) => ({ owner: "packit", project, package: "widget" });
const idsOf = ({ snapshot }) => snapshot?.builds.map(({ id }) => String(id)).sort();

test.each([
  [`${request}/checks?check_run_id=1#top`, "acme-widget-42"],
  ["https://www.github.com/acme/WIDGET/pull/42.diff", "Acme-Widget-42"],
  ["https://gitlab.com/a/b/c++/-/merge_requests/7/diffs", "gitlab.com-a-b-c---7"],
  ["https://gitlab.example.org/a/b/merge_requests/7", "gitlab.example.org-a-b-7"],
])("%s leads to the project %s", async (url, project) => {
  const copr = await startCopr();
  const build = copr.addBuild(ofPackit(project)).endPruned();
  expect(idsOf(await runJson([url], { copr }))).toEqual([build.id]);
});

test("a request stands for the latest build in each of its projects, and for no other request's", async () => {
  const copr = await startCopr();
  addFailed(copr, "widget", undefined, ofPackit("acme-widget-42"));
  const latest = ["acme-widget-42", "acme-widget-42-centos"].map(
    (name) => copr.addBuild(ofPackit(name)).endPruned().id,
  );
  copr.addBuild({ ...ofPackit("acme-widget-42"), owner: "not-packit" });
  for (const name of ["acme-widget-42-7", "other-acme-widget-42"]) copr.addBuild(ofPackit(name));
  for (let number = 4200; number < 4300; number++) copr.addBuild(ofPackit(`acme-widget-${number}`));
  const watch = await runJson([request], { copr });
  expect([watch.code, idsOf(watch)]).toEqual([0, latest]);
});

test("a monorepo's push has a build for each package", async () => {
  const copr = await startCopr();
  for (const name of ["ant", "bee"]) copr.addBuild({ ...ofPackit("acme-widget-42"), package: name }).endPruned();
  addFailed(copr, "ant", undefined, { owner: "packit", project: "acme-widget-42" });
  copr.addBuild({ ...ofPackit("acme-widget-42"), package: "bee" }).endPruned();
  const watch = await runJson([request], { copr });
  expect([watch.code, packagesOf(watch)]).toEqual([4, ["ant", "bee"]]);
});

test("where there is no project, one line has the name that was looked for", async () => {
  expectRefusal(await run([request], { copr: await startCopr() }), "packit/acme-widget-42", "custom project", "--wait");
});

test("--wait waits for the project, and --stay follows each push", async () => {
  const copr = await startCopr();
  const watch = await startJson(["--wait", "--stay", request], { copr });
  await copr.polled("project/search");
  const first = copr.addBuild(ofPackit("acme-widget-42")).endPruned();
  await expect.poll(() => idsOf(watch)).toEqual([first.id]);
  const second = copr.addBuild(ofPackit("acme-widget-42")).start();
  await expect.poll(() => idsOf(watch)).toEqual([first.id, second.id]);
});

test.each([
  ["acme-widget-42", "acme-widget-main"],
  ["acme-gtk-4-42-fedora-43", "acme-gtk-4-master-fedora-43"],
])("a failure in %s is compared with %s, and is tried again by a comment", async (project, mainProject) => {
  const copr = await startCopr();
  const good = copr.addBuild(ofPackit(mainProject)).succeed();
  const bad = addFailed(copr, "widget", undefined, ofPackit(project));
  const { history } = (await runJson([bad.id], { copr })).chroot().failure;
  expect(history).toMatchObject({ change: "regression", lastGoodBuild: Number(good.id) });
  expect((await run([bad.id], { copr })).stdout).toContain("/packit build");
});
