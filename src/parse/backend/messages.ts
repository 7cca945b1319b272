import type { BackendEvent, SshAccess } from "../../model/backend-log.ts";
import { type Identity, identityInPath } from "../../model/identity.ts";
import { splitRpmFileName } from "../../model/signed-package.ts";
import { sourceChroot, type WorkerPhase } from "../../model/vocabulary.ts";

type Groups = Readonly<Record<string, string | undefined>>;

export interface Message {
  readonly sample: string;
  readonly pattern: RegExp;
  readonly events: (groups: Groups, text: string) => BackendEvent[];
}

const reachPhase = (phase: WorkerPhase): BackendEvent => ({ kind: "phase-reached", phase });
const identify = (identity: Identity): BackendEvent => ({ kind: "identified", identity });
const opensPhase = (phase: WorkerPhase) => (): BackendEvent[] => [reachPhase(phase)];
const identifyFromPath = (_: Groups, text: string): BackendEvent[] => [identify(identityInPath(text))];
const heartbeat = (): BackendEvent[] => [{ kind: "heartbeat" }];
const sshEvents = (ssh: Partial<SshAccess>): BackendEvent[] => [{ kind: "ssh-told", ssh }];

/** Before March 2024, Copr put two line breaks before this message, so it can stand below its record's first line. */
export const builderKeptMessage = "Keeping builder alive for user SSH";

const results = "/var/lib/copr/public_html/results/@demo/tools/fedora-43-x86_64/09000123-hello";

/** The messages of `backend.log` that matter. The first row that matches a record's first line gives its events. */
export const messages: readonly Message[] = [
  // The worker polls every five seconds. This message does not mean that the build is canceled.
  { sample: "Checking for cancel request", pattern: /^Checking for cancel request/, events: heartbeat },
  {
    sample: "Periodic builder liveness probe: alive",
    pattern: /^(?:Periodic builder liveness probe: alive|Status: False|Failed resalloc ticket: False)$/,
    events: heartbeat,
  },
  {
    sample: "Pulp: polling task status: /api/v3/tasks/1/",
    pattern: /^Pulp: (?:polling task status|get_by_href)/,
    events: heartbeat,
  },
  {
    sample: "Marking build as starting",
    pattern: /^Marking build as starting/,
    events: () => [{ kind: "run-started" }],
  },
  {
    sample: "Checking that https://dl.example.org/results/@demo/tools/fedora-43-x86_64//repodata/repomd.xml exists",
    pattern: /^Checking that \S+ exists/,
    events: identifyFromPath,
  },
  {
    sample: "rpmeta: predicted 12 min for hello on fedora-43-x86_64 -> normal builder sufficient",
    pattern: /^rpmeta: predicted (?<minutes>\d{1,6}(?:\.\d+)?) min for (?<name>\S+) on (?<chroot>\S+)/,
    events: ({ minutes, name, chroot }) => [
      { kind: "predicted", seconds: Number(minutes) * 60 },
      identify({ package: name, chroot }),
    ],
  },
  {
    sample: "VM allocation process starts",
    pattern: /^(?:VM allocation process starts|Trying to allocate VM)/,
    events: opensPhase("allocating"),
  },
  {
    sample: "Allocated host ResallocHost, ticket_id=7, hostname=192.0.2.10",
    pattern: /^(?:Allocated host |Allocating ssh connection to builder)/,
    events: opensPhase("preparing"),
  },
  {
    sample: "Running remote command: copr-builder-ready fedora-43-x86_64",
    pattern: /^Running remote command: copr-builder-ready (?<chroot>\S+)/,
    events: ({ chroot }) => [identify({ chroot })],
  },
  {
    sample: "ssh root@192.0.2.10",
    // The user pastes this into a shell, so it holds a host name or an IP address and nothing else.
    pattern: /^ssh root@[A-Za-z\d:][A-Za-z\d.:-]{0,252}$/,
    events: (_, command) => sshEvents({ command }),
  },
  {
    sample: "The expiration time was set to 2026-06-08 11:48",
    pattern:
      /^(?:The expiration time was set to|VM expiration changed to:|Unless you connect .* shut-down in) (?<date>\d{4}-\d\d-\d\d) (?<time>\d\d:\d\d)/,
    events: ({ date, time }) => sshEvents({ expiresAt: Date.parse(`${date}T${time}Z`) || null }),
  },
  {
    sample: builderKeptMessage,
    pattern: new RegExp(`^${builderKeptMessage}`),
    events: () => sshEvents({ isKept: true }),
  },
  {
    sample: "VM expired, it will be shut-down soon",
    pattern: /^(?:VM expired|VM exceeded max limit|Build canceled), (?:it|VM) will be shut-down soon/,
    events: () => sshEvents({ isKept: false }),
  },
  {
    sample:
      "Starting remote build: copr-rpmbuild --task-url https://copr.example.org/backend/get-build-task/9-epel-9-s390x",
    pattern:
      /^Starting remote build: .* (?<url>\S+)\/backend\/get-(?:srpm-)?build-task\/(?<id>\d{1,15})(?:-(?<chroot>\S+))?/,
    events: ({ url, id, chroot }) => [
      reachPhase("building"),
      identify({ instanceUrl: url, id: Number(id), chroot: chroot ?? sourceChroot }),
    ],
  },
  {
    sample: "Downloading the builder-live.log file, attempt 1",
    pattern: /^(?:Starting remote build|Downloading the builder-live\.log file)/,
    events: opensPhase("building"),
  },
  {
    sample: "Downloading results from builder",
    pattern: /^(?:Downloading results from builder|Builder allowed user SSH, not downloading|Searching for 'success')/,
    events: opensPhase("collecting"),
  },
  {
    sample:
      "Going to sign pkgs from source: 9000123-fedora-43-x86_64 in chroot: /srv/results/@demo/tools/fedora-43-x86_64",
    pattern: /^Going to sign pkgs/,
    events: (groups, text) => [reachPhase("signing"), ...identifyFromPath(groups, text)],
  },
  {
    sample: `signed rpm: ${results}/hello-1.0-1.fc43.x86_64.rpm`,
    pattern: /^signed rpm: (?:.*\/)?(?<file>[^/]{1,255})$/,
    events: (groups, text) => {
      const signed = splitRpmFileName(groups.file ?? "");
      if (!signed) return [];
      return [reachPhase("signing"), { kind: "signed", packages: [signed] }, ...identifyFromPath(groups, text)];
    },
  },
  {
    sample:
      "Incremental createrepo run, adding 09000123-hello into https://dl.example.org/results/@demo/tools/epel-9-s390x, (auto-create-repo=True)",
    pattern: /^Incremental createrepo run(?:, adding (?<directory>\S+) into (?<url>https?:\S+),)?/,
    events: ({ directory, url }, text) => [
      reachPhase("publishing"),
      identify({ resultsUrl: url && `${url}/${directory}/` }),
      ...(text.endsWith("(auto-create-repo=False)") ? [{ kind: "manual-repository" } as const] : []),
    ],
  },
  {
    sample: `[1/6] Uploaded to Pulp: ${results}/hello-1.0-1.fc43.x86_64.rpm`,
    pattern: /^(?:Pulp: |(?:\[\d+\/\d+\] )?Uploaded to Pulp)/,
    events: opensPhase("publishing"),
  },
  { sample: "Getting build details", pattern: /^Getting build details/, events: opensPhase("finalizing") },
  {
    sample:
      "build details: {'srpm_url': 'https://dl.example.org/hello.src.rpm', 'pkg_name': 'hello', 'pkg_version': '1.0-1'}",
    pattern: /^build details: .*'pkg_name': '(?<name>[^']+)'(?:, 'pkg_version': '(?<version>[^']+)')?/,
    events: ({ name, version }) => [identify({ package: name, version })],
  },
  {
    sample: `Listing built binary packages in ${results}`,
    pattern:
      /^(?:rsyncing of \S+ to|Listing built binary packages in|Retrieving (?:SRPM info|srpm URL) from|Compressing) (?<path>\S+)/,
    events: ({ path }) => [identify(identityInPath(path ?? ""))],
  },
  {
    sample:
      "Finished build: id=9000123 failed=False timeout=18000 destdir=/srv/results/@demo/tools chroot=fedora-43-x86_64",
    pattern:
      /^Finished build: id=(?<id>\d{1,15}) failed=\w+ timeout=(?<timeout>\d{1,9}) destdir=(?<path>\S+) chroot=(?<chroot>\S+)/,
    events: ({ id, timeout, path, chroot }) => [
      identify({ ...identityInPath(path ?? ""), id: Number(id), chroot }),
      { kind: "timeout-told", seconds: Number(timeout) },
    ],
  },
  {
    sample: "Re-try request for task on 'ResallocHost, ticket_id=7': Builder wasn't ready, trying a new one",
    pattern: /^Re-try request for task on '.*?': (?<reason>.{1,160})/,
    events: ({ reason }) => [{ kind: "host-abandoned", reason: reason ?? "" }],
  },
  {
    sample: "Retry #1 (on other host)",
    pattern: /^Retry #(?<retry>\d{1,6}) \(on other host\)/,
    events: ({ retry }) => [{ kind: "retried", attempt: Number(retry) + 1 }],
  },
  // Only this message proves a cancel. A timeout and a dead builder also log the records about interrupting the build.
  { sample: "Build was canceled", pattern: /^Build was canceled/, events: () => [{ kind: "canceled" }] },
  // The frontend refuses only a build that is canceled or gone: nothing has failed.
  {
    sample: "Backend process error: Frontend forbade to start the job 9000123-fedora-43-x86_64",
    pattern: /^(?:Backend process error: )?Frontend forbade to start the job/,
    events: () => [{ kind: "canceled" }],
  },
  {
    sample: "Worker succeeded build, took 640.52",
    pattern: /^Worker (?<outcome>succeeded|failed) build, took /,
    events: ({ outcome }) => [{ kind: "worker-ended", succeeded: outcome === "succeeded" }],
  },
];

export function eventsOfMessage(text: string): BackendEvent[] {
  for (const { pattern, events } of messages) {
    const match = pattern.exec(text);
    if (match) return events(match.groups ?? {}, text);
  }
  return [];
}
