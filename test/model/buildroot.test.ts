import { expect, test } from "vitest";
import { compareBuildroots } from "../../src/model/buildroot.ts";

const namesOf = (...given: Parameters<typeof compareBuildroots>) => compareBuildroots(...given).map(({ name }) => name);

test("new versions come first, then what is gone, what is new and mere rebuilds, and toolchains first in each", () => {
  const before = { attr: "1-1", bash: "5-1", gcc: "14-1", glibc: "2-1", gone: "1-1", same: "1-1" };
  const after = { added: "1-1", attr: "1-2", bash: "6-1", gcc: "15-1", glibc: "2-2", same: "1-1" };
  expect(namesOf(before, after, [])).toEqual(["gcc", "bash", "gone", "added", "glibc", "attr"]);
  expect(compareBuildroots(before, after, []).slice(1, 4)).toEqual([
    { name: "bash", before: "5-1", after: "6-1" },
    { name: "gone", before: "1-1", after: null },
    { name: "added", before: null, after: "1-1" },
  ]);
});

test("an epoch is a change only where both lists give one", () => {
  expect(namesOf({ a: "4:5-1", b: "5-1", c: "1:5-1" }, { a: "5-1", b: "4:5-1", c: "2:5-1" }, [])).toEqual(["c"]);
});

test.each([
  ["pkgconfig(fmt) >= 10", "fmt-devel"],
  ["/usr/include/fmt/core.h:12: error: no match", "libfmt11"],
  ["No module named 'sphinx'", "python3-sphinx"],
  ["No module named 'zope.interface'", "python311-zope-interface"],
  ["python3dist(typing-extensions)", "python3-typing_extensions"],
  ["Can't locate HTTP/Daemon.pm in @INC", "perl-HTTP-Daemon"],
  ["perl(HTTP::Daemon)", "perl-HTTP-Daemon"],
  ["/usr/bin/ld: cannot find -ltiff", "libtiff-devel"],
  ["libcurl.so.4: cannot open shared object file", "curl"],
  ["crate(serde/std)", "rust-serde+std-devel"],
  ["pkgconfig(glib-2.0)", "glib2-devel"],
  ["/usr/include/boost/asio.hpp:3: error: oops", "boost-devel"],
])("%s puts %s before the compiler", (text, name) => {
  expect(namesOf({ gcc: "14-1", [name]: "1-1" }, { gcc: "15-1", [name]: "1-2" }, [text])).toEqual([name, "gcc"]);
});

test("the first text's packages come first, and everyday words name none", () => {
  const [before, after] = ["1-1", "1-2"].map((version) => ({
    file: version,
    acl: version,
    fmt: version,
    zstd: version,
  }));
  const texts = ["zstd.h: No such file or directory", "pkgconfig(fmt)"];
  expect(namesOf(before ?? {}, after ?? {}, texts)).toEqual(["zstd", "fmt", "acl", "file"]);
});

test("a name that every object has is a package like any other", () => {
  expect(compareBuildroots({}, JSON.parse('{"__proto__":"1-1","constructor":"2-1"}'), [])).toEqual([
    { name: "__proto__", before: null, after: "1-1" },
    { name: "constructor", before: null, after: "2-1" },
  ]);
});
