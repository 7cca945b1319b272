import {
  archOf,
  binaryNames,
  builtPackages,
  driverCommand,
  isSource,
  projectPath,
  resultsPath,
  rpmFiles,
  sourceRpm,
  type Task,
  taskId,
} from "./task.ts";

type Level = "INFO" | "WARNING" | "ERROR";

/** The times, in Unix seconds, that a message may quote. */
type Clock = { readonly now: number; readonly start: number };

type Message = string | ((clock: Clock) => string);

/** One record, and how long the log is quiet after it. */
export type Entry = { readonly level: Level; readonly message: Message; readonly seconds: number };

/** How long each phase takes. A phase that is left out takes no time. */
export type Durations = Partial<
  Record<
    "starting" | "allocating" | "preparing" | "building" | "collecting" | "signing" | "publishing" | "finalizing",
    number
  >
>;

const documentRoot = "/var/lib/copr/public_html";
const downloads = "https://download.example.org";
const host = "192.0.2.10";
const hostInfo = `ResallocHost, ticket_id=4711, hostname=${host}`;
const heartbeatSeconds = 5;

export const info = (message: Message, seconds = 0): Entry => ({ level: "INFO", message, seconds });
export const warning = (message: Message): Entry => ({ level: "WARNING", message, seconds: 0 });
export const error = (message: Message): Entry => ({ level: "ERROR", message, seconds: 0 });

/** The text of the entries. Without a start, the last one is written at this moment. */
export function render(entries: readonly Entry[], startMs = Date.now() - totalSeconds(entries) * 1000): string {
  let atMs = startMs;
  let text = "";
  for (const { level, message, seconds } of entries) {
    const stamp = new Date(Math.round(atMs)).toISOString().replace("T", " ").replace(".", ",").slice(0, -1);
    const body = typeof message === "string" ? message : message({ now: atMs / 1000, start: startMs / 1000 });
    text += `[${stamp}][${level.padStart(6)}][PID:24680] ${body}\n`;
    atMs += seconds * 1000;
  }
  return text;
}

export const totalSeconds = (entries: readonly Entry[]) => entries.reduce((sum, entry) => sum + entry.seconds, 0);

// Whole runs

/** From the first record to the end of the building phase, which is where a live log spends most of its time. */
export const untilBuilding = (task: Task, durations: Durations = {}) => [
  ...starting(task, durations.starting),
  ...allocating(task, durations.allocating),
  ...preparing(task, durations.preparing),
  ...building(task, durations.building),
];

/** What follows the building phase when all goes well. */
export const successEnding = (task: Task, durations: Durations = {}) => [
  ...collecting(task, durations.collecting),
  ...(isSource(task) ? [] : [...signing(task, durations.signing), ...publishing(task, durations.publishing)]),
  ...finalizing(task, durations.finalizing),
  ...verdict(task, "succeeded"),
];

/** What follows the building phase when the builder reports a failure. */
export const failureEnding = (task: Task, durations: Durations = {}) => [
  ...collecting(task, durations.collecting),
  ...lateFailure(task, "Backend process error: No success file => build failure"),
];

export const succeeded = (task: Task, durations: Durations = {}) => [
  ...untilBuilding(task, durations),
  ...successEnding(task, durations),
];

export const failed = (task: Task, durations: Durations = {}) => [
  ...untilBuilding(task, durations),
  ...failureEnding(task, durations),
];

// Phases

export const starting = (task: Task, seconds = 0) =>
  spread(seconds, ["Marking build as starting", ...repositoryCheck(task)]);

export const allocating = (task: Task, seconds = 0) => [
  info("VM allocation process starts"),
  info(`Trying to allocate VM: ResallocHost, ticket_id=4711, requested_tags=['arch_${archOf(task)}', 'copr_builder']`),
  ...heartbeats(seconds),
];

export const preparing = (task: Task, seconds = 0) =>
  spread(seconds, [
    ...hostCheck(task),
    payload(task, "running"),
    "Sending fedora-messaging bus message in build.start",
    "Sending fedora-messaging bus message in chroot.start",
  ]);

export const building = (task: Task, seconds = 0) => [
  info(`Starting remote build: ${driverCommand(task)} --detached`),
  info("The copr-rpmbuild seems started, per:\nstdout: \nstderr: \n"),
  info("Downloading the builder-live.log file, attempt 1"),
  info(`Popen command started: ssh mockbuilder@${host} copr-rpmbuild-log`),
  info("Periodic builder liveness probe: alive"),
  ...heartbeats(seconds),
];

export const collecting = (task: Task, seconds = 0) =>
  spread(seconds, [
    "Downloading results from builder",
    `rsyncing of mockbuilder@${host}:/var/lib/copr-rpmbuild/results/ to ${directory(task)} started`,
    "rsyncing finished.",
    "VM Release request",
    "Searching for 'success' file in resultdir",
  ]);

export const signing = (task: Task, seconds = 0) => [
  ...signingStart(task),
  ...rpmFiles(task).flatMap((file, _, files) => signed(task, file, seconds / files.length)),
  info("Sign done"),
];

export const signingStart = (task: Task) => [
  info(`Going to sign pkgs from source: ${taskId(task)} in chroot: ${destination(task)}/${task.chroot}`),
  info(`Calling '/bin/sign -u ${signingKey(task)} -p' (attempt #1)`),
];

export const signed = (task: Task, file: string, seconds = 0) => [
  info(`Calling '/bin/sign -4 -h sha256 -u ${signingKey(task)} -r ${directory(task)}/${file}' (attempt #1)`, seconds),
  info(`signed rpm: ${directory(task)}/${file}`),
];

export const publishing = (task: Task, seconds = 0) =>
  spread(seconds, task.storage === "pulp" ? pulpMessages(task) : createrepoMessages(task, 0));

export const finalizing = (task: Task, seconds = 0) =>
  spread(seconds, [
    "Getting build details",
    ...(isSource(task) ? sourceDetails(task) : binaryDetails(task)),
    finishedBuild(task, "False"),
  ]);

/** The poll that fills the log while it waits for a builder or for the build. */
export function heartbeats(seconds: number): Entry[] {
  return Array.from({ length: Math.ceil(seconds / heartbeatSeconds) }, (_, beat) =>
    info("Checking for cancel request", Math.min(heartbeatSeconds, seconds - beat * heartbeatSeconds)),
  );
}

// Trouble. Each of these follows the building phase.

/** Gives up on the builder and gets as far as building on another one. */
export const hostRetry = (task: Task, retry = 1) => [
  error("SSH connection lost on #1 attempt, let's retry after 10s, Connection broke."),
  error(`Re-try request for task on '${hostInfo}': Unable to finish after 1 SSH attempts`),
  info("VM Release request"),
  info(`Retry #${retry} (on other host)`),
  ...spread(0, repositoryCheck(task)),
  ...allocating(task),
  ...spread(0, [...hostCheck(task), "Not re-notifying FE and msg buses for the new host."]),
  ...building(task),
];

/** Loses the connection but not the builder, so the builder log is refilled with the same text. */
export const reconnect = () => [
  error("SSH connection lost on #1 attempt, let's retry after 10s, Connection broke."),
  warning("SSH connection lost on #1 attempt, let's retry after 10s, Unable to finish after 1 SSH attempts"),
  info("Downloading the builder-live.log file, attempt 2"),
];

export const cancelEnding = (task: Task) => [...interrupt(), ...earlyFailure(task, "Build was canceled")];

/** The whole log of a worker that starts just after its build was canceled. */
export const forbidden = (task: Task) => [
  info("Marking build as starting"),
  ...earlyFailure(task, `Backend process error: Frontend forbade to start the job ${taskId(task)}`),
];

export const timeoutEnding = (task: Task) => [
  ...interrupt(),
  ...earlyFailure(task, "Backend process error: Build timeouted"),
];

export const hostsExhaustedEnding = (task: Task) =>
  earlyFailure(
    task,
    `Backend process error: Three host tried without success: {'${host}', '192.0.2.11', '192.0.2.12'}`,
  );

export function signingFailureEnding(task: Task): Entry[] {
  const path = `${directory(task)}/${sourceRpm(task)}`;
  const reason = `Rpm sign failed, affected rpms: ['${path}']`;
  return [
    ...collecting(task),
    ...signingStart(task),
    error(`failed to sign rpm: ${path} (in sign.py:171)`),
    ...lateFailure(task, reason, `Copr GPG signing problems: ${reason}`),
  ];
}

export const publishingFailureEnding = (task: Task) => [
  ...collecting(task),
  ...signing(task),
  ...spread(0, createrepoMessages(task, 1)),
  error("Createrepo failed"),
  ...lateFailure(task, "Backend process error: createrepo failed"),
];

export const lateFailure = (task: Task, reason: string, repeated = reason) => [
  error(`Build failed: ${reason}`),
  info(finishedBuild(task, "True")),
  error(repeated),
  ...verdict(task, "failed"),
];

export const earlyFailure = (task: Task, reason: string) => [
  error(reason),
  info("VM Release request"),
  warning("Switching not-finished job state to 'failed'"),
  ...verdict(task, "failed"),
];

export function verdict(task: Task, outcome: "succeeded" | "failed"): Entry[] {
  const compress = (log: string) => [
    `Compressing ${directory(task)}/${log} by gzip`,
    `Running command 'gzip ${directory(task)}/${log}' as PID 24700`,
  ];
  return spread(0, [
    ({ now, start }) => `Worker ${outcome} build, took ${(now - start).toFixed(3)}`,
    payload(task, outcome),
    "Sending fedora-messaging bus message in build.end",
    ...compress("builder-live.log"),
    `Finished after 0 seconds with exit code 0 (gzip ${directory(task)}/builder-live.log)`,
    ...compress("backend.log"),
  ]);
}

const spread = (seconds: number, messages: readonly Message[]) =>
  messages.map((message) => info(message, seconds / messages.length));

const destination = (task: Task) => documentRoot + projectPath(task);
const directory = (task: Task) => documentRoot + resultsPath(task);
const signingKey = (task: Task) => `${task.owner}#${task.project}@copr.example.org`;
const sourceUrl = (task: Task) => `${downloads}${resultsPath(task)}/${sourceRpm(task)}`;

const finishedBuild = (task: Task, hasFailed: "True" | "False") =>
  `Finished build: id=${task.id} failed=${hasFailed} timeout=${task.timeoutSeconds} destdir=${destination(task)} chroot=${task.chroot} `;

const interrupt = () => [
  info("Calling cancel callback, and waiting for thread.join()"),
  info("Canceling the build on the remote machine"),
  info("Cancel request succeeded\nout:\nerr:\n"),
];

function repositoryCheck(task: Task): string[] {
  if (isSource(task)) return [];
  const prediction =
    task.predictedMinutes === null
      ? `package ${task.package} not known to model, skipping`
      : `predicted ${task.predictedMinutes} min for ${task.package} on ${task.chroot} -> normal builder sufficient`;
  return [
    `Checking that ${downloads}${projectPath(task)}/${task.chroot}//repodata/repomd.xml exists`,
    "Checking for cancel request",
    `rpmeta: ${prediction}`,
  ];
}

const hostCheck = (task: Task) => [
  `Allocated host ${hostInfo}`,
  "Allocating ssh connection to builder",
  "Checking that builder machine is OK",
  "Installed copr-rpmbuild version: 1.8",
  `Running remote command: copr-builder-ready ${task.chroot}`,
  `Red Hat subscription not needed for ${task.chroot}\nBuilder is ready to be used\n`,
  "Filling build.info file with builder info",
];

function pulpMessages(task: Task): string[] {
  const repository = "/api/v3/repositories/rpm/rpm/0198c0de/";
  return [
    ...rpmFiles(task).flatMap((file, index, files) => [
      `Pulp: create_content: /api/v3/content/rpm/packages/upload/ ${directory(task)}/${file}`,
      `[${index + 1}/${files.length}] Uploaded to Pulp: ${directory(task)}/${file}`,
    ]),
    `Successfully modified Pulp repository content ${repository}`,
    `Pulp: publishing /api/v3/publications/rpm/rpm/ ${repository}`,
    "Pulp: polling task status: /api/v3/tasks/0198f00d/",
    `Successfully created Pulp publication of repository ${repository}`,
  ];
}

function createrepoMessages(task: Task, exitCode: number): string[] {
  const added = resultsPath(task).split("/").at(-1);
  const command = `copr-repo --batched ${destination(task)}/${task.chroot} --add ${added}`;
  return [
    `Incremental createrepo run, adding ${added} into ${downloads}${projectPath(task)}, (auto-create-repo=True)`,
    `Running command '${command}' as PID 24690`,
    `Finished after 2 seconds with exit code ${exitCode} (${command})`,
  ];
}

const sourceDetails = (task: Task) => [
  `Retrieving SRPM info from ${directory(task)}`,
  `SRPM URL: ${sourceUrl(task)}`,
  `build details: {'srpm_url': '${sourceUrl(task)}', 'pkg_name': '${task.package}', 'pkg_version': '${task.version}-${task.release}'}`,
];

function binaryDetails(task: Task): string[] {
  const packages = binaryNames(task).map((name) => `'${name} ${task.version}'`);
  return [
    `Listing built binary packages in ${directory(task)}`,
    `Built packages:\n[${packages.join(", ")}]`,
    "Retrieving pubkey",
    `Calling '/bin/sign -u ${signingKey(task)} -p' (attempt #1)`,
    `Added pubkey for user ${task.owner} project ${task.project} into: ${destination(task)}/pubkey.gpg`,
  ];
}

const statusCodes = { failed: 0, succeeded: 1, running: 3 };

function payload(task: Task, state: keyof typeof statusCodes): Message {
  const version = `${task.version}-${task.release}`;
  const hasResults = state === "succeeded";
  // A source build learns which package it is only by building it.
  const specifics = isSource(task)
    ? {
        arch: null,
        package_name: null,
        package_version: null,
        pkg_name: hasResults ? task.package : null,
        pkg_version: hasResults ? version : undefined,
        results: hasResults ? { name: task.package, epoch: null, version: task.version, release: task.release } : null,
      }
    : {
        arch: archOf(task),
        package_name: task.package,
        package_version: version,
        rpmeta_prediction: task.predictedMinutes,
        results: hasResults ? { packages: builtPackages(task) } : null,
      };
  return ({ now, start }) => {
    const build = {
      timeout: task.timeoutSeconds,
      frontend_base_url: "https://copr.example.org",
      project_owner: task.owner,
      project_name: task.project,
      project_dirname: task.dirname,
      started_on: start,
      ended_on: state === "running" ? null : now,
      status: statusCodes[state],
      chroot: task.chroot,
      task_id: taskId(task),
      build_id: task.id,
      ...specifics,
      storage: task.storage === "pulp" ? 1 : 0,
      results_repo_url: downloads + projectPath(task),
      result_dir: resultsPath(task).split("/").at(-1),
      id: task.id,
    };
    return `Sending build state back to frontend: ${JSON.stringify({ builds: [build] }, null, 4)}`;
  };
}
