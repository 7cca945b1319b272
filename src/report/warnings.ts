import { allChroots, type Snapshot } from "../model/snapshot.ts";
import { listSome } from "../text/words.ts";
import { labeller } from "./rows.ts";
import { warningsOf } from "./wording.ts";

const maxWarnings = 8;

/** Lists a snapshot's warnings. A warning that several chroots share, such as that of pruned logs, is given once. */
export function collectWarnings(snapshot: Pick<Snapshot, "builds" | "projects">): string[] {
  const entries = allChroots(snapshot);
  const labelOf = labeller(entries);
  const namesByWarning = new Map<string, string[]>();
  for (const entry of entries) {
    for (const warning of warningsOf(entry.chroot)) {
      const names = namesByWarning.get(warning) ?? [];
      names.push(labelOf(entry));
      namesByWarning.set(warning, names);
    }
  }
  const all = [
    ...snapshot.projects.flatMap(({ name, trouble }) => (trouble ? `${name}: The data may be old. ${trouble}.` : [])),
    ...[...namesByWarning].map(([warning, names]) =>
      entries.length > 1 ? `${listSome(names, 3)}: ${warning}` : warning,
    ),
  ];
  return all.length > maxWarnings
    ? [...all.slice(0, maxWarnings), `${all.length - maxWarnings} more are in --json.`]
    : all;
}
