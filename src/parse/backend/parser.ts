import {
  type BackendEvent,
  type BackendLog,
  currentPhase,
  emptyBackendLog,
  reduceBackendLog,
} from "../../model/backend-log.ts";
import { LineBlocks, linesOf } from "../../text/line-blocks.ts";
import { cleanLine, detach } from "../../text/sanitize.ts";
import type { LogParser } from "../log-parser.ts";
import { builderKept, eventsOfMessage } from "./messages.ts";
import { eventsOfPayload } from "./payload.ts";
import { isHarmless, readError } from "./reasons.ts";
import { parseRecordStart, type RecordStart } from "./record.ts";

/** The final payload lists every built package, in about 250 bytes each. */
const maxPayloadCharacters = 8 * 1024 * 1024;
/** Whatever a message tells stands near its start. */
const maxMessageCharacters = 1000;
const keptRecords = 100;
const excerptLines = 6;

export class BackendParser implements LogParser<BackendLog> {
  state: BackendLog = emptyBackendLog;
  recognizedAt: number | null = null;

  readonly #blocks = new LineBlocks((block) => {
    for (const line of linesOf(block)) this.#readLine(cleanLine(line));
  });
  #lineNumber = 0;
  #recordAt = 0;
  #payload: { json: string; closingLine: string } | null = null;
  readonly #recentLines: string[] = [];
  readonly #recentRecords: string[] = [];

  push(bytes: Buffer): void {
    this.#blocks.push(bytes);
  }

  pause(): void {
    const record = parseRecordStart(cleanLine(this.#blocks.partialLine));
    if (record && eventsOfMessage(record.text).some(({ kind }) => kind === "worker-ended")) this.#blocks.flush();
  }

  end(): void {
    this.#blocks.flush();
  }

  tail(count: number): string[] {
    return count > 0 ? this.#recentRecords.slice(-count) : [];
  }

  #readLine(line: string): void {
    this.#lineNumber++;
    const start = detach(line.slice(0, maxMessageCharacters));
    remember(this.#recentLines, start, excerptLines);
    const record = parseRecordStart(start);
    if (record) this.#readRecord(record, start);
    else if (line === builderKept) this.#apply(eventsOfMessage(line));
    else this.#continuePayload(line);
  }

  #readRecord({ at, level, text }: RecordStart, line: string): void {
    this.recognizedAt ??= this.#lineNumber;
    this.#recordAt = at;
    const opensPayload = text === "Sending build state back to frontend: {";
    this.#payload = opensPayload ? { json: "{", closingLine: `${line.slice(0, line.indexOf("["))}}` } : null;

    const events = eventsOfMessage(text);
    if (level === "ERROR" && !isHarmless(text)) {
      const error = readError(text, currentPhase(this.state)?.name, this.#lineNumber, [...this.#recentLines]);
      events.unshift({ kind: "erred", error });
    }
    if (!events.some(({ kind }) => kind === "heartbeat")) {
      events.push({ kind: "output" });
      const shown = `${level === "INFO" ? "" : `${level} `}${opensPayload ? text.slice(0, -3) : text}`;
      remember(this.#recentRecords, `${new Date(at).toISOString().slice(11, 19)} ${shown}`, keptRecords);
    }
    this.#apply(events);
  }

  #continuePayload(line: string): void {
    const payload = this.#payload;
    if (!payload) return;
    payload.json += line;
    if (line === payload.closingLine) this.#apply(eventsOfPayload(payload.json));
    if (line === payload.closingLine || payload.json.length > maxPayloadCharacters) this.#payload = null;
  }

  #apply(events: readonly BackendEvent[]): void {
    for (const event of events) this.state = reduceBackendLog(this.state, event, this.#recordAt);
  }
}

function remember(recent: string[], line: string, most: number): void {
  if (recent.push(line) > most) recent.shift();
}
