import { isBlank, type LogLine } from "../../text/log-line.ts";
import type { Lookback } from "../../text/lookback.ts";
import type { Sighting } from "../sighting.ts";
import type { StreamedSignature } from "../signatures/signature.ts";
import { capture, exec, matches } from "../signatures/table.ts";
import { Tally } from "./tally.ts";

const linesAboveItem = 12;
const linesBelowItem = 8;
const linesBelowHeading = 30;

/** How many tests a runner says have failed. */
export interface Total {
  readonly runner: string | undefined;
  readonly count: number;
}

/**
 * Identifies a list. All errors share one, and so do all missing dependencies. A runner names a test in several ways,
 * so each test signature has a list of its own.
 */
type ListKey = "error" | "lack" | StreamedSignature;

/** What the next lines are expected to hold: an item's name, the entries of a list, or the rest of a message. */
type Awaited =
  | { readonly kind: "name" | "entries"; readonly signature: StreamedSignature; readonly line: LogLine }
  | { readonly kind: "message"; readonly key: ListKey; readonly lastLine: number };

/** Lists everything that one command reported as failed, whereas `CommandEvidence` keeps only one line of each rank. */
export class Lists {
  /** The count of failed tests from the last runner to print one, which is the outermost runner. */
  total: Total | null = null;
  /** The map is created with the first tally, since most commands have none. */
  #tallies: Map<ListKey, Tally> | undefined;
  #awaited: Awaited | null = null;

  get wantsEveryLine(): boolean {
    return this.#awaited !== null;
  }

  get tests(): { readonly row: StreamedSignature; readonly tally: Tally }[] {
    return [...(this.#tallies ?? [])].flatMap(([key, tally]) => (typeof key === "string" ? [] : { row: key, tally }));
  }

  of(key: "error" | "lack"): Tally {
    return this.#tallies?.get(key) ?? new Tally();
  }

  copy(): Lists {
    const copy = new Lists();
    copy.total = this.total;
    copy.#awaited = this.#awaited;
    copy.#tallies = this.#tallies && new Map([...this.#tallies].map(([key, tally]) => [key, tally.copy()]));
    return copy;
  }

  /** Stops waiting for more lines of the current item or list, as when the next line does not follow the last one. */
  close(): void {
    this.#awaited = null;
  }

  /** Drops the errors listed so far, because the build carried on after them. */
  forgetErrors(): void {
    this.#tallies?.delete("error");
    this.close();
  }

  note(signature: StreamedSignature, seen: LogLine, lookback: Lookback): void {
    const line = withoutWholeText(seen);
    const { item, itemAt, rank } = signature;
    if (rank === "test-total") this.#noteTotal(signature, line);
    if (item === undefined) return;
    if (itemAt === "next" || itemAt === "list") {
      this.#awaited = { kind: itemAt === "next" ? "name" : "entries", signature, line };
      return;
    }
    // A heading has its subject in it or below it, so the lines above are kept only for other signatures.
    const above = (): LogLine[] => (signature.subject && !signature.cause ? lookback.before(linesAboveItem) : []);
    const naming = itemAt === "above" ? above().findLast(({ text }) => matches(item, text)) : line;
    this.#addMessage(signature, naming, () => ({ signature, line, surroundings: [...above(), line] }));
  }

  follow(seen: LogLine): void {
    const awaited = this.#awaited;
    if (awaited === null) return;
    const line = withoutWholeText(seen);
    if (awaited.kind === "message") {
      const items = this.#tallies?.get(awaited.key)?.items ?? [];
      const last = items.pop();
      if (last)
        items.push({ ...last, sighting: { ...last.sighting, surroundings: [...last.sighting.surroundings, line] } });
      if (line.number >= awaited.lastLine) this.close();
      return;
    }
    if (isBlank(line)) return;
    const { signature } = awaited;
    const name = signature.item && capture(signature.item, line.text);
    if (name === undefined && signature.between && matches(signature.between, line.text)) return;
    if (name === undefined || awaited.kind === "name") this.close();
    if (name === undefined) return;
    if (awaited.kind === "entries") this.#tally(signature).add(name, () => ({ signature, line, surroundings: [line] }));
    else
      this.#addMessage(signature, line, () => ({ signature, line: awaited.line, surroundings: [awaited.line, line] }));
  }

  #addMessage(signature: StreamedSignature, naming: LogLine | undefined, makeSighting: () => Sighting): void {
    const name = naming && signature.item && capture(signature.item, naming.text);
    if (naming === undefined || name === undefined || !this.#tally(signature).add(name, makeSighting)) return;
    const lastLine = naming.number + (signature.cause ? linesBelowHeading : linesBelowItem);
    this.#awaited = { kind: "message", key: keyOf(signature), lastLine };
  }

  #noteTotal({ pattern, runner, isPartial }: StreamedSignature, { text }: LogLine): void {
    const counts = exec(pattern, text)?.slice(1) ?? [];
    const before = isPartial && this.total?.runner === runner ? (this.total?.count ?? 0) : 0;
    const count = counts.reduce((sum, digits) => sum + Number(digits ?? 0), before);
    if (count > 0) this.total = { runner, count };
  }

  #tally(signature: StreamedSignature): Tally {
    const key = keyOf(signature);
    this.#tallies ??= new Map();
    const tally = this.#tallies.get(key) ?? new Tally();
    this.#tallies.set(key, tally);
    return tally;
  }
}

/** Drops a line's uncut text, since thousands of lines can be kept here and none of them is a command. */
function withoutWholeText(line: LogLine): LogLine {
  return line.whole === undefined ? line : { number: line.number, shown: line.shown, text: line.text };
}

function keyOf(signature: StreamedSignature): ListKey {
  return signature.rank === "error" || signature.rank === "lack" ? signature.rank : signature;
}
