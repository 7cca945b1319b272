import type { BackendLog } from "../../model/backend-log.ts";
import type { BuilderLog, Buildroot } from "../../model/builder-log.ts";
import type { Cause } from "../../model/cause.ts";
import type { Digest } from "../../model/digest.ts";
import type { Identity } from "../../model/identity.ts";
import type { Reading } from "../../model/observation.ts";
import type { LogRole } from "../../model/vocabulary.ts";
import type { LogState } from "./state.ts";

/** The role that a log's file name suggests. A `lone` log has a name that suggests none, and so has no siblings. */
export type NamedRole = LogRole | "lone";

/** What the bytes of one log have said. */
export interface Content {
  /** `backend` and `builder` describe the log's last task. Both are `null` until the content is recognized as a log. */
  readonly backend: Reading<BackendLog> | null;
  readonly builder: Reading<BuilderLog> | null;
  readonly identity: Identity;
  /** The tasks that were saved into the same file before the last one. */
  readonly earlier: readonly Digest[];
  /** Where the log was found, which may be under its gzipped name. */
  readonly location: string;
  /** When the log was first found to have a verdict or an end. */
  readonly overAt: number | null;
  readonly isTailOnly: boolean;
  /** The identity of another task whose log has replaced this one. The new content is not believed. */
  readonly replacedBy: Identity | null;
  /** Facts about the raw bytes, for explaining why a file is not a log. */
  readonly bytes: { readonly count: number; readonly haveWholeLine: boolean; readonly otherFormat?: string };
  readonly explain: (buildroot?: Buildroot) => Cause | null;
}

/** One of a chroot's logs at one moment: all that a decision may go by. */
export interface LogFacts {
  readonly role: NamedRole;
  /** The file's name, as messages show it. */
  readonly name: string;
  readonly location: string;
  /** The user named this log, whereas its siblings were only found beside it. */
  readonly isNamed: boolean;
  readonly isRemote: boolean;
  readonly canReread: boolean;
  /** How the log is being followed. `tail` means that it was joined at its tail, or may yet be. */
  readonly following: "no" | "tail" | "whole";
  readonly state: LogState;
  readonly content: Content;
  /** How long ago the log last changed. */
  readonly quietMs: number;
  /** What the log's last lines show, while a slow first reading has not reached them. */
  readonly glimpse?: BuilderLog | null;
}

export function isRecognized({ content }: LogFacts): boolean {
  return content.backend !== null || content.builder !== null;
}
