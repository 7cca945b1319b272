import type { BackendLog } from "../../model/backend-log.ts";
import type { BuilderLog, Buildroot } from "../../model/builder-log.ts";
import type { Cause } from "../../model/cause.ts";
import type { Digest } from "../../model/digest.ts";
import type { Identity } from "../../model/identity.ts";
import type { Reading } from "../../model/observation.ts";
import type { LogRole } from "../../model/vocabulary.ts";
import type { LogState } from "./state.ts";

/** What a log's name promises. A lone log has a name that promises nothing, and so no siblings. */
export type NamedRole = LogRole | "lone";

/** What the bytes of one log have said. */
export interface Content {
  /** These two are of its last task. Both are `null` for what is no log, or none yet. */
  readonly backend: Reading<BackendLog> | null;
  readonly builder: Reading<BuilderLog> | null;
  readonly identity: Identity;
  /** Other tasks that were saved into the same file before that one. */
  readonly earlier: readonly Digest[];
  /** Where it was found, which may be its gzipped name. */
  readonly location: string;
  /** When it was first found to have a verdict or an end. */
  readonly overAt: number | null;
  readonly isTailOnly: boolean;
  /** Another task's log now stands in its place, and is not believed. */
  readonly replacedBy: Identity | null;
  /** For telling why it is no log. */
  readonly bytes: { readonly count: number; readonly haveWholeLine: boolean; readonly otherFormat?: string };
  readonly explain: (buildroot?: Buildroot) => Cause | null;
}

/** One of a chroot's logs at one moment: all that a decision may go by. */
export interface LogFacts {
  readonly role: NamedRole;
  /** For messages. */
  readonly name: string;
  readonly location: string;
  /** The user named this one, and its siblings came along. */
  readonly isNamed: boolean;
  readonly isRemote: boolean;
  readonly canReread: boolean;
  /** `tail`: it was joined at its tail, or that is still to be decided. */
  readonly following: "no" | "tail" | "whole";
  readonly state: LogState;
  readonly content: Content;
  /** Since it last changed. */
  readonly quietMs: number;
  /** What its last lines show, while its first reading is slow to get there. */
  readonly glimpse?: BuilderLog | null;
}

export function isRecognized({ content }: LogFacts): boolean {
  return content.backend !== null || content.builder !== null;
}
