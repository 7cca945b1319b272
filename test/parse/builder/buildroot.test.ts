import { describe, expect, test } from "vitest";
import { diagnose } from "../../../src/diagnose/diagnose.ts";
import { packageLists } from "../../../src/parse/builder/buildroot/lists.ts";
import { LogDecoder } from "../../../src/parse/decoder.ts";
import { decode } from "../../support/decode.ts";
import { makeTask, sourceTask } from "../../support/logs/task.ts";
import { builder, lines, readLive, readWhole, task } from "./helpers.ts";

const installing = lines("INFO: mock.py version 6.5 starting", "Start: chroot init");
const table = (...rows: readonly string[]) =>
  lines("Package  Arch  Version  Repository  Size", ...rows, "", "Transaction Summary:");
const install = (name: string, version = "1-1") => table("Installing:", ` ${name} noarch ${version} fedora 1.0 KiB`);
const buildrootOf = (log: string) => readLive(log).buildroot;

test.each(packageLists)("the list $sample is read", ({ sample }) => {
  expect(buildrootOf(installing + lines(sample))).toEqual({ frob: "1.2-3" });
});

test("a Copr log has the minimal buildroot and each round of BuildRequires", () => {
  const round = (name: string) =>
    builder.section("%generate_buildrequires") +
    lines("INFO: Going to install missing dynamic buildrequires") +
    install(name);
  const log = builder.untilBuild(task).replace(/Executing\(%build\).*/s, "") + round("python3-pip") + round("tox");
  expect(buildrootOf(log)).toMatchObject({
    bash: "5.3.0-2.fc43",
    "gcc-c++": "15.2.1-2.fc43",
    "python3-pip": "1-1",
    tox: "1-1",
  });
});

test("a table's upgrades, downgrades and removals change what is installed, and its skipped rows do not", () => {
  const before = ["fmt", "zlib", "old", "unused", "same"].map((name) => install(name)).join("");
  const changes = table(
    "Removing unused dependencies:",
    " unused          noarch 1-1    fedora 1.0 KiB",
    "Upgrading:",
    " fmt             x86_64 2:3-1  fedora 1.0 KiB",
    "   replacing fmt x86_64 1-1    fedora 1.0 KiB",
    "Total size of inbound packages is 1 MiB.",
    "Downgrading:",
    " zlib            x86_64 0.9~rc1-1 fedora 1.0 KiB",
    "Installing:",
    " new             noarch 4-1    fedora 1 k",
    "     replacing  old.noarch 1-1",
    "Reinstalling:",
    " same            noarch 1-1    fedora 1.0 KiB",
    "   replacing same noarch 1-1   fedora 1.0 KiB",
    "Skipping packages with conflicts:",
    " zlib            x86_64 7-1    fedora 1.0 KiB",
  );
  expect(buildrootOf(installing + before + changes)).toEqual({
    fmt: "2:3-1",
    zlib: "0.9~rc1-1",
    new: "4-1",
    same: "1-1",
  });
});

test("dnf4's and yum's rows are read wherever they wrap", () => {
  const rows = table(
    "=".repeat(80),
    "Installing for dependencies:",
    " a-long-name",
    "        noarch 1-1   crb   43 k",
    " b      x86_64 2^git1-1",
    "                     crb   43 k",
    " c-long-name",
    "        x86_64",
    "               3-1   crb",
    "                           43 k",
    "Installing Groups:",
    " Buildsystem building group",
  );
  expect(buildrootOf(installing + rows)).toEqual({ "a-long-name": "1-1", b: "2^git1-1", "c-long-name": "3-1" });
});

test("their closing blocks have several packages to a line", () => {
  const blocks = lines(
    "Upgraded:",
    "  a-1:1-1.noarch    b-2-devel-2-1.el9.x86_64",
    "Dependency Installed:",
    "  c.x86_64 0:3-1.el7     d.noarch 4:4-1",
    "Failed:",
    "  e-5-1.noarch",
  );
  expect(buildrootOf(installing + blocks)).toEqual({ a: "1:1-1", "b-2-devel": "2-1.el9", c: "3-1.el7", d: "4:4-1" });
});

test("mock's list goes on past a key, and ends at the first other line", () => {
  const list = lines("INFO: Installed packages:", "INFO: a-1-1.noarch", "gpg-pubkey-1234abcd-5678abcd", "z-2-1.s390x");
  expect(buildrootOf(installing + list + lines("INFO: done", "x-1-1.noarch"))).toEqual({ a: "1-1", z: "2-1" });
});

describe("root.log", () => {
  const started = lines("Mock Version: 6.5");
  const dnf = (root: string, action: string, name: string) =>
    lines(`Executing command: ['/usr/bin/dnf5', '--installroot', '/var/lib/mock/${root}/root/', '${action}']`) +
    install(name) +
    lines("Child return code was: 0");
  const attempt = (name: string) =>
    started +
    dnf("f43-bootstrap-17.5", "install", "dnf5") +
    dnf("f43-17.5", "install", "bash") +
    started +
    dnf("f43-17.5", "builddep", name);
  const namesIn = (log: string) => Object.keys(buildrootOf(log.replace(/^(?=.)/gm, "DEBUG util.py:459:  ")) ?? {});

  test("has the latest attempt's packages, without the bootstrap chroot's", () => {
    expect(namesIn(attempt("gcc") + attempt("clang"))).toEqual(["bash", "clang"]);
  });

  test("keeps them when mock is started only to clean up", () => {
    expect(namesIn(attempt("gcc") + started)).toEqual(["bash", "gcc"]);
  });
});

test.each([
  ["the bootstrap chroot", lines("Start(bootstrap): chroot init") + install("dnf5") + lines("Start: chroot init")],
  ["the machine that runs mock", install("mock") + installing],
  ["a script", builder.section("%check") + packageLists.map(({ sample }) => lines(sample)).join("")],
  ["a log that a script prints", builder.section("%check") + builder.succeeded(task)],
])("the packages of %s are no buildroot", (_, log) => {
  expect(buildrootOf(log)).toBeNull();
});

test("any name is only a name, also in JSON", () => {
  const buildroot = buildrootOf(installing + install("__proto__") + install("constructor"));
  expect(JSON.stringify(buildroot)).toBe('{"__proto__":"1-1","constructor":"1-1"}');
});

test("a buildroot does not grow without bound", () => {
  const list = Array.from({ length: 20_100 }, (_, index) => `  p${index}-1-1.noarch${index % 100 ? "" : "\n"}`).join(
    "",
  );
  expect(Object.keys(buildrootOf(`${installing}Installed:\n${list}\n`) ?? {})).toHaveLength(20_000);
});

test("a row that is half written leaves nothing behind", () => {
  const decoder = new LogDecoder(diagnose);
  for (const byte of Buffer.from(installing + install("frob", "1-123"))) {
    decoder.push(Buffer.of(byte));
    decoder.digests(true);
  }
  expect(decoder.digests(true)).toMatchObject([{ builder: { buildroot: { frob: "1-123" } } }]);
});

describe("the commands that reproduce a build", () => {
  test.each([task, sourceTask(task), makeTask({ chroot: "rhel+epel-10-x86_64" })])("are read for $chroot", (each) => {
    const header = builder.header(each);
    expect(readLive(header).reproduce).toEqual(header.match(/(?<=^ {2})\S.*/gm));
  });

  test.each(["; id", " $(id)", " `id`", " && id", " >x", " --config /tmp/x", "*", " \\"])(
    "are dropped if the last ends in %j",
    (end) => {
      expect(readLive(builder.header(task).replace(/--task-url.*/, (text) => text + end)).reproduce).toEqual([]);
    },
  );

  test("are dropped with a stranger among them", () => {
    expect(readLive(builder.header(task).replace("install copr-rpmbuild", "install frob")).reproduce).toEqual([]);
  });

  test("are read for a log that follows a whole one", () => {
    expect(readLive(builder.failed(task) + builder.header(task)).reproduce).toHaveLength(2);
  });

  test.each([
    ["a script prints", builder.untilBuild(task)],
    ["a source task quotes", builder.failed(sourceTask(task))],
  ])("are never those that %s", (_, before) => {
    const log = before + builder.failed(task).replaceAll("copr.example.org", "other.example.org");
    const commands = decode(log)
      .digests(true)
      .flatMap(({ builder: each }) => each?.reproduce ?? []);
    expect(commands.join()).not.toContain("other.example.org");
    expect(readWhole(log).verdict).toBe("failed");
  });
});
