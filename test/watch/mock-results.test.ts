import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { startCopr } from "../support/copr.ts";
import { hasCorpus, labels, readCorpusLog } from "../support/corpus.js";
import { run, runJson, startJson } from "../support/fast.ts";
import { backend, builder, makeTask } from "../support/logs.ts";
import { LogFile, Results } from "../support/results.ts";
import { scratchDirectory, scratchFile } from "../support/scratch.ts";

const { lines } = builder;
const task = makeTask();
const child = (command: string, output: string, code: number) =>
  lines(`Executing command: ${command} with env {}`) + output + lines(`Child return code was: ${code}`);
const rpmbuild = (mode: string, output: string) =>
  child(`['bash', '-c', '/usr/bin/rpmbuild -b${mode} hello.spec']`, output, 0);
const sourcePass =
  lines("Mock Version: 6.5") + rpmbuild("s", lines("Wrote: /builddir/build/SRPMS/hello-2.4.1-1.fc43.src.rpm"));
const goodBuildLog = sourcePass + rpmbuild("b", builder.section("%build") + builder.files(task));
const rootLog = (output: string, code: number) =>
  child("['/usr/bin/dnf5', 'builddep', 'hello.src.rpm']", output, code).replace(/^(?=.)/gm, "DEBUG util.py:459:  ");
const failedRootLog = rootLog(lines("No match for argument: frob"), 1);

function mockResults(buildLog: string | Buffer, root: string | Buffer, directory = scratchDirectory()) {
  scratchFile("build.log", buildLog, directory);
  scratchFile("root.log", root, directory);
  return directory;
}

test.each(["", "build.log", "root.log"])("DIR/%s is one chroot, whose cause is in root.log", async (name) => {
  const directory = mockResults(sourcePass, failedRootLog);
  const watch = await runJson([join(directory, name)]);
  expect(watch.snapshot?.builds).toMatchObject([
    { package: "hello", chroots: [{ failure: { stage: "builddep", log: join(directory, "root.log"), line: 2 } }] },
  ]);
  expect(watch.code).toBe(4);
});

test.each(["", "build.log", "root.log"])("DIR/%s succeeds with build.log", async (name) => {
  expect((await runJson([join(mockResults(goodBuildLog, rootLog("", 0)), name)])).code).toBe(0);
});

test("a build that is watched as mock writes it ends with either log", async () => {
  const directory = mockResults(sourcePass, rootLog("", 0));
  const watch = await startJson([directory]);
  await watch.reaches({ state: "running" });
  new LogFile(join(directory, "root.log"), "").append(failedRootLog);
  expect(await watch.exited).toBe(4);
});

test.each(["", "build.log"])("Koji's directory is read by its URL, as DIR/%s", async (name) => {
  const copr = await startCopr();
  mockResults(sourcePass, failedRootLog, join(copr.root, "work/tasks/7/107"));
  const watch = await runJson([`${copr.url}/work/tasks/7/107/${name}`]);
  expect(watch.chroot()?.failure?.log).toBe(`${copr.url}/work/tasks/7/107/root.log`);
});

test.each(["build.log.gz", "root.log.gz"])("in a directory of Copr's, %s leads to Copr's logs", async (name) => {
  const results = (await startCopr()).addResults().start().record(backend.signingFailureEnding(task)).compress();
  scratchFile("build.log.gz", gzipSync(goodBuildLog), results.path);
  scratchFile("root.log.gz", gzipSync(rootLog("", 0)), results.path);
  for (const target of [join(results.path, name), results.url + name]) {
    expect(await runJson([target])).toMatchObject({ code: 4, build: { id: task.id } });
  }
});

test.each([
  ["another package's", backend.render(backend.succeeded(makeTask({ package: "other" })))],
  ["some other program's", "Listening on port 8080\n"],
])("%s backend.log beside a named build.log is passed over", async (_, content) => {
  const directory = mockResults(sourcePass, failedRootLog);
  scratchFile("backend.log", content, directory);
  expect((await runJson([join(directory, "build.log")])).chroot()?.failure?.kind).toBe("dependency");
});

test("--log prints build.log alone", async () => {
  const { stdout } = await run(["--log", mockResults(goodBuildLog, rootLog("", 0))]);
  expect(stdout).toContain("Mock Version");
  expect(stdout).not.toContain("DEBUG");
});

test.skipIf(!hasCorpus)("the corpus's pair of logs gives the cause that root.log is labelled with", async () => {
  const [build, root] = ["build", "root"].map((name) => `builder/python-boto3-dynamic-br.${name}.log.gz`);
  const { causeLine, alsoAccept = [] } = labels.find(({ file }) => file === root) ?? {};
  const watch = await runJson([join(mockResults(readCorpusLog(build), readCorpusLog(root)), "build.log")]);
  expect([causeLine, ...alsoAccept]).toContain(watch.chroot()?.failure?.line);
  expect(watch.code).toBe(4);
});

test("Copr's own logs are preferred in a directory that has both", async () => {
  const results = new Results().start().fail();
  expect((await runJson([mockResults(goodBuildLog, "", results.path)])).code).toBe(4);
});
