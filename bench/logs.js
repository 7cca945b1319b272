import { appendFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

const flags = [
  "-O2 -flto=auto -ffat-lto-objects -fexceptions -g -grecord-gcc-switches -pipe -Wall -Werror=format-security",
  "-Wp,-U_FORTIFY_SOURCE,-D_FORTIFY_SOURCE=3 -specs=/usr/lib/rpm/redhat/redhat-hardened-cc1 -fstack-protector-strong",
  "-m64 -march=x86-64 -mtune=generic -fasynchronous-unwind-tables -fcf-protection -std=gnu++20 -fPIC",
].join(" ");
const tree = "/builddir/build/BUILD/atlas-4.1-build/atlas-4.1";
const nouns = ["buffer", "error_codes", "parser", "socket", "layout", "failover", "index", "codec", "scheduler"];

export const cause = "error: ‘flush_pending’ was not declared in this scope";

export const header = `Task:
{'build_id': 9000400,
 'chroot': 'fedora-43-x86_64',
 'package_name': 'atlas',
 'package_version': '4.1-1',
 'project_name': 'bench',
 'project_owner': '@demo',
 'timeout': 108000}

Start: build phase for atlas-4.1-1.fc43.src.rpm
Start: rpmbuild atlas-4.1-1.fc43.src.rpm
Executing(%build): /bin/sh -e /var/tmp/rpm-tmp.b3NcH1
+ /usr/bin/cmake --build redhat-linux-build -j8 --verbose -- -k0
`;

const ending = `ninja: build stopped: cannot make progress due to previous errors.
error: Bad exit status from /var/tmp/rpm-tmp.b3NcH1 (%build)

RPM build errors:
    Bad exit status from /var/tmp/rpm-tmp.b3NcH1 (%build)
Finish: rpmbuild atlas-4.1-1.fc43.src.rpm
ERROR: Exception(/var/lib/copr-rpmbuild/results/atlas-4.1-1.fc43.src.rpm) Config(fedora-43-x86_64) 95 minutes 2 seconds

Copr build error: Build failed
`;

/** One step of a verbose C++ build: a long command line, and every fourth time a warning with its quoted source. */
export function compileStep(step) {
  const hash = Math.imul(step + 1, 2654435761) >>> 0;
  const file = `src/${nouns[hash % 9]}/${nouns[(hash >> 4) & 7]}_${hash.toString(36)}.cpp`;
  const command = `[${step + 1}/9999999] /usr/bin/g++ -I${tree}/include ${flags} -MD -MT ${file}.o -o ${file}.o -c ${tree}/${file}\n`;
  if (step % 4 !== 0) return command;
  const line = 10 + (hash % 900);
  return `${command}In file included from ${tree}/${file}:7:
${tree}/include/atlas/status.h: In function ‘int atlas::check(int)’:
${tree}/include/atlas/status.h:${line}:13: warning: unused variable ‘last_error’ [-Wunused-variable]
  ${line} |         int last_error = READ_FAILED;
      |             ^~~~~~~~~~
`;
}

/** What a script prints that installs files one by one. */
export function traceStep(step) {
  const file = `${nouns[step % 9]}_${step.toString(36)}.h`;
  return `+ for header in include/atlas/*.h
+ install -p -m 644 include/atlas/${file} ${tree}/BUILDROOT/usr/include/atlas/${file}
`;
}

/** One of the errors of a build that goes on after them, each in another file. */
export function errorStep(step) {
  const name = `${nouns[step % 9]}_${step.toString(36)}`;
  const line = 10 + (step % 900);
  return `${tree}/src/${name}.cpp:${line}:13: error: ‘${name}’ was not declared in this scope
  ${line} |     return ${name}(queue);
      |            ^~~~~~~~~~
`;
}

/** A failed build's log of about `bytes`, and its gzipped twin. The cause is near the top, with all the rest after it. */
export function writeFailedLog(path, bytes, stepText = compileStep) {
  const append = (text) => {
    appendFileSync(path, text);
    appendFileSync(`${path}.gz`, gzipSync(text, { level: 1 }));
    return Buffer.byteLength(text);
  };
  writeFileSync(path, "");
  writeFileSync(`${path}.gz`, "");
  const failure = `${compileStep(0)}FAILED: src/io/queue.cpp.o\n${tree}/src/io/queue.cpp:88:5: ${cause}\n`;
  // A script stops at the command that fails, so no trace can follow that.
  const failsLast = stepText === traceStep;
  let written = append(failsLast ? header : header + failure);
  for (let step = 1; written < bytes; step += 2000) {
    written += append(Array.from({ length: 2000 }, (_, index) => stepText(step + index)).join(""));
  }
  append(failsLast ? `+ ninja\n${failure}${ending}` : ending);
}

export function backendRecord(message, at = Date.now()) {
  const time = new Date(at).toISOString().replace("T", " ").replace(".", ",").slice(0, -1);
  return `[${time}][  INFO][PID:4242] ${message}\n`;
}

/** A `backend.log` that has been building for ten minutes. */
export function buildingBackendLog() {
  return [
    "Marking build as starting",
    "rpmeta: predicted 57 min for atlas on fedora-43-x86_64 -> normal builder sufficient",
    "VM allocation process starts",
    "Allocating ssh connection to builder",
    "Downloading the builder-live.log file, attempt 1",
  ]
    .map((message, index) => backendRecord(message, Date.now() - 600_000 + index * 5000))
    .join("");
}

/** The `backend.log` of a build that has succeeded with this many packages. */
export function signingBackendLog(packages) {
  const results = "/var/lib/copr/public_html/results/@demo/bench/fedora-43-x86_64/09000400-atlas";
  const signed = Array.from(
    { length: packages },
    (_, index) => `signed rpm: ${results}/atlas-part${index}-4.1-1.fc43.noarch.rpm`,
  );
  const messages = [
    `Going to sign pkgs from source: 9000400-fedora-43-x86_64 in chroot: ${results}`,
    ...signed,
    "Worker succeeded build, took 600",
  ];
  return buildingBackendLog() + messages.map((message) => backendRecord(message)).join("");
}

/** A results directory in the middle of `%build`. */
export function writeRunningBuild(directory, steps) {
  writeFileSync(`${directory}/backend.log`, buildingBackendLog());
  writeFileSync(
    `${directory}/builder-live.log`,
    header + Array.from({ length: steps }, (_, step) => compileStep(step)).join(""),
  );
}
