import { render } from "ink-testing-library";
import { expect, onTestFinished, vi } from "vitest";
import { fileSource } from "../../src/follow/file/source.ts";
import type { Snapshot } from "../../src/model/snapshot.ts";
import { PagedLog } from "../../src/pager/paged-log.ts";
import { stripEscapes } from "../../src/text/sanitize.ts";
import { widthOf } from "../../src/text/width.ts";
import { systemClock } from "../../src/time/clock.ts";
import { App } from "../../src/ui/App.tsx";
import { Navigation } from "../../src/ui/state/navigation.ts";
import { failsWith } from "../support/chroots.ts";
import { scratchFile } from "../support/scratch.ts";

/** The log that every chroot opens. */
export const failing = failsWith("a.c:1:2: error: ‘size’ undeclared");

/** The app on a store that holds one snapshot, until `update` brings the next. */
export function show(first: Snapshot, columns = 80, rows = 24) {
  let snapshot = first;
  const store = {
    snapshot: () => snapshot,
    subscribe: () => () => {},
    tail: () => ["an earlier line", "the latest line"],
    logsOf: () => ["builder" as const],
    openLog: vi.fn(
      () => new PagedLog(fileSource([scratchFile("builder-live.log", failing)], systemClock), systemClock, () => {}),
    ),
    setOnScreen: vi.fn<(keys: readonly string[]) => void>(),
    readAllFailures: vi.fn(),
  };
  const actions = { quit: vi.fn(), interrupt: vi.fn(), suspend: vi.fn(), stopReading: vi.fn(), copy: vi.fn() };
  const navigation = new Navigation(store, { columns, rows }, false, actions);
  const { lastFrame, stdin, unmount } = render(<App navigation={navigation} colour takesKeys />);
  onTestFinished(() => {
    navigation.close();
    unmount();
  });
  return {
    actions,
    store,
    navigation,
    type: stdin.write,
    press(...keys: readonly string[]) {
      for (const key of keys) navigation.press(key);
    },
    update(next: Snapshot) {
      snapshot = next;
      navigation.follow();
    },
    frame: () => stripEscapes(lastFrame() ?? ""),
  };
}

export function expectFullScreen(frame: string, columns: number, rows: number): void {
  const lines = frame.split("\n");
  expect(lines).toHaveLength(rows);
  expect(lines.at(-1)).toContain("q quit");
  expect(Math.max(...lines.map(widthOf))).toBeLessThanOrEqual(columns);
}
