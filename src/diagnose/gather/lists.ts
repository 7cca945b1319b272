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

/** Errors make one list. A runner names a test in several ways, so each row of tests has a list of its own. */
type ListKey = "error" | "lack" | StreamedSignature;

/** What the lines to come are read for. */
type Awaited =
  | { readonly kind: "name" | "entries"; readonly signature: StreamedSignature; readonly line: LogLine }
  | { readonly kind: "message"; readonly key: ListKey; readonly lastLine: number };

/** Everything that one command has said to have failed, where its evidence otherwise holds only the first. */
export class Lists {
  /** The last runner's, which is the outermost. */
  total: Total | null = null;
  /** Made with the first, since most commands have none. */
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

  /** The next line does not follow the last one. */
  close(): void {
    this.#awaited = null;
  }

  /** The build went on after them. */
  forgetErrors(): void {
    this.#tallies?.delete("error");
    this.close();
  }

  note(signature: StreamedSignature, seen: LogLine, lookback: Lookback): void {
    const line = shortened(seen);
    const { item, itemAt, rank } = signature;
    if (rank === "test-total") this.#noteTotal(signature, line);
    if (item === undefined) return;
    if (itemAt === "next" || itemAt === "list") {
      this.#awaited = { kind: itemAt === "next" ? "name" : "entries", signature, line };
      return;
    }
    // The subject of a heading is in it or below it.
    const above = (): LogLine[] => (signature.subject && !signature.cause ? lookback.before(linesAboveItem) : []);
    const naming = itemAt === "above" ? above().findLast(({ text }) => matches(item, text)) : line;
    this.#addMessage(signature, naming, () => ({ signature, line, surroundings: [...above(), line] }));
  }

  follow(seen: LogLine): void {
    const awaited = this.#awaited;
    if (awaited === null) return;
    const line = shortened(seen);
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

  #addMessage(signature: StreamedSignature, naming: LogLine | undefined, see: () => Sighting): void {
    const name = naming && signature.item && capture(signature.item, naming.text);
    if (naming === undefined || name === undefined || !this.#tally(signature).add(name, see)) return;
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

/** Thousands of lines can be kept here, and none is a command. */
function shortened(line: LogLine): LogLine {
  return line.whole === undefined ? line : { number: line.number, shown: line.shown, text: line.text };
}

function keyOf(signature: StreamedSignature): ListKey {
  return signature.rank === "error" || signature.rank === "lack" ? signature.rank : signature;
}
