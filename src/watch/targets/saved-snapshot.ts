// Reads the file that `--against` names for a project.
import * as z from "zod/mini";
import { type ProjectTarget, projectOf } from "../../copr/targets.ts";
import type { LogSource } from "../../follow/chunk.ts";
import { type SavedChroot, type SavedProject, savedNameOf } from "../../model/rebuild/saved.ts";
import { states } from "../../model/vocabulary.ts";
import { Utf8Recoder } from "../../text/encoding.ts";
import { parseJson } from "../../text/json.ts";
import { listSome } from "../../text/words.ts";
import type { Problem } from "../problem.ts";

/** The limit on a saved snapshot's size. One of 20,000 packages in 8 chroots takes about a third of it. */
const maxSnapshotMegabytes = 300;
const advice = "Save one with copr-watch --all --once --json PROJECT.";

/** The schema asks only for the fields that every release of schema 1 has written. */
const snapshotSchema = z.object({
  schema: z.literal(1),
  builds: z.array(
    z.object({
      id: z.nullable(z.number()),
      owner: z.nullable(z.string()),
      project: z.nullable(z.string()),
      package: z.nullable(z.string()),
      chroots: z.array(
        z.object({
          name: z.nullable(z.string()),
          state: z.enum(states),
          failure: z.nullable(
            z.object({ summary: z.string(), excerpt: z.array(z.string()), missing: z.catch(z.array(z.string()), []) }),
          ),
        }),
      ),
    }),
  ),
});

type SavedSnapshot = z.infer<typeof snapshotSchema>;

/** Resolves to a function that picks one project out of the file's last snapshot. */
export async function readSavedProjects(source: LogSource): Promise<(target: ProjectTarget) => SavedProject | Problem> {
  const snapshot = await readSnapshot(source);
  return (target) => ("builds" in snapshot ? savedProjectOf(snapshot, target) : snapshot);
}

async function readSnapshot(source: LogSource): Promise<SavedSnapshot | Problem> {
  const text = await lastObjectIn(source);
  if (typeof text !== "string") return text;
  const json = parseJson(text.slice(0, text.lastIndexOf("}") + 1));
  const problem =
    text.trim() === ""
      ? "it is empty"
      : text.startsWith("{") && json === undefined
        ? "its last snapshot is cut short"
        : "it is no snapshot from --json";
  return snapshotSchema.safeParse(json).data ?? { message: problem, advice };
}

function savedProjectOf({ builds }: SavedSnapshot, target: ProjectTarget): SavedProject | Problem {
  const packages = new Map<string, Map<string | null, SavedChroot>>();
  const own = builds.filter(({ owner, project }) => owner === target.owner && project === projectOf(target));
  // Where a package has several builds, the newest counts in each chroot.
  for (const { id, package: name, chroots } of own.sort((a, b) => (a.id ?? 0) - (b.id ?? 0))) {
    const saved = packages.get(savedNameOf(name, id)) ?? new Map<string | null, SavedChroot>();
    for (const { name: chroot, state, failure } of chroots) saved.set(chroot, { buildId: id, state, failure });
    packages.set(savedNameOf(name, id), saved);
  }
  if (packages.size > 0) return packages;
  const others = [...new Set(builds.flatMap(({ owner, project }) => (owner ? `${owner}/${project}` : [])))];
  const wanted = `${target.owner}/${projectOf(target)}`;
  return {
    message:
      others.length > 0
        ? `it is a snapshot of ${listSome(others, 3)}, not of ${wanted}`
        : `it has no build of ${wanted}`,
    advice,
  };
}

/** The text from the last line that starts with a brace, which also suits a snapshot that jq has indented. */
async function lastObjectIn(source: LogSource): Promise<string | Problem> {
  const [recoder, decoder] = [new Utf8Recoder(), new TextDecoder()];
  let text = "";
  let isAtLineStart = true;
  for await (const chunk of source.follow({ signal: new AbortController().signal }).chunks) {
    if (chunk.kind === "absent") return { message: "no such file", advice };
    if (chunk.kind === "stalled") return chunk.fault;
    if (chunk.kind === "end" || (chunk.kind === "caught-up" && source.canReread)) break;
    if (chunk.kind !== "data") continue;
    const more: string = `${isAtLineStart ? "\n" : " "}${decoder.decode(recoder.push(chunk.bytes), { stream: true })}`;
    const start = more.lastIndexOf("\n{");
    text = start < 0 ? text + more.slice(1) : more.slice(start + 1);
    isAtLineStart = more.endsWith("\n");
    if (text.length > maxSnapshotMegabytes * 1e6) {
      return {
        message: `its last snapshot is larger than ${maxSnapshotMegabytes} MB`,
        advice: "Save a part of the project, with -p or -r.",
      };
    }
  }
  return text;
}
