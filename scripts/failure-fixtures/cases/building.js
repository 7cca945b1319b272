const main = (body) => `int main(void) {\n  ${body}\n}\n`;
const undeclared = main("return count;");
const unlinked = `int frob(void);\n${main("return frob();")}`;
const cmakeProject = (rest) => `cmake_minimum_required(VERSION 3.20)\nproject(hello C)\n${rest}\n`;
const cmakeBuild = (generator) => `%build\ncmake -B build -G '${generator}'\ncmake --build build -j2 --verbose`;
const mesonBuild = "%build\nmeson setup build\nmeson compile -C build --verbose";
const autoconf = (checks) => `AC_INIT([hello], [1])\nAC_PROG_CC\n${checks}\nAC_OUTPUT\n`;

export const building = [
  {
    name: "autoconf-library-with-config-log",
    files: { "configure.ac": autoconf("AC_CHECK_LIB([frob], [frob], [], [AC_MSG_ERROR([libfrob is required])])") },
    sections: "%build\nautoconf\n./configure || { grep -A4 -e -lfrob config.log >probe.log; cat probe.log; exit 1; }",
    expected: ["%build", "configure", "configure: error: libfrob is required"],
    missing: ["libfrob"],
  },
  {
    name: "autoconf-pkg-config",
    files: { "configure.ac": autoconf("PKG_CHECK_MODULES([FROB], [frob >= 2])") },
    sections: "%build\nautoreconf -i\n./configure",
    expected: ["%build", "configure", "Package requirements (frob >= 2)"],
    missing: ["pkgconfig(frob) >= 2"],
  },
  {
    name: "autoconf-macro",
    files: { "configure.ac": autoconf("AC_FROB") },
    sections: "%build\nautoreconf -i",
    expected: ["%build", "configure", "undefined macro: AC_FROB"],
    missing: ["AC_FROB"],
  },
  {
    name: "cmake-package",
    files: { "CMakeLists.txt": cmakeProject("find_package(Frob REQUIRED)") },
    sections: cmakeBuild("Ninja"),
    expected: ["%build", "configure", "CMake Error at CMakeLists.txt:3"],
    missing: ["cmake(Frob)"],
  },
  {
    name: "cmake-make-header",
    files: { "CMakeLists.txt": cmakeProject("add_executable(hello hello.c)"), "hello.c": "#include <frob.h>\n" },
    sections: cmakeBuild("Unix Makefiles"),
    expected: ["%build", "compile", "fatal error: frob.h"],
    missing: ["frob.h"],
  },
  {
    name: "cmake-ninja-generator",
    files: { "CMakeLists.txt": cmakeProject("add_custom_target(docs ALL frobdoc README)") },
    sections: cmakeBuild("Ninja"),
    expected: ["%build", "dependency", "frobdoc: not found"],
    missing: ["/usr/bin/frobdoc"],
  },
  {
    name: "meson-dependency",
    files: { "meson.build": "project('hello', 'c')\ndependency('knob', required: false)\ndependency('frob')\n" },
    sections: mesonBuild,
    expected: ["%build", "configure", 'Dependency "frob" not found'],
    missing: ["pkgconfig(frob)"],
  },
  {
    name: "meson-link",
    files: { "meson.build": "project('hello', 'c')\nexecutable('hello', 'hello.c')\n", "hello.c": unlinked },
    sections: mesonBuild,
    expected: ["%build", "link", "undefined reference to `frob'"],
  },
  {
    name: "gcc-werror",
    files: { "hello.c": "#include <stdio.h>\nint main(int n, char **words) {\n  printf(words[n]);\n}\n" },
    sections: "%build\nmake hello CFLAGS='-Wall -Werror=format-security'",
    expected: ["%build", "compile", "hello.c:3:3: error: format not"],
  },
  {
    name: "gcc-after-ignored-error",
    files: { Makefile: "all:\n\t-gcc -c probe.c\n\tgcc -c hello.c\n", "probe.c": "#error no\n", "hello.c": undeclared },
    sections: "%build\nmake",
    expected: ["%build", "compile", "hello.c:2:10: error:"],
  },
  {
    name: "gcc-in-colour",
    files: { "hello.c": undeclared },
    sections: "%build\ngcc -fdiagnostics-color=always -c hello.c",
    expected: ["%build", "compile", "undeclared"],
  },
  {
    name: "gcc-killed",
    files: { "hello.c": undeclared, killer: "#!/bin/sh\nkill -9 $$\n" },
    sections: "%build\nmake hello CFLAGS='-wrapper ./killer'",
    expected: ["%build", "out-of-memory", "Killed signal terminated"],
  },
  {
    name: "gcc-option",
    files: { "hello.c": main("return 0;") },
    sections: "%build\nmake hello CFLAGS=-mfrob",
    expected: ["%build", "compile", "unrecognized command-line option"],
  },
  {
    name: "clang-template",
    files: { "hello.cc": "template <class T> int size(T t) { return t.size(); }\nint main() { return size(1); }\n" },
    sections: "%build\nmake hello CXX=clang++",
    expected: ["%build", "compile", "hello.cc:1:44: error:"],
  },
  {
    name: "gfortran-type",
    files: { "hello.f90": "program hello\n  implicit none\n  n = 1\nend program\n" },
    sections: "%build\ngfortran hello.f90",
    expected: ["%build", "compile", "has no IMPLICIT type"],
  },
  {
    name: "ld-library",
    files: { "hello.c": main("return 0;") },
    sections: "%build\nmake hello LDLIBS=-lfrob",
    expected: ["%build", "link", "cannot find -lfrob"],
    missing: ["libfrob"],
  },
  {
    name: "ld-multiple-definition",
    files: { "a.c": `int count;\n${undeclared}`, "b.c": "int count;\n" },
    sections: "%build\ngcc a.c b.c",
    expected: ["%build", "link", "multiple definition of `count'"],
  },
  {
    name: "make-no-rule",
    files: { Makefile: "hello: frob.o\n" },
    sections: "%build\nmake",
    expected: ["%build", "compile", "No rule to make target"],
  },
  {
    name: "make-unknown-tool",
    files: {
      Makefile: "all:\n\t@git describe || :\n\t./frob\n",
      frob: "#!/bin/sh\necho 'frob: 3 knobs left over'\nexit 3\n",
    },
    sections: "%build\nmake",
    expected: ["%build", "unknown", "3 knobs left over"],
  },
];
