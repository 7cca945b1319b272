import type { Cause } from "../../model/cause.ts";
import type { Stage } from "../../model/vocabulary.ts";
import type { LogLine } from "../../text/log-line.ts";
import { listSome } from "../../text/words.ts";
import type { Need } from "../needs/need.ts";
import { requirementOf } from "../needs/read.ts";
import type { Sighting } from "../sighting.ts";
import { unreachable } from "../signatures/environment.ts";
import type { Signature } from "../signatures/signature.ts";
import { exec, matches } from "../signatures/table.ts";
import { kindOfLine, kindOfNeed } from "./kind.ts";
import { subjectOf } from "./message.ts";
import { tidy } from "./summary.ts";

/** What the rest of the log tells about a failure. */
export interface Circumstances {
  readonly stage: Stage | null;
  readonly packageName: string | null;
  readonly isSourceTask: boolean;
  /** Mock runs on the user's own machine, so nothing is Copr's fault. */
  readonly isLocal: boolean;
  /** The packages are built, and mock's `--postinstall` has failed to install them. */
  readonly isInstallingResults: boolean;
  /** The task's `enable_net`; `null` where the log does not say. */
  readonly hasNetwork: boolean | null;
  readonly timeoutSeconds: number | null;
  /** Whether the log itself shows that the build failed. */
  readonly hasEnding: boolean;
  /** rpmbuild has said that a script of the spec did. */
  readonly hasScriptFailed: boolean;
  /** Mock's console shows nothing of rpmbuild's. Mock passes that on only to a terminal, or when it is told to. */
  readonly lacksRpmbuild: boolean;
}

/** What is known of a failure by the time it is advised on. */
export interface Account {
  readonly sighting: Sighting;
  readonly needs: readonly Need[];
  /** The names of the things that failed, and how many there are. */
  readonly names: readonly string[];
  readonly count: number;
  readonly command: string | null;
  readonly excerpt: readonly LogLine[];
}

export type Advice = Pick<Cause, "kind" | "blame" | "nextStep">;

const maxListedNames = 8;
const maxListedLength = 160;
const asksForBuildRequires = /to BuildRequires|BuildRequires: /;
const unknownMachine =
  /\b(?:un(?:supported|known|recognized)|no) (?:\w+ )?(?:architecture|cpu|machine|processor)\b|\b(?:architecture|cpu|processor)(?: \S+)? (?:is )?(?:not (?:yet )?|un)supported/i;
const noDisplay = /(?:not|n't|unable to) (?:connect to|open) (?:X )?display/i;
const ranOutOfTime = /\*Timeout|\(Timeout\)|\bTIMEOUT\b|timed out|timeout of \d+ ?ms|Timeout(?:Error|Expired|: )/;

export const unexplained: Advice = {
  kind: "unknown",
  blame: "unknown",
  nextStep: "No known error fits. Read the log up from here, or build the same source package with mock.",
};

/** Only a build of binary packages takes `--timeout`. The limit of a source build is the instance's. */
export function timeoutAdvice(isSourceTask: boolean): Advice {
  const remedy = isSourceTask
    ? "Otherwise do less there, or upload the source package: this limit cannot be raised."
    : "Otherwise submit with a larger --timeout.";
  return { kind: "timeout", blame: "package", nextStep: `If the builder log ends in a hang, fix that. ${remedy}` };
}

export function adviceFor(account: Account, circumstances: Circumstances): Advice {
  const advice = adviceOnCopr(account, circumstances);
  if (circumstances.isInstallingResults && advice.kind === "dependency") return postinstallAdvice(account.needs);
  if (!circumstances.isLocal || advice.blame !== "copr") return advice;
  return { ...advice, blame: "unknown", nextStep: "Mock or this machine is at fault, not the package." };
}

function postinstallAdvice(needs: readonly Need[]): Advice {
  const names = listSome(needs.map(requirementOf), maxListedNames);
  const lack = names ? `it requires ${names}, which no repository has` : "it does not fit the repositories' packages";
  const nextStep = `The package was built, but cannot be installed: ${lack}. Correct its Requires, or build that first.`;
  return { kind: "dependency", blame: "package", nextStep };
}

function adviceOnCopr(account: Account, { stage, hasNetwork, isSourceTask }: Circumstances): Advice {
  const { sighting, needs, command, excerpt } = account;
  const { signature } = sighting;
  if (signature === null) return { ...unexplained, kind: kindOfLine(sighting, command, stage) };
  const { kind, blame = "package" } = signature;
  const [need] = needs;
  const nextStep = fill(signature.nextStep, namesOf(account, signature));
  if (stage === "buildroot" && kind === "dependency" && blame === "package") return buildrootAdvice(need, nextStep);
  if ((stage === "buildroot" || stage === "builddep") && signature.rank === "exhaustion") {
    return {
      kind,
      blame: "unknown",
      nextStep: "The builder ran short while it installed packages. Submit the build again.",
    };
  }
  if (stage?.startsWith("%") && kind === "dependency" && matches(unreachable, sighting.line.text)) {
    return offlineAdvice(hasNetwork);
  }
  const isBuildrootBroken = kind === "dependency" && blame !== "package";
  if (need !== undefined && !isBuildrootBroken) {
    const remedy =
      isSourceTask && asksForBuildRequires.test(need.nextStep) ? sourceTaskAdvice(needs) : adviseOn(need, needs);
    return { kind: kindOfNeed(signature, need), blame: "package", nextStep: remedy };
  }
  const canBeNetwork = kind === "dependency" || kind === "configure" || kind === "unknown" || signature.rank === "clue";
  const isOffline = kind === "network" || (canBeNetwork && excerpt.some(({ text }) => matches(unreachable, text)));
  if (stage?.startsWith("%") && isOffline) return offlineAdvice(hasNetwork);
  return sharpened({ kind: kindOfLine(sighting, command, stage), blame, nextStep }, account);
}

/** For troubles that any program can tell of, in its own words. */
function sharpened(advice: Advice, { sighting: { line }, excerpt }: Account): Advice {
  const { kind, nextStep } = advice;
  if (kind === "test" && matches(ranOutOfTime, line.text)) {
    return { ...advice, nextStep: `A test ran out of time, so submit the build once more first. ${nextStep}` };
  }
  if (kind === "test" && excerpt.some(({ text }) => matches(noDisplay, text))) {
    const remedy = "Run them under xvfb-run; for Qt, set QT_QPA_PLATFORM=offscreen.";
    return { kind, blame: "package", nextStep: `The tests find no display. ${remedy}` };
  }
  if ((kind === "compile" || kind === "configure") && matches(unknownMachine, line.text)) {
    const remedy = "Port it, or rule the architecture out with ExcludeArch.";
    return { kind, blame: "package", nextStep: `The code does not know this architecture. ${remedy}` };
  }
  return advice;
}

function adviseOn(first: Need, needs: readonly Need[]): string {
  const { name, said, wanted, found, by, nextStep } = first;
  if (found !== undefined && wanted !== undefined) {
    const requirement = requirementOf(first) === name ? `${name} ${wanted}` : requirementOf(first);
    const remedy = "Build a version that fits in this project first, or relax the requirement.";
    return `${requirement} is needed, and ${found} is installed. ${remedy}`;
  }
  const alike = needs.filter((need) => need.nextStep === nextStep && need.by === by);
  return fill(nextStep, { name, said, by, wanted, names: listSome(alike.map(requirementOf), maxListedNames) });
}

/** The buildroot is made before the spec is read. The fault is in the project's settings, or in a repository. */
function buildrootAdvice(need: Need | undefined, ownAdvice: string): Advice {
  const lack = need && `The buildroot lacks ${requirementOf(need)}${need.by ? `, which ${tidy(need.by)} needs` : ""}.`;
  const remedy = "The spec is not involved: check the chroot's packages and repositories in the project's settings.";
  return { kind: "dependency", blame: "unknown", nextStep: `${lack ?? ownAdvice} ${remedy}` };
}

/** The spec's BuildRequires are not installed while its source package is made. */
function sourceTaskAdvice(needs: readonly Need[]): string {
  const names = listSome(needs.map(requirementOf), maxListedNames);
  return `The source build lacks ${names}. Add that to its own dependencies: Packit's srpm_build_deps, the custom method's, or a dnf install in .copr/Makefile.`;
}

function offlineAdvice(hasNetwork: boolean | null): Advice {
  if (hasNetwork) {
    return { kind: "network", blame: "unknown", nextStep: "Check the address, and submit the build again." };
  }
  const reason = hasNetwork === false ? "This build has no network." : "Builds usually have no network.";
  const remedy = "Ship what it downloads as a source, or submit with --enable-net on.";
  return { kind: "network", blame: "package", nextStep: `${reason} ${remedy}` };
}

function namesOf({ sighting, names, count }: Account, { pattern }: Signature): Partial<Record<string, string>> {
  const listed = names
    .slice(0, maxListedNames)
    .filter((_, index) => index === 0 || names.slice(0, index + 1).join().length <= maxListedLength);
  const rest = count > listed.length ? ` and ${count - listed.length} more` : "";
  return {
    ...exec(pattern, (sighting.heading ?? sighting.line).text)?.groups,
    subject: subjectOf(sighting),
    items: listed.length > 0 ? listed.join(", ") + rest : undefined,
  };
}

function fill(template: string, names: Partial<Record<string, string>>): string {
  return template.replace(/\$<(\w+)(?:\|([^>]*))?>/g, (_, key: string, words = "it") => {
    const name = tidy(names[key] ?? "");
    return name === "" ? words : name;
  });
}
