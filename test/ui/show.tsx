import { render } from "ink-testing-library";
import { expect, onTestFinished, vi } from "vitest";
import { diagnose } from "../../src/diagnose/diagnose.ts";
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
  const onScreen = vi.fn<(keys: readonly string[]) => void>();
  const store = {
    onScreen,
    snapshot: () => snapshot,
    subscribe: () => () => {},
    tail: vi.fn(() => ({ lines: ["an earlier line", "the latest line"], lost: [] as string[] })),
    logsOf: () => ["builder" as const],
    openLog: vi.fn(
      () =>
        new PagedLog(
          fileSource([scratchFile("builder-live.log", failing)], systemClock),
          diagnose,
          systemClock,
          () => {},
        ),
    ),
    setOnScreen: (chroots) => onScreen(chroots.map(({ chroot }) => chroot.key)),
    readAllFailures: vi.fn(),
    pollNow: vi.fn(),
  };
  const actions = {
    quit: vi.fn(),
    interrupt: vi.fn(),
    suspend: vi.fn(),
    copy: vi.fn(),
    browse: vi.fn(async () => true),
    setMouse: vi.fn(),
    redraw: vi.fn(),
  };
  let steadyMs = 0;
  const clock = { ...systemClock, steady: () => steadyMs };
  const setup = { clock, size: { columns, rows }, opensLog: false, takesMouse: true, stays: false };
  const navigation = new Navigation(store, setup, actions);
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
      for (const key of keys) navigation.take([{ kind: "key", key }]);
    },
    update(next: Snapshot) {
      snapshot = next;
      navigation.follow();
    },
    /** Time passes, and the store ticks. */
    wait(ms: number) {
      steadyMs += ms;
      navigation.follow();
    },
    /** Clicks on the first place that shows the text. */
    click(text: string, offset = 0) {
      const lines = stripEscapes(lastFrame() ?? "").split("\n");
      const row = lines.findIndex((line) => line.includes(text));
      expect(row, `a row with "${text}"`).not.toBe(-1);
      const place = `${(lines[row]?.indexOf(text) ?? 0) + offset + 1};${row + 1}`;
      stdin.write(`\x1b[<0;${place}M\x1b[<0;${place}m`);
    },
    styledFrame: () => lastFrame() ?? "",
    frame: () => stripEscapes(lastFrame() ?? ""),
  };
}

export function expectFullScreen(frame: string, columns: number, rows: number): void {
  const lines = frame.split("\n");
  expect(lines).toHaveLength(rows);
  expect(lines.at(-1)).toContain("q quit");
  expect(Math.max(...lines.map(widthOf))).toBeLessThanOrEqual(columns);
}
