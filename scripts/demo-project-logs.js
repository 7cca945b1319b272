// The logs of --demo=project, by name. src/demo/logs.ts makes them out to each package and chroot.

const sources = ["arena", "buffer", "codec", "config", "filter", "frame", "index", "parser", "queue", "stream"];
const steps = sources.flatMap((name) =>
  ["", "_io", "_util", "_table", "_debug", "_test"].map(
    (part) => `Building C object CMakeFiles/core.dir/${name}${part}.c.o`,
  ),
);
// src/demo/timetable.ts knows some of these versions, and upgrades them.
const basePackages = ["bash-5.3.0-2", "binutils-2.45-1", "glibc-2.42-4", "libgcc-15.2.1-2", "rpm-build-6.0.0-1"];
const dependencies = [
  "cmake-3.31.6-4",
  "cpp-15.2.1-2",
  "gcc-15.2.1-2",
  "glibc-devel-2.42-4",
  "ninja-build-1.13.1-2",
  "openssl-devel-3.5.1-3",
];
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
  const untilBuilddep =
    builder.header(task) + builder.source(task) + builder.buildroot(task, basePackages) + builder.srpm(task);
  const untilPrep = untilBuilddep + builder.builddep(task, dependencies) + builder.prep(task);
  const untilCompiling = untilPrep + section("%build", "+ /usr/bin/cmake -S . -B redhat-linux-build -G Ninja");
  const built = untilCompiling + compile(steps.length);
  const lacks = (name) => untilBuilddep + builder.builddepStart(task) + builder.missingDependency(task, name);
  const fails = (stage, ...output) => lines(...output) + builder.sectionFailure(task, stage);
  const stopped = "ninja: build stopped: subcommand failed.";

  return {
    "backend-succeeded": backend.render(backend.succeeded(task, durations), startMs),
    "backend-failed": backend.render(backend.failed(task, { ...durations, collecting: 30 }), startMs),
    "builder-succeeded": built + builder.successEnding(task),
    "builder-missing-library": lacks("pkgconfig(dune)"),
    "builder-missing-in-epel": lacks("tinsel-devel >= 2.4"),
    "builder-stricter-warning":
      untilCompiling +
      compile(21) +
      fails(
        "%build",
        "FAILED: CMakeFiles/core.dir/config_table.c.o",
        "/usr/bin/gcc -O2 -g -Wall -Werror -o CMakeFiles/core.dir/config_table.c.o -c ../src/config_table.c",
        "../src/config_table.c: In function ‘table_load’:",
        "../src/config_table.c:74:9: error: variable ‘count’ set but not used [-Werror=unused-but-set-variable=]",
        "   74 |     int count = 0;",
        "      |         ^~~~~",
        "cc1: all warnings being treated as errors",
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
        "1/5 Test #1: frame_roundtrip ..................   Passed    0.12 sec",
        "2/5 Test #2: header_byte_order ................***Failed    0.03 sec",
        "expected 0x0000002a, got 0x2a000000",
        "3/5 Test #3: stream_seek ......................   Passed    0.41 sec",
        "4/5 Test #4: index_checksum ...................***Failed    0.08 sec",
        "expected 0x1c291ca3, got 0xa31c291c",
        "5/5 Test #5: read_old_format ..................***Failed    0.02 sec",
        "bad magic number",
        "",
        "40% tests passed, 3 tests failed out of 5",
        "",
        "The following tests FAILED:",
        "\t  2 - header_byte_order (Failed)",
        "\t  4 - index_checksum (Failed)",
        "\t  5 - read_old_format (Failed)",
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
