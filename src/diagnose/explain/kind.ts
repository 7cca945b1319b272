import type { FailureKind, Stage } from "../../model/vocabulary.ts";
import type { Need } from "../needs/need.ts";
import type { Sighting } from "../sighting.ts";
import type { Signature } from "../signatures/signature.ts";
import { matches } from "../signatures/table.ts";

const configuring =
  /^(?:\S*\/)?(?:configure|autogen\.sh|autoreconf|cmake(?! --)|meson setup|qmake\S*|\S*(?:waf|Setup) configure)(?: |$)/;
const building = /^(?:\S*\/)?(?:g?make|ninja|cmake --build|meson (?:compile|test)|ctest)(?: |$)/;
const unpacking = /^(?:\S*\/)?(?:rpmuncompress|tar|unzip|gzip|bzip2|xz|gpgverify)(?: |$)/;
const patching = /^(?:\S*\/)?(?:patch|git (?:apply|am))(?: |$)/;

export function kindOfLine(sighting: Sighting, command: string | null, stage: Stage | null): FailureKind {
  const { signature } = sighting;
  if (signature === null || signature.kind === "unknown") return kindOfWork(sighting, command, stage);
  if (isCrash(signature)) return kindOfCrash(stage);
  // When a makefile or a configure script misses a file, the spec's own commands are not at fault.
  const isOfFiles =
    signature.kind === "packaging" && signature.rank === "clue" && !sighting.line.text.includes("rpm-tmp.");
  const isInProject = stage?.startsWith("%") && [building, configuring].some((tool) => matches(tool, command ?? ""));
  return isOfFiles && isInProject ? kindOfWork(sighting, command, stage) : signature.kind;
}

/** Chooses the kind of failure for a line that names what is missing. */
export function kindOfNeed(signature: Signature, { isOwn, wanted, found }: Need): FailureKind {
  const isOfVersion = signature.kind === "compile" && (wanted ?? found) !== undefined;
  return !isOwn && (isCrash(signature) || signature.kind === "unknown" || isOfVersion) ? "dependency" : signature.kind;
}

/** Whether a program that the build runs has died. Such a failure takes its kind from the stage. */
function isCrash({ kind, rank }: Signature): boolean {
  return kind === "compile" && rank === "clue";
}

function kindOfCrash(stage: Stage | null): FailureKind {
  if (stage === "%build") return "compile";
  if (stage === "%check") return "test";
  if (stage === "%install" || stage === "files") return "packaging";
  return stage === "srpm" || stage === "source" ? "source" : "configure";
}

/** Infers the kind of failure from the stage and the command, for a line that does not tell it. */
function kindOfWork(sighting: Sighting, command: string | null, stage: Stage | null): FailureKind {
  if (sighting.line.text.startsWith("+ ")) return "unknown";
  if (stage === "%conf" || matches(configuring, command ?? "")) return "configure";
  if (stage === "%check" || stage === "%install" || stage === "files") return kindOfCrash(stage);
  if (stage === "%prep" && matches(unpacking, command ?? "")) return "source";
  if (stage === "%prep" && matches(patching, command ?? "")) return "patch";
  if (sighting.signature === null) return "unknown";
  if (stage === "%prep") return "packaging";
  return stage === "%build" || stage === "%generate_buildrequires" ? kindOfCrash(stage) : "unknown";
}
