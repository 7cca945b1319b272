import { appendFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { watchFile } from "../../src/follow/file/directory-watch.ts";
import { scratchDirectory, scratchFile } from "../support/scratch.ts";

/** Resolves once the watcher is ready, which it tells as a possible change. */
async function watch(path: string) {
  const listener = vi.fn();
  const stop = watchFile(path, listener);
  onTestFinished(stop);
  await expect.poll(() => listener).toHaveBeenCalled();
  listener.mockClear();
  return { listener, stop };
}

test("a change is told only to those who watch that file, also if they came late", async () => {
  const directory = scratchDirectory();
  const [quiet, growing] = [scratchFile("quiet.log", "a\n", directory), scratchFile("growing.log", "a\n", directory)];
  const first = await watch(quiet);
  const [leaving, staying] = [await watch(growing), await watch(growing)];
  await leaving.stop();
  appendFileSync(growing, "b\n");
  await expect.poll(() => staying.listener).toHaveBeenCalled();
  expect(first.listener).not.toHaveBeenCalled();
  expect(leaving.listener).not.toHaveBeenCalled();
});

test("a file is noticed in a directory that did not exist, and again after that was removed", async () => {
  const root = scratchDirectory();
  const { listener } = await watch(join(root, "results/chroot/backend.log"));
  const create = () => scratchFile("results/chroot/backend.log", "a\n", root);
  for (const change of [create, () => rmSync(join(root, "results/chroot"), { recursive: true }), create]) {
    listener.mockClear();
    change();
    await expect.poll(() => listener).toHaveBeenCalled();
  }
});
