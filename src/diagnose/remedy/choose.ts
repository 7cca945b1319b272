// Chooses the remedy for a failure, from the surest source that has one.
import type { Remedy } from "../../model/remedy.ts";
import type { Context } from "../context.ts";
import { kindOfLine, kindOfNeed } from "../explain/kind.ts";
import { statementOf, subjectOf } from "../explain/message.ts";
import { tidy } from "../explain/summary.ts";
import { adviseByHint } from "../hints/find.ts";
import { unreachable } from "../signatures/environment.ts";
import type { Signature } from "../signatures/signature.ts";
import { exec, matches } from "../signatures/table.ts";
import { type Advice, byHand, type FailureFacts, fill } from "./advice.ts";
import { remedyForLost, remedyForUnpackaged } from "./files.ts";
import { adviseOnNeeds, adviseOutsideSpec } from "./needs.ts";
import { remedyForAppliedPatch } from "./patches.ts";
import { printedRemedy } from "./printed.ts";
import { remedyForTests } from "./tests.ts";

const maxListedNames = 8;
const maxListedLength = 160;

export function adviseOn(facts: FailureFacts, context: Context): Advice {
  const own = adviceOnCopr(facts, context);
  const advice = adviseOutsideSpec(own, facts.needs, context) ?? own;
  if (!context.isLocal || advice.blame !== "copr") return advice;
  return { ...advice, blame: "unknown", remedy: byHand("Mock or this machine is at fault, not the package.") };
}

function adviceOnCopr(facts: FailureFacts, context: Context): Advice {
  const { sighting, needs, command, excerpt } = facts;
  const { signature } = sighting;
  const { stage } = context;
  const [need] = needs;
  const kind = signature && need ? kindOfNeed(signature, need) : kindOfLine(sighting, command, stage);
  const blame = signature === null ? "unknown" : (signature.blame ?? "package");
  if ((stage === "buildroot" || stage === "builddep") && signature?.rank === "exhaustion") {
    return {
      kind,
      blame: "unknown",
      remedy: byHand("The builder ran short while it installed packages. Submit the build again."),
    };
  }
  const { message } = statementOf(sighting, null);
  const isInScript = stage?.startsWith("%") ?? false;
  const isUnreachable = signature?.kind === "network" || (kind !== "test" && matches(unreachable, message));
  if (isInScript && isUnreachable) return offlineAdvice(message, context);
  const hinted = blame === "copr" ? null : adviseByHint(facts, kind, message, context);
  if (hinted) return hinted;
  if (need !== undefined && (kind !== "dependency" || blame === "package"))
    return { kind, ...adviseOnNeeds(need, needs, context) };
  const canBeNetwork =
    ["dependency", "configure", "unknown"].includes(signature?.kind ?? "") || signature?.rank === "clue";
  if (isInScript && canBeNetwork && excerpt.some(({ text }) => matches(unreachable, text)))
    return offlineAdvice(message, context);
  return { kind, blame, remedy: remedyOfRow(facts, signature, message, context) };
}

function remedyOfRow(facts: FailureFacts, signature: Signature | null, message: string, context: Context): Remedy {
  const values = signature === null ? {} : valuesOf(facts, signature);
  const makers = {
    "package-files": () => remedyForUnpackaged(facts, context),
    "mend-entries": () => remedyForLost(facts, context),
    "drop-patch": () => remedyForAppliedPatch(facts),
    "drop-noarch": (): Remedy => ({ kind: "drop-noarch" }),
    "skip-tests": () => remedyForTests(facts, values.items),
  };
  const made = signature?.remedy ? makers[signature.remedy]() : printedRemedy(facts, message);
  if (made) return made;
  if (signature?.nextStep) return byHand(fill(signature.nextStep, values));
  return {
    kind: "unknown",
    place: /^(?:\S*\/)?([^\s:/]+\.\w+:\d+)/.exec(tidy(facts.sighting.line.text))?.[1] ?? null,
  };
}

function offlineAdvice(message: string, { hasNetwork, isPackit }: Context): Advice {
  if (hasNetwork)
    return { kind: "network", blame: "unknown", remedy: byHand("Check the address, and submit the build again.") };
  const reason = hasNetwork === false ? "This build has no network." : "Builds usually have no network.";
  const ways: readonly (readonly [RegExp, string])[] = [
    [/^go: |\.go:\d/, "Ship the modules as a source, made with go mod vendor"],
    [
      /crates\.io|failed to get `/,
      "Ship the crates as a source, made with cargo vendor, use the packaged ones with %cargo_prep",
    ],
    [/maven/i, "Build with %mvn_build, which takes the artifacts from the system"],
  ];
  const way = ways.find(([sign]) => sign.test(message))?.[1] ?? "Ship what it downloads as a source";
  const allow = isPackit ? "set enable_net: true in the Packit configuration" : "submit with --enable-net on";
  return { kind: "network", blame: "package", remedy: byHand(`${reason} ${way}, or ${allow}.`) };
}

function valuesOf({ sighting, names, count }: FailureFacts, { pattern }: Signature): Partial<Record<string, string>> {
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
