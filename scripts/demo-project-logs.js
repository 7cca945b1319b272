// The logs of --demo=project, by name. src/demo/logs.ts makes them out to each package and chroot.

const sources = ["arena", "buffer", "codec", "config", "filter", "frame", "index", "parser", "queue", "stream"];
const steps = sources.flatMap((name) =>
  ["", "_io", "_util", "_table", "_debug", "_test"].map(
    (part) => `Building C object CMakeFiles/core.dir/${name}${part}.c.o`,
  ),
);
const durations = {
  starting: 1,
  allocating: 24,
  preparing: 5,
  building: 225,
  collecting: 8,
  signing: 20,
  publishing: 14,
  finalizing: 3,
};

export function projectLogs({ backend, builder, makeTask }, startMs) {
  const task = makeTask({
    id: 9000003,
    project: "rebuild",
    package: "specimen",
    version: "0.0.0",
    chroot: "fedora-99-x86_64",
    predictedMinutes: 19,
  });
  const { lines, section } = builder;
  const compile = (last) => builder.ninja(1, last, steps.length, (step) => steps[step - 1]);
  const untilBuilddep = builder.header(task) + builder.source(task) + builder.buildroot(task) + builder.srpm(task);
  const untilPrep = untilBuilddep + builder.builddep(task) + builder.prep(task);
  const untilCompiling = untilPrep + section("%build", "+ /usr/bin/cmake -S . -B redhat-linux-build -G Ninja");
  const built = untilCompiling + compile(steps.length);
  const lacks = (name) => untilBuilddep + builder.builddepStart(task) + builder.missingDependency(task, name);
  const fails = (stage, ...output) => lines(...output) + builder.sectionFailure(task, stage);
  const stopped = "ninja: build stopped: subcommand failed.";

  return {
    "backend-succeeded": backend.render(backend.succeeded(task, durations), startMs),
    "backend-failed": backend.render(backend.failed(task, { ...durations, collecting: 30 }), startMs),
    "builder-succeeded": built + builder.successEnding(task),
    "builder-missing-library": lacks("pkgconfig(quill-1.0)"),
    "builder-missing-in-epel": lacks("tinsel-devel >= 2.4"),
    "builder-new-keyword":
      untilCompiling +
      compile(21) +
      fails(
        "%build",
        "FAILED: CMakeFiles/core.dir/config_table.c.o",
        "/usr/bin/gcc -O2 -g -Wall -o CMakeFiles/core.dir/config_table.c.o -c ../src/config_table.c",
        "../src/compat.h:14:13: error: ‘bool’ cannot be defined via ‘typedef’",
        "   14 | typedef int bool;",
        "      |             ^~~~",
        "../src/compat.h:14:13: note: ‘bool’ is a keyword with ‘-std=c23’ onwards",
        stopped,
      ),
    "builder-old-cmake":
      untilCompiling +
      fails(
        "%build",
        "CMake Error at CMakeLists.txt:1 (cmake_minimum_required):",
        "  Compatibility with CMake < 3.5 has been removed from CMake.",
        "",
        "-- Configuring incomplete, errors occurred!",
      ),
    "builder-byte-order":
      built +
      section("%check", "+ /usr/bin/ctest --test-dir redhat-linux-build --output-on-failure") +
      fails(
        "%check",
        "1/3 Test #1: frame_roundtrip ..................   Passed    0.12 sec",
        "2/3 Test #2: header_byte_order ................***Failed    0.03 sec",
        "expected 0x0000002a, got 0x2a000000",
        "3/3 Test #3: stream_seek ......................   Passed    0.41 sec",
        "",
        "67% tests passed, 1 tests failed out of 3",
        "",
        "The following tests FAILED:",
        "\t  2 - header_byte_order (Failed)",
        "Errors while running CTest",
      ),
    "builder-stale-patch":
      untilPrep +
      fails(
        "%prep",
        "+ /usr/lib/rpm/rpmuncompress /builddir/build/SOURCES/older-openssl.patch",
        "+ /usr/bin/patch -p1 -s --fuzz=0 --no-backup-if-mismatch -f",
        "1 out of 2 hunks FAILED -- saving rejects to file src/digest.c.rej",
      ),
    "builder-unpackaged-file":
      built +
      section("%install", "+ /usr/bin/cmake --install redhat-linux-build") +
      lines(
        "Processing files: specimen-0.0.0-1.fc99.x86_64",
        "Checking for unpackaged file(s): /usr/lib/rpm/check-files /builddir/build/BUILD/BUILDROOT",
        "error: Installed (but unpackaged) file(s) found:",
        "   /usr/lib64/specimen/avx2.so",
        "",
        "RPM build errors:",
        "    Installed (but unpackaged) file(s) found:",
        "   /usr/lib64/specimen/avx2.so",
      ) +
      builder.rpmbuildFailure(task),
    "builder-undefined-symbol":
      built +
      fails(
        "%build",
        "FAILED: specimen",
        "/usr/bin/ld: CMakeFiles/core.dir/codec.c.o: in function `checksum':",
        "codec.c:(.text+0x5c): undefined reference to `crc32_neon'",
        "collect2: error: ld returned 1 exit status",
        stopped,
      ),
  };
}
