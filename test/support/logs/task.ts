/** One chroot of one build: what both of its logs are written about. */
export type Task = {
  readonly id: number;
  readonly owner: string;
  readonly project: string;
  readonly dirname: string;
  readonly chroot: string;
  readonly package: string;
  readonly version: string;
  readonly release: string;
  /** Suffixes of the binary packages beside the main one. */
  readonly subpackages: readonly string[];
  readonly timeoutSeconds: number;
  readonly predictedMinutes: number | null;
  readonly storage: "pulp" | "createrepo";
};

export function makeTask(overrides: Partial<Task> = {}): Task {
  const project = overrides.project ?? "tools";
  return {
    id: 9000123,
    owner: "@demo",
    project,
    dirname: project,
    chroot: "fedora-43-x86_64",
    package: "hello",
    version: "2.4.1",
    release: "1",
    subpackages: ["libs"],
    timeoutSeconds: 18000,
    predictedMinutes: 15,
    storage: "pulp",
    ...overrides,
  };
}

export const sourceTask = (task: Task): Task => ({ ...task, chroot: "srpm-builds", predictedMinutes: null });

export const isSource = (task: Task) => task.chroot === "srpm-builds";

export const taskId = (task: Task) => (isSource(task) ? `${task.id}` : `${task.id}-${task.chroot}`);

export const projectPath = (task: Task) => `/results/${task.owner}/${task.dirname}`;

export function resultsPath(task: Task): string {
  const id = String(task.id).padStart(8, "0");
  return `${projectPath(task)}/${task.chroot}/${isSource(task) ? id : `${id}-${task.package}`}`;
}

export const archOf = (task: Task) => task.chroot.slice(task.chroot.lastIndexOf("-") + 1).replace("i386", "i686");

export function distOf(task: Task): string {
  const release = task.chroot.match(/-(\d+)-[^-]+$/)?.[1] ?? "44";
  return /^(epel|centos)/.test(task.chroot) ? `el${release}` : `fc${release}`;
}

export const binaryNames = (task: Task) => [task.package, ...task.subpackages.map((name) => `${task.package}-${name}`)];

export const nvr = (task: Task, name = task.package) => `${name}-${task.version}-${task.release}.${distOf(task)}`;

export const sourceRpm = (task: Task) => `${nvr(task)}.src.rpm`;

export const binaryRpms = (task: Task) => binaryNames(task).map((name) => `${nvr(task, name)}.${archOf(task)}.rpm`);

/** Every file that gets signed, in the order in which the backend log signs them. */
export const rpmFiles = (task: Task) => [...binaryRpms(task), sourceRpm(task)];

export function builtPackages(task: Task) {
  const common = { epoch: null, version: task.version, release: `${task.release}.${distOf(task)}` };
  return [
    ...binaryNames(task).map((name) => ({ name, ...common, arch: archOf(task) })),
    { name: task.package, ...common, arch: "src" },
  ];
}

export function driverCommand(task: Task): string {
  const routes = "https://copr.example.org/backend";
  const what = isSource(task)
    ? `--srpm --task-url ${routes}/get-srpm-build-task/${task.id}`
    : `--task-url ${routes}/get-build-task/${taskId(task)} --chroot ${task.chroot}`;
  return `copr-rpmbuild --verbose --drop-resultdir ${what}`;
}

export const manyChroots = (count: number) => Array.from({ length: count }, (_, index) => `fedora-${index + 1}-x86_64`);
