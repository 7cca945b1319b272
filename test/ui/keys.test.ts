import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { widthOf } from "../../src/text/width.ts";
import { helpColumns, helpColumnWidth } from "../../src/ui/help.ts";
import { bindings, bindingsIn, keyGroups } from "../../src/ui/keys.ts";
import { kindOf } from "../../src/ui/state/page-kinds.ts";

const textsOf = (columns: number) =>
  helpColumns({ columns, rows: 24 }, false).flatMap((lines) =>
    lines.map((line) => line.map(({ text }) => text).join("")),
  );

test.each(["chroots", "grid", "causes", "blockers", "changes", "chroot", "log", "help"] as const)(
  "no key has two meanings on the %s page",
  (page) => {
    const keys = kindOf({ kind: page }).keys.flatMap((name) => Object.values(bindings[name].commands).flat());
    expect(keys).toEqual([...new Set(keys)]);
  },
);

test.each([40, 80, 200])("at %i columns the help page has every key, and none is cut", (columns) => {
  const texts = textsOf(columns);
  for (const { help } of keyGroups.flatMap(bindingsIn)) expect(texts).toContain(help[0].padEnd(10) + help[1]);
  expect(Math.max(...texts.map(widthOf))).toBeLessThanOrEqual(helpColumnWidth);
});

test("the manual lists the keys of the table", () => {
  const manual = readFileSync(new URL("../../docs/screens.md", import.meta.url), "utf8");
  const listed = manual.split("\n## Keys\n")[1]?.match(/(?:^\|.*\n)+/m)?.[0] ?? "";
  const rows = keyGroups.flatMap((group) =>
    bindingsIn(group).map(({ help: [keys, meaning], commands }, index) => {
      const named = keys.replaceAll("^", "ctrl-").split(" ");
      const others = Object.values(commands)
        .flat()
        .map((key) => (key === " " ? "space" : key));
      const all = new Set([...named, ...others.filter((key) => !/^(?:up|down|left|right)$/.test(key))]);
      return `| ${index === 0 ? `${group} ` : ""}| ${[...all].map((key) => `\`${key}\``).join(" ")} | ${meaning} |`;
    }),
  );
  expect(listed.replace(/ +/g, " ").trimEnd().split("\n").slice(2).join("\n")).toBe(rows.join("\n"));
});
