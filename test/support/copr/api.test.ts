import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { type Copr, startCopr } from "../copr.ts";
import { manyChroots } from "../logs/task.ts";
import { moments, submit } from "./moments.ts";
import { recordedNames, recordedReply, serveRecorded } from "./recorded.ts";

const [x86, arm, s390] = ["fedora-43-x86_64", "fedora-43-aarch64", "fedora-43-s390x"] as const;
const byJson = (a: unknown, b: unknown) => JSON.stringify(a).localeCompare(JSON.stringify(b));

/** Leaves out what no two runs share: times, the order of chroots, a project's id, and which files a package makes. */
function comparable(status: number, body: string): unknown {
  const json = JSON.parse(body, (key, value) => {
    if (key.endsWith("_on")) return value && typeof value;
    if (key === "url") return value?.replace(/(\.fc\d+)?\.src\.rpm$/, "") ?? null;
    if (value?.full_name) return { ...value, id: typeof value.id };
    if (!Array.isArray(value)) return value;
    if (key === "chroots") return value.toSorted(byJson);
    if (key === "items" && value[0]?.name) return value.toSorted((a, b) => byJson(a.name, b.name));
    return key === "packages" && value[0]?.arch ? value.filter(({ arch }) => arch === "src") : value;
  });
  return { status, json };
}

async function expectAsRecorded(copr: Copr, name: string): Promise<void> {
  const { path, reply } = recordedReply(name, copr.url);
  const response = await fetch(copr.url + path);
  expect(comparable(response.status, await response.text()), name).toEqual(comparable(reply.status, `${reply.body}`));
}

const recordedMoments = Object.keys(moments).filter((moment) => recordedNames.includes(`source-chroot.${moment}`));

test.each(recordedMoments)("the local Copr tells of a build as the real one did: %s", async (moment) => {
  const copr = await startCopr();
  moments[moment as keyof typeof moments](copr);
  for (const route of ["build", "source-chroot", "build-chroot-list"])
    await expectAsRecorded(copr, `${route}.${moment}`);
});

function knownPackage(copr: Copr) {
  for (const moment of [
    "canceled-during-chroot",
    "canceled-but-chroot-failed",
    "skipped",
    "succeeded-some-skipped",
  ] as const) {
    moments[moment](copr);
  }
  return submit(copr, 9010430, { package: "known", isPackageKnown: true, chroots: [x86, arm, s390] });
}

function crewTools(copr: Copr) {
  moments["succeeded-group"](copr);
  moments["succeeded-pr-dir"](copr);
  moments["import-partly-failed"](copr).chroot(x86).succeed();
  moments.rescheduled(copr).succeed();
}

function forks(copr: Copr) {
  moments.forked(copr);
  const origin = moments["succeeded-group"](copr);
  submit(copr, 9000014, { project: "forked", chroots: origin.chroots.map(({ results }) => results.task.chroot) }).fork(
    origin,
  );
}

function otherProjects(copr: Copr) {
  submit(copr, 9000023, { project: "devel" });
  copr.project("alice", "devel").hasManualRepository = true;
  submit(copr, 9000027, { project: "notes.txt" });
}

test.each<[string, (copr: Copr) => unknown]>([
  ["build.not-a-number build.id-too-large", () => {}],
  ["build-chroot.running build-chroot.not-in-build build-chroot.srpm-builds", moments["running-one-failed"]],
  ["built-packages.running monitor.running monitor.bad-field", moments["running-one-failed"]],
  ["build-chroot.succeeded build-chroot-built-packages.succeeded", moments["failed-one-chroot"]],
  ["built-packages.failed-one-chroot project.ok project.unknown", moments["failed-one-chroot"]],
  ["built-packages.succeeded build-list.packagename build-list.packagename-unknown", moments["succeeded-some-skipped"]],
  ["build-list.offset-past-end build-list.status-unknown-word build-list.missing-project", moments.skipped],
  ["build-list.bad-order build-list.bad-order-type", moments.skipped],
  ["build-list.no-group build-list.no-project build-list.no-user", moments.skipped],
  ["build-list.group-mixed-dirs project.group monitor.group monitor.pr-dir monitor.no-dir", crewTools],
  ["built-packages.forked monitor.forked", forks],
  ["monitor.source-pending", knownPackage],
  ["monitor.source-failed", (copr) => knownPackage(copr).failSource()],
  ["project.devel-mode monitor.empty", otherProjects],
])("the local Copr answers as the real one did: %s", async (names, stage) => {
  const copr = await startCopr();
  stage(copr);
  for (const name of names.split(" ")) await expectAsRecorded(copr, name);
});

test.each(["limit-asc", "limit-desc", "limit-offset", "status-failed", "status-pending"])(
  "the local Copr picks the builds that the real one did: %s",
  async (name) => {
    const copr = await startCopr();
    const itemsOf = (body: string): { id: number; state: "failed" }[] => JSON.parse(body).items;
    for (const { id, state } of itemsOf(`${recordedReply("build-list.all", "").reply.body}`).toReversed()) {
      submit(copr, id).endPruned(state);
    }
    const { path, reply } = recordedReply(`build-list.${name}`, copr.url);
    const idsIn = (body: string) => itemsOf(body).map(({ id }) => id);
    expect(idsIn(await (await fetch(copr.url + path)).text())).toEqual(idsIn(`${reply.body}`));
  },
);

test.each([
  "project-list.empty-owner",
  "project-list.offset-past-end",
  "project-list.packit-page",
  "project-search.gitlab",
  "project-search.group",
  "project-search.missing-query",
  "project-search.none",
  "project-search.other-case",
  "project-search.packit-pr",
])("the local Copr picks the projects that the real one did: %s", async (name) => {
  const copr = await startCopr();
  const ofPackit = ["widget-42", "widget-42-centos", "widget-421", "widget-main"].map((end) => `packit/acme-${end}`);
  const later = ["packit/Acme-Gadget-7", "packit/gitlab.com-acme-sub-widget-7", "@crew/base"];
  for (const each of ["alice/demo", "@crew/tools", "@crew/control", ...ofPackit, ...later])
    copr.project(...each.split("/"));
  const { path, reply } = recordedReply(name, copr.url);
  const response = await fetch(copr.url + path);
  // A search orders by the second of creation, which the recorded projects share.
  const namesIn = ({ items = [] }) => items.map(({ full_name }) => full_name).sort();
  expect([response.status, namesIn(await response.json())]).toEqual([
    reply.status,
    namesIn(JSON.parse(`${reply.body}`)),
  ]);
});

test("a project of 50,000 chroots touches no disk, and its monitor is chunked with a package on each line", async () => {
  const copr = await startCopr();
  const chroots = manyChroots(10);
  for (let index = 0; index < 5000; index++) copr.addBuild({ package: `package-${index}`, chroots }).endPruned();
  const response = await fetch(`${copr.url}/api_3/monitor?ownername=@demo&projectname=tools`);
  const body = await response.text();

  expect(response.headers.get("transfer-encoding")).toBe("chunked");
  expect(body.split("\n")).toHaveLength(5001);
  expect(body.match(/"state":"succeeded"/g)).toHaveLength(50_000);
  expect(readdirSync(copr.root)).toEqual([]);
});

test("a recorded moment is served with the local Copr's address, until the next takes its place", async () => {
  const copr = await startCopr();
  const get = async (path: string) => (await fetch(`${copr.url}/api_3/${path}`)).json();
  const id = serveRecorded(copr, "importing");
  expect(await get(`build/${id}/`)).toMatchObject({ state: "importing", repo_url: `${copr.url}/results/alice/demo` });
  serveRecorded(copr, "chroots-pending");
  expect(await get(`build/source-chroot/${id}`)).toMatchObject({ state: "succeeded" });
});
