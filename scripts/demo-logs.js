// Writes the logs that --demo replays into fixtures/demo. Every run writes the same bytes.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";
import { projectLogs } from "./demo-project-logs.js";

const { backend, builder, makeTask } = await importTypeScript("../test/support/logs.ts");

const demo = new URL("../fixtures/demo/", import.meta.url);
const startMs = Date.parse("2026-06-15T09:30:00.250Z");
const tile = { owner: "@demo", project: "maps", package: "tilepress", version: "3.2.0", timeoutSeconds: 7200 };
const tree = "/builddir/build/BUILD/tilepress-3.2.0";

const modules = {
  core: ["arena", "config", "logging", "thread_pool", "cache", "checksum", "units", "version"],
  geometry: ["point", "polygon", "bounds", "clip", "simplify", "projection", "rtree", "winding", "buffer", "hull"],
  io: ["geojson", "mbtiles", "pbf_reader", "varint", "shapefile", "png_writer", "webp_writer", "archive"],
  style: ["lexer", "parser", "selector", "expression", "color", "cascade", "zoom_range", "sprite"],
  text: ["font_stack", "glyph_atlas", "shaper", "line_break", "placement", "collision"],
  render: ["canvas", "rasterizer", "stroke", "dash", "gradient", "hillshade", "blend", "metatile", "scheduler"],
  server: ["listener", "router", "tile_handler", "metrics", "reload"],
};
const units = Object.entries(modules).flatMap(([module, names]) => names.map((name) => ({ module, name })));

const basePackages = [
  "filesystem-3.18-50",
  "glibc-2.42-4",
  "bash-5.3.0-2",
  "coreutils-9.7-6",
  "tar-1.35-6",
  "rpm-build-6.0.0-1",
];
const dependencies = [
  "cmake-3.31.6-4",
  "ninja-build-1.13.1-2",
  "gcc-c++-15.2.1-2",
  "freetype-devel-2.13.3-3",
  "harfbuzz-devel-11.5.1-1",
  "libpng-devel-1.6.50-2",
  "sqlite-devel-3.50.2-2",
];

// When each chroot starts, how long it waits for a builder and how long it builds, in seconds.
const matrix = [
  { chroot: "fedora-43-x86_64", delay: 0, allocating: 22, building: 335, predictedMinutes: 8 },
  { chroot: "fedora-43-aarch64", delay: 6, allocating: 38, building: 410, predictedMinutes: 10 },
  { chroot: "fedora-43-ppc64le", delay: 21, allocating: 64, building: 540, predictedMinutes: 13 },
  { chroot: "fedora-43-i386", delay: 9, allocating: 27, building: 240, predictedMinutes: 9, fails: true },
  { chroot: "fedora-rawhide-x86_64", delay: 3, allocating: 31, building: 465, predictedMinutes: 11 },
  { chroot: "epel-10-x86_64", delay: 14, allocating: 19, building: 290, predictedMinutes: 7 },
];

rmSync(demo, { recursive: true, force: true });
writeSingle();
for (const row of matrix) writeMatrixChroot(row);
writeProject();

function writeSingle() {
  const subpackages = ["libs", "devel", "server", "debuginfo"];
  const task = makeTask({ ...tile, id: 9000001, subpackages, predictedMinutes: 14 });
  const durations = {
    starting: 1.2,
    allocating: 58,
    preparing: 9,
    building: 472,
    collecting: 14,
    signing: 96,
    publishing: 62,
    finalizing: 8,
  };
  const records = backend.render(backend.succeeded(task, durations), startMs);
  writeLogs("single/", records, successfulBuild(task, ["", "_simd", "_detail"]));
}

function writeMatrixChroot({ chroot, delay, predictedMinutes, fails, ...times }) {
  const task = makeTask({ ...tile, id: 9000002, chroot, subpackages: ["libs", "devel"], predictedMinutes });
  const durations = {
    starting: 0.8,
    preparing: 6,
    collecting: 8,
    signing: 36,
    publishing: 28,
    finalizing: 4,
    ...times,
  };
  const entries = fails ? backend.failed(task, durations) : backend.succeeded(task, durations);
  const output = fails ? failedBuild(task, [""]) : successfulBuild(task, [""]);
  writeLogs(`matrix/${chroot}/`, backend.render(entries, startMs + delay * 1000), output);
  if (fails) writeFileSync(new URL(`matrix/${chroot}/last-good.log`, demo), lastGoodBuild(chroot));
}

/** The build before, in an older buildroot. src/demo/matrix.ts has the failure compared with it. */
function lastGoodBuild(chroot) {
  const task = makeTask({ ...tile, id: 8999870, chroot });
  const older = { "15.2.1-2": "15.1.1-5", "11.5.1-1": "11.2.1-1", "2.42-4": "2.42-1" };
  const log = untilCompiling(task) + builder.successEnding(task);
  return Object.entries(older).reduce((text, [now, then]) => text.replaceAll(now, then), log);
}

function writeProject() {
  const directory = new URL("project/", demo);
  mkdirSync(directory);
  for (const [name, text] of Object.entries(projectLogs({ backend, builder, makeTask }, startMs))) {
    writeFileSync(new URL(`${name}.log`, directory), text);
  }
}

function writeLogs(path, records, output) {
  const directory = new URL(path, demo);
  mkdirSync(directory, { recursive: true });
  writeFileSync(new URL("backend.log", directory), records);
  writeFileSync(new URL("builder-live.log", directory), output);
}

/** `variants` are the file name suffixes of each unit: the more there are, the longer the log. */
function successfulBuild(task, variants) {
  const steps = compileSteps(variants);
  return (
    untilCompiling(task) +
    compile(steps, 1, steps.length) +
    install() +
    check(variants.slice(0, 2)) +
    builder.files(task) +
    builder.success(task)
  );
}

// size_t is narrower than uint64_t on 32-bit machines only, so this fails in one chroot.
function failedBuild(task, variants) {
  const steps = compileSteps(variants);
  const broken = steps.findIndex((step) => step.includes("metatile")) + 1;
  const object = "src/render/CMakeFiles/render.dir/metatile.cpp.o";
  const file = "../src/render/metatile.cpp";
  return (
    untilCompiling(task) +
    compile(steps, 1, broken) +
    builder.lines(
      `FAILED: ${object}`,
      `/usr/bin/g++ -I../include -O2 -g -Wall -Werror=format-security -m32 -march=i686 -std=c++20 -o ${object} -c ${file}`,
      `${file}: In member function ‘void tilepress::Metatile::reserve(uint64_t)’:`,
      `${file}:142:31: error: no matching function for call to ‘min(uint64_t&, size_t)’`,
      "  142 |     const auto size = std::min(wanted, pixels_.max_size());",
      "      |                       ~~~~~~~~^~~~~~~~~~~~~~~~~~~~~~~~~~~~",
      `${file}:142:31: note:   deduced conflicting types for parameter ‘const _Tp’ (‘long long unsigned int’ and ‘unsigned int’)`,
    ) +
    compile(steps, broken + 1, broken + 7) +
    builder.lines("ninja: build stopped: subcommand failed.") +
    builder.sectionFailure(task, "%build")
  );
}

function untilCompiling(task) {
  return (
    builder.header(task) +
    builder.source(task) +
    builder.buildroot(task, basePackages) +
    builder.srpm(task) +
    builder.builddep(task, dependencies) +
    builder.prep(task) +
    builder.section(
      "%build",
      "+ /usr/bin/cmake -S . -B redhat-linux-build -G Ninja -DCMAKE_INSTALL_PREFIX=/usr",
      "-- The CXX compiler identification is GNU 15.2.1",
      "-- Performing Test HAVE_STD_EXPECTED - Failed",
      '-- Found Freetype: /usr/lib/libfreetype.so (found version "2.13.3")',
      "-- Could NOT find Doxygen (missing: DOXYGEN_EXECUTABLE)",
      "-- Configuring done (3.4s)",
      "+ /usr/bin/cmake --build redhat-linux-build -j8",
    )
  );
}

function compileSteps(variants) {
  const libraries = Object.entries(modules).flatMap(([module, names]) => [
    ...names.flatMap((name) =>
      variants.map((variant) => `Building CXX object src/${module}/CMakeFiles/${module}.dir/${name}${variant}.cpp.o`),
    ),
    `Linking CXX static library src/${module}/libtilepress_${module}.a`,
  ]);
  const tests = units.map(({ name }) => `Building CXX object tests/CMakeFiles/tests.dir/${name}_test.cpp.o`);
  return [
    ...libraries,
    ...tests,
    "Linking CXX shared library libtilepress.so.3.2.0",
    "Linking CXX executable tilepress",
  ];
}

function compile(steps, first, last) {
  const warning = builder.lines(
    "../src/style/cascade.cpp:57:14: warning: unused variable ‘inherited’ [-Wunused-variable]",
    "   57 |   const bool inherited = rule.parent != nullptr;",
    "      |              ^~~~~~~~~",
  );
  const output = builder.ninja(first, last, steps.length, (step) => steps[step - 1]);
  return output.replace("/cascade.cpp.o\n", `$&${warning}`);
}

function install() {
  const headers = Object.keys(modules).map((module) => `include/tilepress/${module}.hpp`);
  return builder.section(
    "%install",
    "+ /usr/bin/cmake --install redhat-linux-build",
    ...["bin/tilepress", "lib64/libtilepress.so.3.2.0", ...headers].map(
      (path) => `-- Installing: ${tree}/BUILDROOT/usr/${path}`,
    ),
    "+ /usr/lib/rpm/check-rpaths",
    "+ /usr/lib/rpm/brp-compress",
  );
}

function check(variants) {
  const names = units.flatMap(({ module, name }) => variants.map((variant) => `${module}.${name}${variant}`));
  const rows = names.map((name, index) => {
    const counter = `${index + 1}`.padStart(`${names.length}`.length);
    const seconds = (((index * 37 + name.length * 11) % 240) / 100).toFixed(2);
    return `${counter}/${names.length} Test ${`#${index + 1}`.padStart(4)}: ${`${name} `.padEnd(32, ".")}   Passed    ${seconds} sec`;
  });
  return builder.section(
    "%check",
    "+ /usr/bin/ctest --test-dir redhat-linux-build --output-on-failure -j8",
    ...rows,
    "",
    `100% tests passed, 0 tests failed out of ${names.length}`,
  );
}

// Node 20 cannot import TypeScript.
async function importTypeScript(path) {
  const entryPoints = [fileURLToPath(new URL(path, import.meta.url))];
  const { outputFiles } = buildSync({ entryPoints, bundle: true, format: "esm", write: false });
  return import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
}
