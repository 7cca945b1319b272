import * as z from "zod";
import { maxExcerptLines, maxFindings } from "../model/cause.ts";
import { sources } from "../model/estimate/forecast.ts";
import { changes } from "../model/history.ts";
import { blames, failureKinds, phases, stages, states, workerPhases } from "../model/vocabulary.ts";

const time = z.iso.datetime();
const seconds = z.number().nonnegative();
const state = z.enum(states);
const stage = z.enum(stages);

const rpm = z.object({
  file: z.string(),
  name: z.string(),
  version: z.string(),
  release: z.string(),
  arch: z.string(),
});

const history = z.object({
  change: z.enum(changes),
  lastGoodBuild: z.int().nullable(),
  previousBuild: z.int().nullable(),
  changedPackages: z
    .array(z.object({ name: z.string(), before: z.string().nullable(), after: z.string().nullable() }))
    .nullable()
    .describe("How the buildroot differs from the last good build's, the likeliest suspects first."),
});

const cause = z.object({
  group: z.string(),
  kind: z.enum(failureKinds),
  summary: z.string(),
  count: z.int().positive().describe("How many chroots have failed for this cause."),
  packages: z.array(z.string()),
});

const blocker = z.object({
  package: z.string(),
  blocks: z.array(z.string()).describe("The packages that this blocker holds up, directly or not."),
  cycle: z
    .array(z.string())
    .describe(
      "All packages of a cycle that wait for one another and need a bootstrap build. Empty for a lone blocker.",
    ),
});

const failure = z.object({
  kind: z.enum(failureKinds),
  stage: stage.nullable(),
  summary: z.string(),
  log: z.string().nullable().describe("The path or URL of the log that holds the cause."),
  line: z.int().positive().nullable().describe("The 1-based line of the cause in `log`."),
  excerpt: z.array(z.string()).max(maxExcerptLines),
  blame: z.enum(blames).describe("Whose fault the failure is. Where it is Copr's, submitting again may help."),
  nextStep: z.string(),
  findings: z
    .array(z.object({ line: z.int().positive().nullable(), summary: z.string() }))
    .max(maxFindings)
    .describe("Each distinct thing that failed, the cause first."),
  findingCount: z.int().nonnegative().describe("How many things failed, whether or not `findings` lists them."),
  missing: z.array(z.string()).describe("What is lacking or too old, as BuildRequires would name it."),
  installed: z
    .array(z.object({ name: z.string(), version: z.string() }))
    .describe("The buildroot's packages that bear on the failure: they are there, yet do not fit or are not found."),
  paste: z.array(z.string()).describe("The lines for the spec that `nextStep` lists, where it lists any."),
  patch: z.string().nullable().describe("The diff that --format patch prints for this failure."),
  blockedBy: z
    .array(z.string())
    .describe("The project's packages that this build waits for, which have failed or are unfinished."),
  worthResubmitting: z
    .boolean()
    .describe("The failure was Copr's or the network's fault, or what the build lacked has been built since."),
  command: z.string().nullable().describe("The command that failed."),
  group: z.string().describe("The `group` of this failure's entry in `causes`."),
  onlyOn: z.string().nullable().describe("The architecture or release to which the failure is confined in its build."),
  history: history.nullable().describe("How the failure compares with earlier results. Null where not looked up."),
});

const chroot = z.object({
  name: z.string().nullable(),
  state,
  phase: z.enum(phases),
  stage: stage.nullable().describe("The current stage, which is set only in the building phase."),
  progress: z
    .object({ done: z.number(), total: z.number() })
    .nullable()
    .describe("How far the current stage's counter has come."),
  resultsUrl: z.string().nullable(),
  lastOutputAt: time.nullable().describe("When a log last gained a line that was not a heartbeat."),
  updatedAt: time.nullable().describe("When the data was last confirmed."),
  attempt: z.int().positive(),
  startedAt: time.nullable(),
  endedAt: time.nullable(),
  elapsedSeconds: seconds.nullable(),
  predictedSeconds: seconds.nullable().describe("How long rpmeta predicts that this chroot takes."),
  previousSeconds: seconds.nullable().describe("How long this chroot took when it last succeeded."),
  timeoutSeconds: seconds.nullable(),
  estimate: z
    .object({ secondsLeft: seconds, low: seconds, high: seconds, source: z.enum(sources) })
    .nullable()
    .describe("The time to the verdict, its likely range, and the source that the estimate mostly rests on."),
  phases: z.array(z.object({ name: z.enum(workerPhases), startedAt: time, seconds })),
  stages: z
    .array(z.object({ name: stage, seconds: seconds.nullable() }))
    .describe("The stages reached so far. A stage has a duration only where it was seen live."),
  allowedToFail: z.boolean(),
  signed: z.array(rpm),
  written: z.array(rpm).describe("The RPM files that a build outside Copr has made."),
  ssh: z
    .object({ command: z.string().nullable(), expiresAt: time.nullable() })
    .nullable()
    .describe("How to log in to the builder, for as long as the build's owner can."),
  skipReason: z.string().nullable().describe("Why a skipped chroot was not built."),
  failure: failure
    .nullable()
    .describe("Why the chroot failed. While a builder is kept for ssh, this is set before the state is final."),
  warnings: z.array(z.string()),
});

const build = z.object({
  id: z.int().nullable(),
  owner: z.string().nullable(),
  project: z.string().nullable(),
  package: z.string().nullable(),
  version: z.string().nullable(),
  url: z.string().nullable(),
  state,
  chroots: z.array(chroot).describe("The build's chroots, with srpm-builds first."),
});

/** The public `json` format. The command uses only its types; the JSON Schema is generated from it. */
export const jsonSnapshotSchema = z
  .object({
    schema: z.literal(1),
    state,
    errors: z.array(z.string()).describe("What is wrong with each bad target, in one sentence each."),
    causes: z.array(cause).describe("The groups of failures that one fix would mend, the largest first."),
    blockers: z
      .array(blocker)
      .describe("The packages that hold up others and wait for none, those that hold up the most first."),
    fixed: z
      .array(z.object({ package: z.string(), chroot: z.string() }))
      .nullable()
      .describe("The chroots that had failed in the project or file that --against names, and have succeeded here."),
    builds: z.array(build),
  })
  .meta({ title: "copr-watch snapshot", description: "One line of --format json. Fields may be added." });

export type JsonSnapshot = z.infer<typeof jsonSnapshotSchema>;
export type JsonBuild = z.infer<typeof build>;
export type JsonFailure = z.infer<typeof failure>;
export type JsonChroot = z.infer<typeof chroot>;
