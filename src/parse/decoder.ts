import type { Cause } from "../model/cause.ts";
import type { Digest } from "../model/digest.ts";
import type { LogKind } from "../model/vocabulary.ts";
import { Utf8Recoder } from "../text/encoding.ts";
import { BackendParser } from "./backend/parser.ts";
import { BuilderParser } from "./builder/parser.ts";

/** A file with no line of either log in this much is refused, rather than read to its end. */
const maxUnrecognizedBytes = 16 * 1024 * 1024;

const otherFormats: readonly (readonly [magic: string, name: string])[] = [
  ["fd377a585a00", "xz"],
  ["28b52ffd", "zstd"],
  ["425a6839", "bzip2"],
  ["504b0304", "zip"],
  ["edabeedb", "RPM"],
];

/** One pass over one log of either kind: both parsers read until the content has told which it is. */
export class LogDecoder {
  backend: BackendParser | null;
  builder: BuilderParser | null;
  kind: LogKind | null = null;
  byteCount = 0;
  hasWholeLine = false;
  /** The name of the archive format that it is in, if that is why it cannot be read. */
  otherFormat: string | undefined;
  readonly #recoder = new Utf8Recoder();

  /** The middle of a log may hold nothing to tell it by, so a log joined at its tail needs its `kind` told. */
  constructor(joinedAs?: LogKind) {
    this.kind = joinedAs ?? null;
    this.backend = joinedAs === "builder" ? null : new BackendParser();
    this.builder = joinedAs === "backend" ? null : new BuilderParser({ midLine: joinedAs !== undefined });
  }

  get isHopeless(): boolean {
    return this.kind === null && (this.otherFormat !== undefined || this.byteCount > maxUnrecognizedBytes);
  }

  /** Returns the bytes as UTF-8. */
  push(bytes: Buffer): Buffer {
    if (this.byteCount === 0) {
      const start = bytes.toString("hex", 0, 6);
      this.otherFormat = otherFormats.find(([magic]) => start.startsWith(magic))?.[1];
    }
    this.byteCount += bytes.length;
    const text = this.#recoder.push(bytes);
    this.hasWholeLine ||= text.includes(0x0a);
    // Small steps while both parsers run, as the wrong one is the slower.
    let start = 0;
    for (; this.kind === null && start < text.length; start += 16_384) {
      this.#tell("push", text.subarray(start, start + 16_384));
    }
    this.#tell("push", text.subarray(start));
    return text;
  }

  get recodes(): boolean {
    return this.#recoder.recodes;
  }

  /** One for each task in the input, in order. `isOver`: no more bytes are expected. */
  digests(isOver: boolean): readonly Digest[] {
    if (isOver) this.end();
    else this.pause();
    return this.kind ? [{ backend: this.backend?.state ?? null, builder: this.builder?.state ?? null }] : [];
  }

  /** The last task's best account of a failure that is known from elsewhere. */
  explain(): Cause | null {
    return this.kind && (this.builder?.explain() ?? null);
  }

  tail(count: number): string[] {
    return (this.kind && (this.backend ?? this.builder)?.tail(count)) ?? [];
  }

  pause(): void {
    this.#tell("pause", Buffer.alloc(0));
  }

  end(): void {
    this.#tell("end", Buffer.alloc(0));
  }

  #tell(step: "push" | "pause" | "end", bytes: Buffer): void {
    this.backend?.[step](bytes);
    this.builder?.[step](bytes);
    if (this.kind) return;
    const backendAt = this.backend?.recognizedAt ?? Number.POSITIVE_INFINITY;
    const builderAt = this.builder?.recognizedAt ?? Number.POSITIVE_INFINITY;
    if (backendAt < builderAt) [this.kind, this.builder] = ["backend", null];
    else if (Number.isFinite(builderAt)) [this.kind, this.backend] = ["builder", null];
  }
}
