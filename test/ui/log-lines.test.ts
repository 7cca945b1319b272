import { expect, test } from "vitest";
import { textOf } from "../../src/text/styled.ts";
import { lineKinds } from "../../src/ui/state/log/line-kinds.ts";
import { type Painting, paint } from "../../src/ui/state/log/paint.ts";

const painted = (line: string, painting: Partial<Painting> = {}) =>
  paint(line, { tone: undefined, matches: [], shortensPaths: true, ...painting });

test.each(lineKinds)("$sample is of its own kind", (kind) => {
  expect(lineKinds.find(({ pattern }) => pattern.test(kind.sample))).toBe(kind);
});

test.each([
  "gcc -Werror=format-security -c src/error.c -o error.o",
  "checking for error: no",
  "# FAIL:  0",
  "Installing libgpg-error-1.50-2.fc41.x86_64",
  "   required from ‘void fmt::error::raise()’",
])("%s has no colour", (line) => {
  expect(painted(line)).toEqual([{ text: line }]);
});

test("a logger's prefix is dim, and a warning has only its word coloured", () => {
  expect(painted("[  12s] a.c:1:2: warning: unused")).toEqual([
    { text: "[  12s] ", tone: "dim" },
    { text: "a.c:1:2: " },
    { text: "warning: ", tone: "warn" },
    { text: "unused" },
  ]);
});

test.each([
  ["/builddir/build/BUILD/hello-1-build/hello-1/src/a.c:1: x", ".../src/a.c:1: x"],
  ["gcc -I/builddir/build/BUILD/hello-1/include -c", "gcc -I.../include -c"],
  ["cd '/home/abuild/rpmbuild/BUILD/hello-1'", "cd '.../hello-1'"],
  ["cd /builddir/build/BUILD/hello-1-build/hello-1", "cd .../hello-1"],
  ["DESTDIR=/builddir/build/BUILD/hello-1-build/BUILDROOT x", "DESTDIR=%{buildroot} x"],
  ["/builddir/build/BUILDROOT/hello-1-1.fc40.x86_64/usr/bin/hello", "%{buildroot}/usr/bin/hello"],
  ["[2026-06-08 10:48:47,870][  INFO][PID:42] Checking", "10:48:47 Checking"],
  ["[2026-06-08 10:48:47,870][WARNING][PID:42] Retry", "10:48:47 WARNING Retry"],
  ["tar xf /builddir/build/SOURCES/hello-1.tar.gz", "tar xf .../SOURCES/hello-1.tar.gz"],
  [
    "https://example.org/repo/SOURCES/a.patch src/x/BUILD/a/b",
    "https://example.org/repo/SOURCES/a.patch src/x/BUILD/a/b",
  ],
])("%s is shown as %s", (line, shown) => {
  expect(textOf(painted(line))).toBe(shown);
});

test("a build directory that holds a match stays whole", () => {
  const line = "/builddir/build/BUILD/hello-1/a.c";
  expect(textOf(painted(line, { matches: [[1, 9]] }))).toBe(line);
});

test("tabs count from the start of the line, and a pile of combining marks is cut", () => {
  expect(textOf(painted("abc\td", { matches: [[1, 2]] }))).toBe("abc     d");
  expect(textOf(painted(`e${"\u0301".repeat(30_000)}!`))).toHaveLength(6);
});
