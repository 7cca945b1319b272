import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { startJson } from "../support/command.ts";
import { builder, makeTask } from "../support/logs.ts";
import { testWith } from "../support/programs.ts";
import { scratchDirectory, scratchFile } from "../support/scratch.ts";
import { openTerminal } from "../support/terminal.ts";

const spec = (build: string, tag = "Summary") => `Name: hello
Version: 1.2
Release: 3
${tag}: A greeting
License: MIT
BuildArch: noarch
%description
A greeting.
%build
${build}
%files
`;

async function pipeRpmbuild(text: string) {
  const terminal = await openTerminal();
  scratchFile("hello.spec", text, terminal.home);
  await terminal.enter("rpmbuild -ba --nodeps hello.spec 2>&1 | copr-watch");
  return terminal;
}

const withRpmbuild = testWith("tmux", "rpmbuild");

withRpmbuild("a piped rpmbuild succeeds, and the summary names the package and its files", async () => {
  const terminal = await pipeRpmbuild(spec(":"));
  expect(await terminal.exitCode()).toBe(0);
  await terminal.shows("hello 1.2-3 succeeded", "hello-1.2-3.src.rpm", "hello-1.2-3.noarch.rpm");
});

withRpmbuild("an error in the spec is its cause", async () => {
  const terminal = await pipeRpmbuild(spec(":", "Sumary"));
  expect(await terminal.exitCode()).toBe(4);
  await terminal.shows("line 4: Unknown tag: Sumary");
});

withRpmbuild("q asks before it stops the build", async () => {
  const terminal = await pipeRpmbuild(spec("while :; do echo compiling; sleep 0.2; done"));
  await terminal.shows("%build");
  await terminal.press("q");
  await terminal.shows("stop the build?");
  await terminal.press("n");
  await terminal.shows("q quit");
  await terminal.press("q", "y");
  expect(await terminal.exitCode()).toBe(8);
});

function makeFifo(): string {
  const path = join(scratchDirectory(), "fifo");
  execFileSync("mkfifo", [path]);
  return path;
}

test("a FIFO that nobody writes to does not outlast --timeout", async () => {
  expect(await (await startJson(["--timeout", "0.5", makeFifo()])).exited).toBe(124);
});

testWith("tmux")("a quiet <(…) ends at a signal, and one that closes gives its verdict", async () => {
  const terminal = await openTerminal();
  scratchFile("start.log", builder.untilBuild(makeTask()), terminal.home);
  scratchFile("whole.log", builder.failed(makeTask()), terminal.home);
  await terminal.enter("copr-watch --format plain <(cat start.log; exec sleep 60)");
  await terminal.shows("building: %build");
  terminal.signal("SIGTERM");
  expect(await terminal.exitCode()).toBe(143);
  await terminal.enter("copr-watch <(cat whole.log)");
  expect(await terminal.exitCode()).toBe(4);
});
