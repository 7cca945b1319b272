import { expect, test } from "vitest";
import { checkOptions } from "../../src/cli/options.ts";
import { policyOf } from "../../src/cli/policy.ts";
import { diagnose } from "../../src/diagnose/diagnose.ts";
import type { Chunk } from "../../src/follow/chunk.ts";
import type { ApiStatus } from "../../src/model/observation.ts";
import { stateOf } from "../../src/model/verdict.ts";
import { Fault } from "../../src/net/fault.ts";
import type { ChrootFacts } from "../../src/watch/chroot/facts.ts";
import { planReading } from "../../src/watch/chroot/plan.ts";
import { LogContent } from "../../src/watch/log/content.ts";
import type { LogFacts, NamedRole } from "../../src/watch/log/facts.ts";
import { reduceLogState, unaskedLog } from "../../src/watch/log/state.ts";
import { backend, builder, makeTask } from "../support/logs.ts";

const now = Date.UTC(2026, 2, 1, 12);
const task = makeTask();
const older = makeTask({ id: task.id - 1 });
const render = (...entries: (readonly backend.Entry[])[]) => backend.render(entries.flat(), now - 60_000);
const texts = {
  allocating: render(backend.starting(task), backend.allocating(task)),
  building: render(backend.untilBuilding(task)),
  signing: render(backend.untilBuilding(task), backend.collecting(task), backend.signingStart(task)),
  succeeded: render(backend.succeeded(task)),
  failed: render(backend.failed(task)),
  unsigned: render(backend.untilBuilding(task), backend.signingFailureEnding(task)),
};

type Step = string | Chunk;
const absent: Chunk = { kind: "absent" };
const end: Chunk = { kind: "end", modifiedAt: null };
const stalled = (persistence: Fault["persistence"]): Chunk => ({
  kind: "stalled",
  fault: new Fault("HTTP 503", "", persistence),
});

/** A log that has been through these steps, one a second, the last `agoSeconds` ago. A text is read and caught up with. */
function log(role: NamedRole, steps: readonly Step[], { agoSeconds = 0, ...extra }: Extra = {}): LogFacts {
  const content = new LogContent(role, role, diagnose);
  let state = unaskedLog(0);
  for (const [index, step] of steps.entries()) {
    const at = now - (agoSeconds + steps.length - 1 - index) * 1000;
    const chunks: Chunk[] =
      typeof step === "string"
        ? [
            { kind: "start", offset: 0, location: role },
            { kind: "data", bytes: Buffer.from(step), share: null },
            { kind: "caught-up", modifiedAt: at },
          ]
        : [step];
    for (const chunk of chunks) {
      state = reduceLogState(state, chunk, at);
      if (chunk.kind === "start") content.begin(chunk);
      if (chunk.kind === "data") content.push(chunk.bytes);
      if (chunk.kind === "caught-up" || chunk.kind === "end") content.catchUp(chunk.kind === "end", at, at);
    }
  }
  const following = steps.length > 0 ? "whole" : "no";
  const traits = { isNamed: role === "lone", isRemote: true, canReread: true, quietMs: agoSeconds * 1000 };
  return { role, name: role, location: role, following, state, content: content.describe(), ...traits, ...extra };
}
type Extra = Partial<LogFacts> & { agoSeconds?: number };
const local = { isRemote: false };
const piped = { isRemote: false, canReread: false };

const api = (state: ApiStatus["state"]): ApiStatus => ({
  identity: { id: task.id, chroot: task.chroot },
  state,
  word: state,
  startedAt: now - 3600_000,
  endedAt: state === "running" ? null : now - 1800_000,
  resultsUrl: "https://dl.example.org/",
  waitingSince: null,
});

type Case = Partial<ChrootFacts> & { readonly logs: readonly LogFacts[]; readonly flags?: Record<string, unknown> };

/** `backend:open builder:leave | first-read | pending` */
function plan({ flags = {}, ...facts }: Case): string {
  const chroot = { api: null, presumed: {}, isOneOfMany: false, finalSince: null, ownNow: now, ...facts };
  const { orders, progress, observation } = planReading(chroot, policyOf(checkOptions(flags, false), null), now);
  const told = orders.map((order) => (order.kind === "open" && order.tailOnly ? "tail" : order.kind));
  const outcome = progress.kind === "refused" ? progress.problem.message : progress.kind;
  return [told.join(" "), outcome, stateOf(observation)].join(" | ");
}

const unasked = (...roles: NamedRole[]) => roles.map((role) => log(role, []));
const pair = (backendSteps: Step[], builderSteps: Step[] = [], extra: Extra = {}) => [
  log("backend", backendSteps, extra),
  log("builder", builderSteps, extra),
];
const mockFiles = {
  running: builder.lines(
    "Mock Version: 6.5",
    "Executing command: ['bash', '-c', '/usr/bin/rpmbuild -bs x.spec'] with env {}",
  ),
  dnfFails: builder.lines(
    "DEBUG util.py:459:  Executing command: ['/usr/bin/dnf5', 'builddep', 'hello.src.rpm'] with env {}",
    "DEBUG util.py:459:  No match for argument: frob",
    "DEBUG util.py:459:  Child return code was: 1",
  ),
};
const noCopr = pair([absent], [absent], local);

// What is ordered for each log | how far the reading has come | the chroot's state
test.each<[string, Case, string]>([
  ["backend.log is asked first", { logs: pair([]) }, "open leave | first-read | pending"],
  [
    "a named builder log is asked at once",
    { logs: [log("backend", []), log("builder", [], { isNamed: true })] },
    "open open | first-read | pending",
  ],
  ["both local logs must say whose they are", { logs: pair([], [], local) }, "open open | first-read | pending"],
  [
    "no builder log is wanted before the build",
    { logs: pair([texts.allocating]) },
    "leave leave | following | running",
  ],
  ["it is while building", { logs: pair([texts.building]) }, "leave open | first-read | running"],
  [
    "among several chroots its tail may do",
    { logs: pair([texts.building]), isOneOfMany: true },
    "leave tail | first-read | running",
  ],
  [
    "but not if it is printed",
    { logs: pair([texts.building]), isOneOfMany: true, flags: { log: true } },
    "leave open | first-read | running",
  ],
  [
    "a status line reads its tail",
    { logs: pair([texts.building]), flags: { format: "line" } },
    "leave tail | first-read | running",
  ],
  [
    "or nothing, among several",
    { api: api("running"), logs: pair([]), isOneOfMany: true, flags: { format: "line" } },
    "leave leave | following | running",
  ],
  [
    "it is dropped after the build",
    { logs: pair([texts.signing], [builder.succeeded(task)]) },
    "leave stop | following | running",
  ],
  ["a success needs no builder log", { logs: pair([texts.succeeded]) }, "stop leave | settled | succeeded"],
  ["nor does a failure to sign", { logs: pair([texts.unsigned]) }, "stop leave | settled | failed"],
  ["a failed build does", { logs: pair([texts.failed]) }, "leave open | first-read | failed"],
  [
    "and whole",
    { logs: [log("backend", [texts.failed]), log("builder", [builder.untilBuild(task)], { following: "tail" })] },
    "leave open | first-read | failed",
  ],
  [
    "one that was read before the verdict is asked again",
    { logs: pair([texts.failed], [builder.untilBuild(task)]) },
    "leave hurry | first-read | failed",
  ],
  [
    "all is told once it has its verdict",
    { logs: pair([texts.failed], [builder.failed(task)]) },
    "stop stop | settled | failed",
  ],

  [
    "a builder log waits for an unreachable backend.log",
    { logs: pair([stalled("passing")], [builder.succeeded(task)]) },
    "leave leave | first-read | running",
  ],
  [
    "and for a second look at a 404",
    { logs: pair([absent, absent], [builder.succeeded(task)]) },
    "hurry leave | first-read | running",
  ],
  [
    "then it decides",
    { logs: [log("backend", [absent, absent]), log("builder", [builder.succeeded(task)], { agoSeconds: 1 })] },
    "stop stop | settled | succeeded",
  ],
  [
    "a missing file needs no second look",
    { logs: pair([absent], [builder.failed(task)], local) },
    "stop stop | settled | failed",
  ],
  [
    "an older build's backend.log decides nothing",
    { logs: pair([render(backend.succeeded(older)), end], [builder.untilBuild(task)], local) },
    "leave leave | following | running",
  ],
  [
    "nor does one that takes the place of ours",
    { logs: pair([texts.building, render(backend.succeeded(older))], [absent], local) },
    "stop stop | it was replaced by the log of another build (9000122, fedora-43-x86_64) (backend) | running",
  ],

  [
    "only the API ends its chroot",
    { api: api("running"), logs: pair([texts.succeeded]) },
    "leave leave | following | running",
  ],
  ["a fork's logs are not read", { api: api("forked"), logs: pair([]) }, "leave leave | settled | forked"],
  [
    "a pruned log is asked for twice",
    { api: api("succeeded"), logs: pair([absent]) },
    "hurry leave | first-read | succeeded",
  ],
  ["and then given up", { api: api("succeeded"), logs: pair([absent, absent]) }, "stop leave | settled | succeeded"],
  [
    "a silent one gets 15 s",
    { api: api("succeeded"), finalSince: now - 14_000, logs: pair([stalled("passing")], [], { agoSeconds: 60 }) },
    "hurry leave | first-read | succeeded",
  ],
  [
    "and no more",
    { api: api("succeeded"), finalSince: now - 15_000, logs: pair([stalled("passing")], [], { agoSeconds: 60 }) },
    "stop leave | settled | succeeded",
  ],

  ["the end of a gzip ends the watch", { logs: pair([texts.signing, end]) }, "stop leave | settled | running"],
  [
    "so does a stale log",
    { logs: pair([texts.signing]), ownNow: now + 4 * 86_400_000 },
    "stop leave | settled | running",
  ],
  [
    "unless the user stays",
    { logs: pair([texts.signing]), ownNow: now + 4 * 86_400_000, flags: { stay: true } },
    "leave leave | following | running",
  ],
  [
    "an open pipe may bring more after a verdict",
    { logs: [log("lone", [texts.succeeded], { ...piped, agoSeconds: 4 })] },
    "leave | following | running",
  ],
  [
    "until it has been quiet for 5 s",
    { logs: [log("lone", [texts.succeeded], { ...piped, agoSeconds: 5 })] },
    "stop | settled | succeeded",
  ],

  [
    "nothing there is an error",
    { logs: pair([absent], [absent]) },
    "stop stop | no backend.log or builder-live.log there, nor mock's logs (HTTP 404) | pending",
  ],
  ["or is waited for", { logs: pair([absent], [absent]), flags: { wait: true } }, "leave leave | following | pending"],
  [
    "a passing fault is retried before first contact",
    { logs: [log("lone", [stalled("passing")], { agoSeconds: 14 })] },
    "leave | following | pending",
  ],
  ["for 15 s", { logs: [log("lone", [stalled("passing")], { agoSeconds: 15 })] }, "stop | HTTP 503 | pending"],
  [
    "after it, for ever",
    { logs: [log("lone", [texts.building, stalled("lasting")], { agoSeconds: 9999 })] },
    "leave | following | running",
  ],
  [
    "a deleted file ends the watch",
    { logs: [log("lone", [texts.building, absent], { ...local, agoSeconds: 3 })] },
    "stop | it was deleted before its verdict | running",
  ],
  [
    "a fresh empty log is waited for",
    { logs: pair([""], [absent], { ...local, agoSeconds: 60 }) },
    "leave leave | following | pending",
  ],
  [
    "an old one is not",
    { logs: pair([""], [builder.succeeded(task)], { ...local, agoSeconds: 600 }) },
    "stop stop | it is empty (backend) | running",
  ],

  [
    "mock's logs wait for Copr's to be missing",
    { logs: [...pair([texts.building], [absent], local), ...unasked("mock-build", "mock-root")] },
    "leave leave leave leave | following | running",
  ],
  [
    "and are then both read",
    { logs: [...noCopr, ...unasked("mock-build", "mock-root")] },
    "leave leave open open | first-read | pending",
  ],
  [
    "root.log can fail what build.log leaves open",
    {
      logs: [...noCopr, log("mock-build", [mockFiles.running], local), log("mock-root", [mockFiles.dnfFails], local)],
      flags: { once: true },
    },
    "stop stop stop stop | settled | failed",
  ],
])("%s", (_, facts, expected) => {
  expect(plan(facts)).toBe(expected);
});
