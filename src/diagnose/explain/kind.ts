import type { FailureKind, Stage } from "../../model/vocabulary.ts";
import type { Need } from "../needs/need.ts";
import type { Sighting } from "../sighting.ts";
import type { Signature } from "../signatures/signature.ts";
import { matches } from "../signatures/table.ts";

const configuring =
  /^(?:\S*\/)?(?:configure|autogen\.sh|autoreconf|cmake(?! --)|meson setup|qmake\S*|\S*(?:waf|Setup) configure)(?: |$)/;

export function kindOfLine(sighting: Sighting, command: string | null, stage: Stage | null): FailureKind {
  const { signature } = sighting;
  if (signature === null || signature.kind === "unknown") return kindOfWork(sighting, command, stage);
  return isCrash(signature) ? kindOfCrash(stage) : signature.kind;
}

/** For a line that names what is missing. */
export function kindOfNeed(signature: Signature, { isOwn, wanted, found }: Need): FailureKind {
  const isOfVersion = signature.kind === "compile" && (wanted ?? found) !== undefined;
  return !isOwn && (isCrash(signature) || signature.kind === "unknown" || isOfVersion) ? "dependency" : signature.kind;
}

/** A program that the build runs has died, which is a part of whatever the stage does. */
function isCrash({ kind, rank }: Signature): boolean {
  return kind === "compile" && rank === "clue";
}

function kindOfCrash(stage: Stage | null): FailureKind {
  if (stage === "%build") return "compile";
  if (stage === "%check") return "test";
  if (stage === "%install" || stage === "files") return "packaging";
  return stage === "srpm" || stage === "source" ? "source" : "configure";
}

/** Where the line says nothing of its kind, what was being done may. */
function kindOfWork(sighting: Sighting, command: string | null, stage: Stage | null): FailureKind {
  if (sighting.line.text.startsWith("+ ")) return "unknown";
  if (stage === "%conf" || matches(configuring, command ?? "")) return "configure";
  const isPolicyScript = command?.startsWith("/usr/lib/rpm/") && stage === "%install";
  const speaksOfError = sighting.signature !== null && (stage === "%build" || stage === "%install");
  return stage === "%check" || isPolicyScript || speaksOfError ? kindOfCrash(stage) : "unknown";
}
