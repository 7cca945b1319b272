import {
  type BackendEvent,
  type BackendLog,
  currentPhase,
  emptyBackendLog,
  reduceBackendLog,
} from "../../model/backend-log.ts";
import { namesAnotherTask } from "../../model/identity.ts";
import type { SignedPackage } from "../../model/signed-package.ts";
import type { LogLine } from "../../text/log-line.ts";
import type { Lookback } from "../../text/lookback.ts";
import { cleanLine, detach } from "../../text/sanitize.ts";
import { builderKeptMessage, eventsOfMessage } from "./messages.ts";
import { eventsOfPayload } from "./payload.ts";
import { isHarmless, readError } from "./reasons.ts";
import { type RecordStart, recordNeedle } from "./record.ts";

/** The final payload lists every built package, in about 250 bytes each. */
const maxPayloadCharacters = 8 * 1024 * 1024;
/** A message is cut to this length, since all that is read from it stands near its start. */
const maxMessageCharacters = 1000;
const keptRecords = 100;
const excerptLines = 6;

const notableKinds: ReadonlySet<BackendEvent["kind"]> = new Set([
  "run-started",
  "predicted",
  "ssh-told",
  "host-abandoned",
  "retried",
  "canceled",
  "worker-ended",
] as const);

/** Outside a payload, only the lines that hold one of these matter. */
export const backendNeedles: readonly string[] = [recordNeedle, builderKeptMessage];

/** One worker's part of a `backend.log`. */
export class BackendRun {
  /** The latest records that are worth showing, oldest first, safe to print. */
  tail: string[] = [];
  readonly #lookback: Lookback;
  #log: BackendLog = emptyBackendLog;
  /** Signed packages that are not in `#log` yet. Adding them one by one would copy the whole list each time. */
  #signed: SignedPackage[] = [];
  #recordAt = 0;
  #payload: { readonly json: string; readonly closingLine: string } | null = null;

  constructor(lookback: Lookback) {
    this.#lookback = lookback;
  }

  get log(): BackendLog {
    this.#addSigned();
    return this.#log;
  }

  get wantsEveryLine(): boolean {
    return this.#payload !== null;
  }

  copy(): BackendRun {
    const copy = new BackendRun(this.#lookback);
    copy.#log = this.log;
    copy.tail = [...this.tail];
    copy.#recordAt = this.#recordAt;
    copy.#payload = this.#payload;
    return copy;
  }

  /** Whether a record belongs to the next worker. That worker's log may lack its start, but no worker ends twice. */
  isFollowedBy({ text }: RecordStart): boolean {
    const { identity, lastRecordAt, verdict } = this.#log;
    return eventsOfMessage(shorten(text)).some((event) => {
      if (event.kind === "run-started") return lastRecordAt !== null;
      if (verdict === null) return false;
      return (
        event.kind === "worker-ended" || (event.kind === "identified" && namesAnotherTask(identity, event.identity))
      );
    });
  }

  readRecord({ at, level, text: wholeText }: RecordStart, line: LogLine): void {
    const text = shorten(wholeText);
    this.#recordAt = at;
    const opensPayload = text === "Sending build state back to frontend: {";
    const indent = line.shown.slice(0, line.shown.indexOf("["));
    this.#payload = opensPayload ? { json: "{", closingLine: `${indent}}` } : null;

    const events = eventsOfMessage(text);
    if (level === "ERROR" && !isHarmless(text)) {
      const lines = [...this.#lookback.before(excerptLines), line].slice(-excerptLines);
      const excerpt = lines.map(({ shown }) => shorten(shown));
      events.unshift({ kind: "erred", error: readError(text, currentPhase(this.#log)?.name, line.number, excerpt) });
    }
    if (!events.some(({ kind }) => kind === "heartbeat")) events.push({ kind: "output" });
    if (
      (level !== "INFO" && level !== "DEBUG" && !isHarmless(text)) ||
      events.some((event) => this.#isNotable(event))
    ) {
      const shown = `${new Date(at).toISOString().slice(11, 19)} ${level === "INFO" ? "" : `${level} `}${text}`;
      if (this.tail.push(shown) > keptRecords) this.tail.shift();
    }
    this.#apply(events);
  }

  /** Takes a line without a header, which belongs to the record above it. */
  continueRecord(decoded: string): void {
    const line = cleanLine(decoded);
    if (line === builderKeptMessage) this.#apply(eventsOfMessage(line));
    if (this.#payload === null) return;
    const { closingLine } = this.#payload;
    const json = this.#payload.json + line;
    if (line === closingLine) this.#apply(eventsOfPayload(json));
    this.#payload = line === closingLine || json.length > maxPayloadCharacters ? null : { json, closingLine };
  }

  /**
   * Whether an event earns its record a place in `tail`. Most records are the backend's own bookkeeping, and signed
   * packages have a list of their own.
   */
  #isNotable(event: BackendEvent): boolean {
    if (event.kind === "phase-reached") return event.phase !== currentPhase(this.#log)?.name;
    return notableKinds.has(event.kind);
  }

  #apply(events: readonly BackendEvent[]): void {
    for (const event of events) {
      if (event.kind === "worker-ended" || event.kind === "run-started") this.#addSigned();
      if (event.kind === "signed") this.#signed.push(...event.packages);
      else this.#log = reduceBackendLog(this.#log, event, this.#recordAt);
    }
  }

  #addSigned(): void {
    if (this.#signed.length === 0) return;
    this.#log = reduceBackendLog(this.#log, { kind: "signed", packages: this.#signed.splice(0) }, this.#recordAt);
  }
}

function shorten(text: string): string {
  return text.length > maxMessageCharacters ? detach(text.slice(0, maxMessageCharacters)) : text;
}
