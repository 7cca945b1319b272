import { describe, expect, test } from "vitest";
import type { History } from "../../src/model/history.ts";
import type { Chroot, Snapshot } from "../../src/model/snapshot.ts";
import { failsWith, observe, snapshotOf } from "../support/chroots.ts";
import { backend, builder, makeTask, manyChroots } from "../support/logs.ts";
import { projectOf, row } from "./projects.ts";
import { expectFullScreen, failing, show } from "./show.tsx";

const task = makeTask({ predictedMinutes: 57 });
const compiling = builder.untilBuild(task) + builder.ninja(1, 4, 10);
const building = (chroot = task.chroot) =>
  observe(backend.untilBuilding({ ...task, chroot }, { building: 700 }), compiling.replaceAll(task.chroot, chroot));
const failed = (chroot = task.chroot, log = failing) => observe(backend.failed({ ...task, chroot }), log);

const history: History = {
  change: "regression",
  lastGoodBuild: 8999870,
  lastGoodUrl: "https://copr.example.org/coprs/build/8999870",
  previousBuild: 8999870,
  changedPackages: [
    { name: "gcc", before: "15.2.1-2.fc45", after: "16.0.1-1.fc45" },
    { name: "quill-devel", before: "1.0-1.fc45", after: null },
    ...Array.from({ length: 60 }, (_, index) => ({ name: `lib${index}`, before: "1-1", after: "1-2" })),
  ],
};

function changed(snapshot: Snapshot, change: (chroot: Chroot) => Partial<Chroot>): Snapshot {
  const builds = snapshot.builds.map((build) => ({
    ...build,
    chroots: build.chroots.map((chroot) => ({ ...chroot, ...change(chroot) })),
  }));
  return { ...snapshot, builds };
}
const regression = changed(snapshotOf([failed()], 60), () => ({ history }));

describe("a chroot", () => {
  test.each([80, 200])("shows the phases that take time above rpm's stages, at %i columns", (columns) => {
    const snapshot = changed(snapshotOf([building()], 750), () => ({ stageSeconds: new Map([["%prep", 3]]) }));
    expect(show(snapshot, columns).frame()).toMatch(
      /\n ✓ allocating 0s {2}▶ building 12m30s {2}· signing {2}· publishing\n ✓ builddep {2}✓ %prep 3s {2}▶ %build {2}· %install/,
    );
  });

  test("that failed leads with its finding, its fix and what changed, also at 40x6", () => {
    expect(show(regression, 40, 6).frame()).toMatch(
      /‘size’ undeclared\n Next: Nothing declares size.*\n Changed: gcc 15\.2\.1 → 16\.0\.1 \+61\n/,
    );
    expect(show(regression).frame()).toMatch(
      /8999870 was good\.\n +gcc +15\.2\.1-2\.fc45 → 16.*\n.*gone\n.*62 packages changed: d/,
    );
  });

  test("lists its findings, and counts those that do not fit", () => {
    const errors = Array.from({ length: 30 }, (_, index) => `part${index}.c:1:2: error: ‘name${index}’ undeclared`);
    const snapshot = snapshotOf([failed(task.chroot, failsWith(errors.join("\n")))], 60);
    expect(show(snapshot).frame()).toMatch(/part0\.c.*\n ✗ .*part1\.c[\s\S]*… 2\d more/);
  });

  test("names what is missing once, and not again as findings", () => {
    const missing = Array.from({ length: 30 }, (_, index) => `part${index}-devel`).join("\nNo match for argument: ");
    const log =
      builder.header(task) +
      builder.buildroot(task) +
      builder.builddepStart(task) +
      builder.missingDependency(task, missing);
    const frame = show(snapshotOf([failed(task.chroot, log)], 60)).frame();
    expect(frame).toMatch(/Missing +part0-devel, [\s\S]*part29-devel\n/);
    expect(frame).not.toMatch(/✗ .*part1-devel/);
  });

  test("that succeeded leads with its linked packages and the install commands, and has no bar", () => {
    const { frame, styledFrame } = show(snapshotOf([observe(backend.succeeded(task, { building: 600 }))], 700));
    expect(frame()).toMatch(
      /succeeded in 10m · rpmeta predicted 57m\s+Signed 3\s+hello [\s\S]*dnf install hello hello-libs/,
    );
    expect(frame()).not.toMatch(/[█░]/);
    expect(styledFrame()).toMatch(
      /\x1b\]8;;https:\S+\/hello-libs-2\.4\.1-1\.fc43\.x86_64\.rpm\x1b\\hello-libs\x1b\]8;;\x1b\\/,
    );
  });

  test("links to nothing but the web", () => {
    const snapshot = snapshotOf([observe(backend.succeeded(task), undefined, { resultsUrl: "file:///etc/" })], 700);
    expect(show(snapshot).styledFrame()).not.toContain("\x1b]8");
  });
});

describe("a list", () => {
  const matrix = snapshotOf([building("epel-9-x86_64"), failed("epel-9-s390x")], 750);

  test("has the selected row's findings or its tail below it", async () => {
    const { frame, press } = show(matrix);
    await expect.poll(frame).toMatch(/▶ epel-9-x86_64.*\n ─ ✗ epel-9-s390x ─+\n Compile error[\s\S]*Next/);
    press("j");
    await expect.poll(frame).toMatch(/─ ▶ epel-9-x86_64 ─[\s\S]*57m predicted[\s\S]*│ the latest line/);
  });

  test("has them beside it in a wide screen", async () => {
    const { frame } = show(matrix, 200, 50);
    await expect.poll(frame).toMatch(/^│›✗ epel-9-s390x .*││ Compile error.*│$/m);
    expectFullScreen(frame(), 200, 50);
  });

  test("keeps its columns while it scrolls, a row at a time", async () => {
    const names = [...manyChroots(30), "opensuse-tumbleweed-aarch64"];
    const { frame, press } = show(
      snapshotOf(
        names.map((name) => building(name)),
        750,
      ),
    );
    const stepColumns = () => [...frame().matchAll(/^.▶ .*?%build/gm)].map(([start]) => start.length);
    await expect.poll(frame).toContain("… 18 more");
    const before = stepColumns();
    press(...Array(13).fill("j"), "k");
    await expect.poll(frame).toMatch(/─\n ▶ fedora-2-x86_64 [\s\S]*›▶ fedora-13-x86_64/);
    press("G");
    await expect.poll(frame).toContain("›▶ opensuse-tumbleweed-aarch64 ");
    expect(stepColumns()).toEqual(before);
  });

  test("puts no row that is still being read above a failure", async () => {
    const chroots = manyChroots(40).map((name, index) => (index < 20 ? building(name) : failed(name)));
    const { frame } = show(
      changed(snapshotOf(chroots, 750), ({ failure }) => ({ readingShare: failure ? null : 0.5 })),
    );
    await expect.poll(frame).toContain("7 failed, 20 running");
  });

  test("does not move a row of the grid when its history has been looked up", async () => {
    await expect
      .poll(show(projectOf([row("ant", "A"), row("mesa", "A", { history })])).frame)
      .toMatch(/›✗ ant.*\n ✗ mesa/);
  });
});

describe("what changed", () => {
  test("is listed whole, can be filtered, and d leads back", async () => {
    const { frame, type } = show(regression);
    type("d");
    await expect.poll(frame).toMatch(/build\/8999870[\s\S]*62 packages changed[\s\S]*›gcc .*\n quill-devel .*→ gone/);
    type("/lib59\r");
    await expect.poll(frame).toMatch(/›lib59 [\s\S]*1 of 62/);
    type("d");
    await expect.poll(frame).toContain("Compile error");
  });

  test("is asked of the store for that chroot alone, and shows up when it is known", async () => {
    const { frame, press, update, store } = show(projectOf([row("ant", "sAs"), row("mesa", "s")]));
    press("d");
    expect(store.onScreen).toHaveBeenLastCalledWith(["ant fedora-rawhide-aarch64"]);
    update(projectOf([row("ant", "sAs", { history })]));
    await expect.poll(frame).toContain("›gcc");
  });

  test("is that of the selected chroot, even where that of another is open further down", async () => {
    const { frame, press } = show(projectOf([row("ant", "AAs"), row("mesa", "Bs")]));
    press("d", "c", "j", "d");
    await expect.poll(frame).toMatch(/^ mesa[\s\S]*quill\.h/);
  });

  test("is not made up for a log alone", async () => {
    const { frame, press } = show(snapshotOf([failed()], 60));
    press("d");
    await expect.poll(frame).toMatch(/no history[\s\S]*--against/);
  });
});

test("every page fills every size exactly", async () => {
  const rows = [row("ant", "AAs", { history }), row("構築", "r"), row("zlib", "s")];
  for (const [columns, height] of [
    [40, 6],
    [41, 12],
    [60, 16],
    [119, 23],
    [120, 23],
    [140, 16],
    [200, 7],
    [200, 50],
  ] as const) {
    const { frame, press } = show(projectOf(rows), columns, height);
    for (const key of [
      "x",
      "x",
      "c",
      "d",
      "esc",
      "enter",
      "enter",
      "a",
      "j",
      "enter",
      "enter",
      "a",
      "G",
      "enter",
      "enter",
      "?",
      "G",
    ]) {
      press(key);
      await new Promise(setImmediate);
      expectFullScreen(frame(), columns, height);
    }
  }
});
