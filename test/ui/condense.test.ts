import { expect, test } from "vitest";
import { condense } from "../../src/ui/sections/condense.ts";

const flags = "-DNDEBUG -I../include -O2 -flto=auto -fexceptions -g -pipe -Wall -Werror=format-security -m64 -fPIC";
const tree = "/builddir/build/BUILD/atlas-1.0-build/atlas-1.0";

test("equal compiler commands show their counter, their program and their source", () => {
  const lines = ["grid", "tile", "zoom"].map(
    (name, index) => `[4${index}/90] /usr/bin/g++ ${flags} -MF ${name}.o.d -o ${name}.o -c ${tree}/src/${name}.cpp`,
  );
  expect(condense(lines, 76)).toEqual([
    "[40/90] g++ … .../src/grid.cpp",
    "[41/90] g++ … .../src/tile.cpp",
    "[42/90] g++ … .../src/zoom.cpp",
  ]);
});

test("a file that libtool compiles twice is still named", () => {
  const lines = ["grid", "grid", "tile", "tile"].map((name) => `libtool: compile:  gcc ${flags} -c ${name}.c -Wextra`);
  expect(condense(lines, 60).at(-1)).toBe("libtool: compile:  gcc … tile.c");
});

test("dnf5's steps keep their packages, and lose their rates and sizes", () => {
  const lines = [
    "[1/6] atlas-1.0-1.fc43.x86_64           100% |  34.0 MiB/s |  88.0 KiB |  00m00s",
    "[2/8] Prepare transaction               100% | 692.0   B/s |   6.0   B |  00m00s",
  ];
  expect(condense(lines, 76)).toEqual(["[1/6] atlas-1.0-1.fc43.x86_64", "[2/8] Prepare transaction"]);
});

test("a sentence keeps the words that it shares with another", () => {
  const lines = ["Trying to allocate VM: Host, ticket_id=7, tags=none", "Going to use Host, ticket_id=7, tags=none"];
  expect(condense(lines, 30)).toEqual(lines);
});

test("in little room a path keeps its end", () => {
  const [line] = condense(["[7/9] Building CXX object src/render/CMakeFiles/render.dir/metatile.cpp.o"], 36);
  expect(line).toBe("[7/9] Building …r.dir/metatile.cpp.o");
});

test("a message and its quote are left to be read from their start, however often they come", () => {
  const lines = [1, 2].flatMap((number) => [
    `src/grid.c:${number}:1: warning: the same long words come in each of these lines [-Wall]`,
    `    ${number} | static const char *const words = "the same long words come in each line";`,
  ]);
  expect(condense(lines, 40)).toEqual(lines);
});

test("a logger's prefix gives way only where a line does not fit", () => {
  const lines = ["[ 2659s] checking for a thread-safe mkdir -p... yes"];
  expect(condense(lines, 60)).toEqual(lines);
  expect(condense(lines, 45)).toEqual(["checking for a thread-safe mkdir -p... yes"]);
});
