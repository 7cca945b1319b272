import {
  archOf,
  binaryNames,
  binaryRpms,
  builtPackages,
  distOf,
  driverCommand,
  isSource,
  nvr,
  sourceRpm,
  type Task,
  taskId,
} from "./task.ts";

export type Section = "%prep" | "%generate_buildrequires" | "%conf" | "%build" | "%install" | "%check";

const script = "/var/tmp/rpm-tmp.Xq3f7L";
const results = "/var/lib/copr-rpmbuild/results";

export const lines = (...texts: readonly string[]) => texts.map((text) => `${text}\n`).join("");

/** The 1-based number of the first line that holds the text, as `sed -n` counts. */
export function lineOf(log: string, text: string): number {
  const index = log.indexOf(text);
  if (index === -1) throw new Error(`The log does not hold ${JSON.stringify(text)}.`);
  return log.slice(0, index).split("\n").length;
}

// Whole logs

/** Everything up to the first line of %build. */
export const untilBuild = (task: Task) =>
  header(task) + source(task) + buildroot(task) + srpm(task) + builddep(task) + prep(task) + section("%build");

/** What follows the compiling when all goes well. */
export const successEnding = (task: Task) =>
  section("%install", "+ /usr/bin/cmake --install redhat-linux-build") +
  section("%check", "+ /usr/bin/ctest --test-dir redhat-linux-build") +
  files(task) +
  success(task);

/** What follows `ninja(1, 4, 10)` when the fifth step does not compile. */
export const failureEnding = (task: Task, cause = compileCause) =>
  compileError(cause) +
  ninja(6, 8, 10) +
  lines("ninja: build stopped: subcommand failed.") +
  sectionFailure(task, "%build");

export const succeeded = (task: Task) =>
  isSource(task) ? sourceSucceeded(task) : untilBuild(task) + ninja(1, 10, 10) + successEnding(task);

export const failed = (task: Task, cause = compileCause) =>
  isSource(task) ? sourceFailed(task) : untilBuild(task) + ninja(1, 4, 10) + failureEnding(task, cause);

export const compileCause = "../src/greeting.cpp:88:12: error: ‘salutation’ was not declared in this scope";
export const sourceCause = "fatal: repository 'https://git.example.org/demo/gone.git/' not found";

// Stages

export function header(task: Task): string {
  const quoted = (value: string) => (isSource(task) ? "None" : `'${value}'`);
  return lines(
    "Warning: Permanently added '192.0.2.10' (ED25519) to the list of known hosts.\r",
    "",
    "You can reproduce this build on your computer by running:",
    "",
    "  sudo dnf install copr-rpmbuild",
    `  /usr/bin/${driverCommand(task)}`,
    "",
    "",
    "Version: 1.8",
    "PID: 3100",
    "Logging PID: 3102",
    "Task:",
    "{'appstream': False,",
    ` 'build_id': ${task.id},`,
    ` 'chroot': ${quoted(task.chroot)},`,
    " 'enable_net': False,",
    ` 'package_name': ${quoted(task.package)},`,
    ` 'package_version': ${quoted(`${task.version}-${task.release}`)},`,
    ` 'project_dirname': '${task.dirname}',`,
    ` 'project_name': '${task.project}',`,
    ` 'project_owner': '${task.owner}',`,
    ` 'source_type': ${isSource(task) ? 8 : "None"},`,
    ` 'task_id': '${taskId(task)}',`,
    ` 'timeout': ${task.timeoutSeconds}}`,
    "",
  );
}

export const source = (task: Task) =>
  clone(task) + commandBlock("dist-git-client sources", { stderr: `INFO: Downloading ${tarball(task)}` });

export const buildroot = (task: Task, packages = ["bash-5.3.0-2", "coreutils-9.7-6", "rpm-build-6.0.0-1"]) =>
  lines(
    `Running (timeout=${task.timeoutSeconds}): unbuffer mock --spec ${spec(task)} --resultdir ${results} -r ${results}/configs/child.cfg`,
    "INFO: mock.py version 6.5 starting (python version = 3.14.0, NVR = mock-6.5-1.fc43)",
    "Start: run",
    `INFO: Start(${spec(task)})  Config(${task.chroot})`,
    "Start(bootstrap): chroot init",
    "Finish(bootstrap): chroot init",
    "Start: chroot init",
    "Start: installing minimal buildroot with dnf5",
  ) +
  dnf5(task, packages) +
  lines("Finish: installing minimal buildroot with dnf5", "Finish: chroot init");

export const srpm = (task: Task) =>
  lines(
    "Start: buildsrpm",
    "Start: rpmbuild -bs",
    `Building target platforms: ${archOf(task)}`,
    `Wrote: /builddir/build/SRPMS/${sourceRpm(task)}`,
    "Finish: rpmbuild -bs",
    "Finish: buildsrpm",
    `INFO: Done(${spec(task)}) Config(child) 0 minutes 21 seconds`,
    `INFO: Start(${results}/${sourceRpm(task)})  Config(${task.chroot})`,
    "Start: chroot init",
    "Finish: chroot init",
  );

export const builddepStart = (task: Task) =>
  lines(
    `Start: build phase for ${sourceRpm(task)}`,
    `Start: build setup for ${sourceRpm(task)}`,
    `Wrote: /builddir/build/SRPMS/${sourceRpm(task)}`,
  );

export const builddep = (task: Task, packages = ["cmake-3.31.6-4", "gcc-c++-15.2.1-2", "ninja-build-1.13.1-2"]) =>
  builddepStart(task) + dnf5(task, packages) + lines(`Finish: build setup for ${sourceRpm(task)}`);

export const prep = (task: Task) =>
  lines(`Start: rpmbuild ${sourceRpm(task)}`, `Executing(%mkbuilddir): /bin/sh -e ${script}`) +
  section("%prep", `+ /usr/lib/rpm/rpmuncompress -x /builddir/build/SOURCES/${tarball(task)}`);

export const section = (name: Section, ...output: readonly string[]) =>
  lines(`Executing(${name}): /bin/sh -e ${script}`, "+ umask 022", ...output);

export function ninja(
  first: number,
  last: number,
  total: number,
  describe = (step: number) => `Building CXX object src/CMakeFiles/core.dir/unit${step}.cpp.o`,
): string {
  let text = "";
  for (let step = first; step <= last; step++) text += `[${step}/${total}] ${describe(step)}\n`;
  return text;
}

export const files = (task: Task) =>
  lines(
    ...binaryNames(task).flatMap((name) => [
      `Processing files: ${nvr(task, name)}.${archOf(task)}`,
      `Provides: ${name} = ${task.version}-${task.release}.${distOf(task)}`,
    ]),
    "Checking for unpackaged file(s): /usr/lib/rpm/check-files /builddir/build/BUILD/BUILDROOT",
    ...binaryRpms(task).map((file) => `Wrote: /builddir/build/RPMS/${file}`),
  );

// Endings

export const success = (task: Task) =>
  lines(
    `Executing(rmbuild): /bin/sh -e ${script}`,
    `Finish: rpmbuild ${sourceRpm(task)}`,
    `Finish: build phase for ${sourceRpm(task)}`,
    `INFO: Done(${results}/${sourceRpm(task)}) Config(child) 9 minutes 12 seconds`,
    "Finish: run",
    "Running RPMResults tool",
    "Package info:",
    JSON.stringify({ packages: builtPackages(task) }),
    "RPMResults finished",
  );

export const compileError = (cause = compileCause) =>
  lines(
    "[5/10] Building CXX object src/CMakeFiles/core.dir/greeting.cpp.o",
    "FAILED: src/CMakeFiles/core.dir/greeting.cpp.o",
    "/usr/bin/g++ -O2 -Wall -Werror=format-security -o src/CMakeFiles/core.dir/greeting.cpp.o -c ../src/greeting.cpp",
    cause,
    "   88 |     return salutation + name;",
    "      |            ^~~~~~~~~~",
  );

/** The echoes of a spec section that exits with an error. */
export const sectionFailure = (task: Task, name: Section) =>
  lines(
    `error: Bad exit status from ${script} (${name})`,
    "",
    "RPM build errors:",
    `    Bad exit status from ${script} (${name})`,
  ) + rpmbuildFailure(task);

export const rpmbuildFailure = (task: Task) =>
  lines(`Finish: rpmbuild ${sourceRpm(task)}`) +
  mockFailure(task, `/usr/bin/rpmbuild -bb --target ${archOf(task)} /builddir/build/originals/${task.package}.spec`);

/** What follows `builddepStart` when no repository has the dependency. */
export const missingDependency = (task: Task, dependency: string) =>
  lines(
    "Updating and loading repositories:",
    "Repositories loaded.",
    "Failed to resolve the transaction:",
    `No match for argument: ${dependency}`,
    `Finish: build setup for ${sourceRpm(task)}`,
  ) + mockFailure(task, `/usr/bin/dnf5 builddep /builddir/build/SRPMS/${sourceRpm(task)}`);

export const timeout = (task: Task) => lines(" !! Copr timeout => sending INT") + rpmbuildFailure(task);

const mockFailure = (task: Task, command: string) =>
  lines(
    `Finish: build phase for ${sourceRpm(task)}`,
    `ERROR: Exception(${results}/${sourceRpm(task)}) Config(${task.chroot}) 4 minutes 2 seconds`,
    `INFO: Results and/or logs in: ${results}`,
    "Start: clean chroot",
    "Finish: clean chroot",
    "ERROR: Command failed: ",
    ` # ${command}`,
    "",
    "Copr build error: Build failed",
  );

const sourceSucceeded = (task: Task) =>
  header(task) +
  clone(task) +
  commandBlock(`rpkg srpm --outdir ${results}`, { stdout: `Wrote: ${results}/${sourceRpm(task)}` }) +
  lines(
    `Output: ['${sourceRpm(task)}']`,
    "Running SRPMResults tool",
    `Package info: ${JSON.stringify({ name: task.package, epoch: null, version: task.version, release: task.release })}`,
    "SRPMResults finished",
  );

const sourceFailed = (task: Task) =>
  header(task) +
  commandBlock(`git clone https://git.example.org/demo/gone.git ${workdir(task)}`, { code: 128, stderr: sourceCause }) +
  lines(`Copr build error: ${sourceCause}`);

const workdir = (task: Task) => `/var/lib/copr-rpmbuild/workspace/workdir-k2v9/${task.package}`;
const spec = (task: Task) => `${workdir(task)}/${task.package}.spec`;
const tarball = (task: Task) => `${task.package}-${task.version}.tar.gz`;

const clone = (task: Task) =>
  commandBlock(`git clone https://git.example.org/${task.project}/${task.package} ${workdir(task)}`, {
    stderr: `Cloning into '${workdir(task)}'...`,
  });

function commandBlock(command: string, { code = 0, stdout = "", stderr = "" }): string {
  const words = command.split(" ").map((word) => `'${word}'`);
  return lines(
    `Running: ${command}`,
    "",
    `cmd: [${words.join(", ")}]`,
    "cwd: .",
    `rc: ${code}`,
    `stdout: ${stdout}`,
    `stderr: ${stderr}`,
    "",
  );
}

function dnf5(task: Task, packages: readonly string[]): string {
  const names = packages.map((name) => `${name}.${distOf(task)}.${archOf(task)}`);
  const installs = ["Verify package files", "Prepare transaction", ...names.map((name) => `Installing ${name}`)];
  return lines(
    "Updating and loading repositories:",
    "Repositories loaded.",
    "Package  Arch  Version  Repository  Size",
    "Installing:",
    ...packages.map(
      (name) => ` ${name.replace(/-(?=[^-]+-[^-]+$)/, ` ${archOf(task)} `)}.${distOf(task)} fedora 1.0 MiB`,
    ),
    "Transaction Summary:",
    ` Installing:       ${names.length} packages`,
    ...names.map(dnfRow),
    "Running transaction",
    ...installs.map(dnfRow),
    "Complete!",
  );
}

function dnfRow(label: string, index: number, all: readonly string[]): string {
  const counter = `[${String(index + 1).padStart(String(all.length).length)}/${all.length}]`;
  const amount = (factor: number) => (((label.length * factor + index * 131) % 900) / 10 + 1).toFixed(1).padStart(5);
  return `${`${counter} ${label}`.padEnd(39).slice(0, 39)} 100% | ${amount(71)} MiB/s | ${amount(29)} KiB |  00m00s`;
}
