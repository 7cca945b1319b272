import { isPackit } from "../model/identity.ts";
import { whyResubmit } from "../model/rebuild/resubmission.ts";
import type { Build, Chroot, Snapshot } from "../model/snapshot.ts";
import { defuseCiCommands } from "../text/ci-commands.ts";
import { oneLine } from "../text/sanitize.ts";
import { commandLine, type Resubmission, resubmissionOf } from "./copr-cli.ts";
import { notesOf } from "./verdict.ts";

interface PackageEntry {
  readonly name: string;
  readonly resubmission: Resubmission;
  readonly chroots: Chroot[];
}

/** Writes `--format resubmit`: shell comments, and a command for each package that is worth submitting again. */
export function resubmitScript(snapshot: Snapshot): string {
  const entries = new Map<string, PackageEntry>();
  for (const build of snapshot.builds) {
    const chroots = build.chroots.filter(({ failure }) => failure && whyResubmit(failure));
    if (chroots.length === 0) continue;
    const entry = entryOf(build, chroots);
    // A package whose builds in different chroots had different sources needs a command for each.
    const key = JSON.stringify([entry.name, entry.resubmission]);
    entries.set(key, { ...entry, chroots: [...(entries.get(key)?.chroots ?? []), ...chroots] });
  }
  const lines = [...entries.values()].flatMap(linesOf);
  const isIncomplete = snapshot.builds.length === 0 || !snapshot.isReady || snapshot.errors.length > 0;
  const closingNotes = isIncomplete
    ? ["Not all builds have been read."]
    : lines.length === 0
      ? ["Nothing is worth resubmitting."]
      : [];
  return defuseCiCommands(
    [...lines, ...[...closingNotes, ...notesOf(snapshot)].map(comment)].map((line) => `${line}\n`).join(""),
  );
}

function entryOf(build: Build, chroots: Chroot[]): PackageEntry {
  const { package: name, id, owner } = build.identity;
  const byPackit = { obstacle: "only Packit builds there, so comment /packit build on the pull request or commit" };
  return {
    name: name ?? `build ${id ?? "?"}`,
    resubmission: isPackit(owner) ? byPackit : resubmissionOf(build, chroots),
    chroots,
  };
}

function linesOf({ name, resubmission, chroots }: PackageEntry): string[] {
  const reasons = new Set(chroots.flatMap(({ failure }) => (failure && whyResubmit(failure)) ?? []));
  const why = comment(`${name}: ${[...reasons].join("; ")}`);
  const isStored = "words" in resubmission && resubmission.words.includes("build-package");
  return [
    why,
    ...(isStored
      ? [comment("This builds from the source that Copr stores for the package, which may be another one.")]
      : []),
    "words" in resubmission
      ? commandLine(resubmission.words, chroots)
      : comment(`No command: ${resubmission.obstacle}.`),
  ];
}

function comment(text: string): string {
  return `# ${oneLine(text)}`;
}
