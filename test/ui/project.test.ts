import { describe, expect, test } from "vitest";
import type { Change } from "../../src/model/history.ts";
import type { PackageRow } from "../../src/model/snapshot.ts";
import { manyChroots } from "../support/logs.ts";
import { buildsOf, projectOf, row, tenChroots } from "./projects.ts";
import { expectFullScreen, show } from "./show.tsx";

const [ant, gstreamer, jsoup, mesa, sphinx] = [
  row("ant", "s"),
  row("gstreamer1-plugins-bad-free", "BBBBs"),
  row("jsoup", "sssAs"),
  row("mesa", "sssrssss "),
  row("python-sphinxcontrib-applehelp", "BBs"),
];
const twelve = [ant, gstreamer, jsoup, mesa, sphinx, ..."tuvwxyz".split("").map((name) => row(`lib${name}`, "s"))];
const many = (count: number) => Array.from({ length: count }, (_, index) => row(`package-${index}`, "s"));
const namesIn = (frame: string) => [...frame.matchAll(/^[ ›][✓✗▶] (\S+) {2,}[✓✗▶]/gm)].map(([, name]) => name);

describe("the grid", () => {
  test("twelve packages on ten chroots fit 80x24 with their names whole, failures first and then what runs", async () => {
    const { frame } = show(projectOf(twelve));
    await expect.poll(() => namesIn(frame())).toHaveLength(12);
    expect(namesIn(frame()).slice(0, 5)).toEqual([gstreamer, jsoup, sphinx, mesa, ant].map(({ name }) => name));
    expect(frame()).toMatch(/@team\/rebuild · 3 of 12 packages failed +7✗ 1▶ 110✓ chroots/);
    expect(frame()).toMatch(/rawhide +f43 +epel-10\n.*x a p s +x a p s +x a\n/);
    expect(frame()).toMatch(/jsoup +✓ ✓ ✓ ✗ +✓ ✓ ✓ ✓ +✓ ✓ +‘size’ undeclared/);
    expect(frame()).toMatch(/mesa +✓ ✓ ✓ ▶ +✓ ✓ ✓ ✓ +%build 12m\/15m 71%/);
  });

  test("with room, the architectures have names", async () => {
    await expect.poll(show(projectOf([ant, jsoup]), 100).frame).toMatch(/x86 a64 ppc s390 +x86 a64 ppc s390 +x86 a64/);
  });

  test("chroots that do not fit scroll sideways with the selection", async () => {
    const names = manyChroots(40);
    const { frame, press } = show(projectOf([row("mesa", "As", {}, names)], { chrootNames: names }));
    await expect.poll(frame).toMatch(/→.* f40 f39/);
    press(...Array(45).fill("right"));
    await expect.poll(frame).toMatch(/←.* f1\n[\s\S]*✗ mesa · fedora-1-x86_64 [\s\S]*a\.c:1:2/);
    expect(frame()).not.toContain("f40");
  });

  test("enter opens the package, the chroot and its log, and esc comes back the same way", async () => {
    const { frame, press, store } = show(projectOf(twelve));
    const pages = [/›✗ jsoup/, /^ jsoup 1\.0-1[\s\S]*›✗ fedora-rawhide-s390x/, /Compile error/, /✗3 a\.c:1:2/];
    for (const [depth, page] of pages.entries()) {
      press(depth === 0 ? "j" : "enter");
      await expect.poll(frame).toMatch(page);
    }
    expect(store.openLog).toHaveBeenCalledExactlyOnceWith(
      expect.objectContaining({ key: "jsoup fedora-rawhide-s390x" }),
      "builder",
    );
    for (const page of pages.toReversed().slice(1)) {
      press("esc");
      await expect.poll(frame).toMatch(page);
    }
  });

  test("two escapes that arrive together go back two pages", async () => {
    const { frame, press, type } = show(projectOf(twelve));
    press("enter", "enter");
    await expect.poll(frame).toContain("Compile error");
    type("\x1b\x1b");
    await expect.poll(frame).toContain("12 packages");
  });

  test("enter on a cell opens that chroot, and only it is on screen", async () => {
    const { frame, press, store } = show(projectOf(twelve));
    press("right", "right", "enter");
    await expect.poll(frame).toMatch(/^ gstreamer1.* fedora-rawhide-aarch64\n/);
    expect(store.onScreen).toHaveBeenLastCalledWith([`${gstreamer.name} fedora-rawhide-aarch64`]);
  });

  test("the selection stays on its package while the rows reorder, and its chroots are told first", async () => {
    const { frame, press, update, store } = show(projectOf([ant, jsoup, mesa]));
    press("j");
    update(projectOf([row("ant", "A"), jsoup, mesa]));
    await expect.poll(frame).toMatch(/ ✗ ant.*\n ✗ jsoup.*\n›▶ mesa/);
    expect(store.onScreen.mock.lastCall?.[0][0]).toBe("mesa fedora-rawhide-x86_64");
  });

  test("a chroot that is open outlasts its place in the table", async () => {
    const { frame, press, update } = show(projectOf([jsoup]));
    press("enter", "enter");
    update(projectOf([ant]));
    await expect.poll(frame).toMatch(/^ jsoup[\s\S]*‘size’ undeclared/);
  });

  test("/ filters by name or cause as it is typed, x keeps the failures, and esc shows all", async () => {
    const { frame, type, press, actions } = show(projectOf(twelve));
    type("/quill");
    await expect.poll(() => namesIn(frame())).toEqual([gstreamer.name, sphinx.name]);
    type(" python\r");
    await expect.poll(frame).toContain("/quill python · 1 of 12");
    press("esc", "x");
    await expect.poll(() => namesIn(frame())).toEqual([gstreamer.name, jsoup.name, sphinx.name]);
    type("/zzz");
    await expect.poll(frame).toContain("Nothing matches");
    press("esc", "esc");
    await expect.poll(() => namesIn(frame())).toHaveLength(12);
    expect(actions.quit).not.toHaveBeenCalled();
  });

  test("against another project, what fails only here is marked, and on top", async () => {
    const compared = (name: string, change: Change) =>
      row(name, "As", {
        history: { change, lastGoodBuild: null, lastGoodUrl: null, previousBuild: null, changedPackages: null },
      });
    const rows = [compared("ant", "same-cause"), compared("mesa", "regression")];
    const { frame, press } = show(projectOf(rows, { against: { name: "@team/stable", isSaved: false } }), 100);
    await expect.poll(frame).toMatch(/against @team\/stable[\s\S]*mesa.*only here: ‘size’.*\n.*ant.*in both: .*‘size’/);
    press("c");
    await expect.poll(frame).toMatch(/chroots +only here.*\n› +2 +1 /);
  });

  test("several projects and a build from elsewhere share it", async () => {
    const [one, other] = [projectOf([ant]), projectOf([mesa], { key: "other", name: "@team/next" })];
    const builds = buildsOf([ant, mesa, jsoup]);
    const { frame } = show({ ...one, builds, projects: [...one.projects, ...other.projects] });
    await expect.poll(frame).toMatch(/2 projects[\s\S]*✗ jsoup 9000001 .*\n ▶ next\/mesa .*\n ✓ rebuild\/ant /);
  });

  test("a new snapshot looks at the cells of no row that is unchanged and out of sight", async () => {
    let looks = 0;
    const watched = many(300).map(
      ({ name, cells }): PackageRow => ({
        name,
        get cells() {
          looks++;
          return cells;
        },
      }),
    );
    const [before, after] = [projectOf([...watched, mesa]), projectOf([...watched, row("mesa", "A")])];
    const { frame, update, press, store } = show(before);
    looks = 0;
    update(after);
    press("j");
    await expect.poll(frame).toMatch(/✗ mesa[\s\S]*… \d+ more packages: all succeeded/);
    expect(looks).toBe(0);
    expect(store.onScreen.mock.lastCall?.[0].length).toBeLessThan(24 * tenChroots.length);
  });
});

describe("the causes", () => {
  test("the largest group is first, with its packages, and an unread log is no cause", async () => {
    const { frame, press } = show(projectOf([...twelve, row("zsh", "us")], { unread: 1 }), 100);
    await expect.poll(frame).toMatch(/zsh.*log not read yet/);
    press("c");
    await expect.poll(frame).toMatch(/2 causes +1 log still unread/);
    expect(frame()).toMatch(/› +6 .*quill\.h.* (gstreamer1|2 packages).*\n +1 .*‘size’ undeclared +jsoup\n ─/);
  });

  test("enter opens the members of a group, and then a chroot", async () => {
    const { frame, press } = show(projectOf(twelve));
    press("c", "enter", "G");
    await expect.poll(frame).toMatch(/6 ?(failed|✗)[\s\S]*›✗ python-sphinx.*aarch64/);
    press("enter");
    await expect.poll(frame).toMatch(/^ python-sphinxcontrib-applehelp.*aarch64\n/);
    press("c");
    await expect.poll(frame).toContain("2 causes");
  });
});

describe("without --all", () => {
  test.each([
    ["several chroots", mesa],
    ["one chroot", row("mesa", "r ")],
  ])("the screen of %s says what it leaves out, and a shows it", async (_, picked) => {
    const { frame, press, store, navigation, wait } = show(projectOf([jsoup, picked], { leftOut: 1 }, [picked]));
    await expect.poll(frame).toMatch(/leaves out 1 failed package: press a .*--all/);
    expect(frame()).not.toContain("jsoup");
    expect(store.readAllFailures).not.toHaveBeenCalled();

    press("a", "c", "esc");
    await expect.poll(() => namesIn(frame())).toEqual(["jsoup", "mesa"]);
    expect(store.readAllFailures).toHaveBeenCalledExactlyOnceWith("project");
    wait(60_000);
    expect(navigation.isReading).toBe(true);
    press("a");
    wait(30_000);
    expect(navigation.isReading).toBe(false);
  });

  test("earlier failures and an old table are told", async () => {
    const { frame } = show({ ...projectOf([mesa], { trouble: "HTTP 503" }, [mesa]), earlierFailures: 3 });
    await expect.poll(frame).toMatch(/may be old\. HTTP 503[\s\S]*3 earlier builds failed[\s\S]*retrying/);
  });
});

describe.each([
  [40, 6],
  [47, 9],
  [60, 16],
  [100, 40],
])("at %ix%i", (columns, rows) => {
  test.each([
    ["the grid", [], /rawhide[\s\S]*›✗ gst.* ✗ ✗ ✗ ✗|›✗ gst.* ✗ {3}✗/],
    ["the causes", ["c"], /› *6 .*quill\.h/],
    ["the members of a cause", ["c", "enter"], /›✗ gst.*x86_64/],
    ["the help", ["?"], /the cause, in its log[\s\S]*what changed/],
  ])("%s fills the screen exactly", async (_, keys, essentials) => {
    const { frame, press } = show(projectOf([...twelve, ...many(40)]), columns, rows);
    press(...keys);
    await expect.poll(frame).toMatch(essentials);
    expectFullScreen(frame(), columns, rows);
  });
});
