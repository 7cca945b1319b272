/**
 * One action of the user. A key is a character, or a name such as `enter` or `ctrl-c`. Columns and rows count from 0.
 */
export type Input =
  | { readonly kind: "key"; readonly key: string }
  | { readonly kind: "paste"; readonly text: string }
  | { readonly kind: "click"; readonly column: number; readonly row: number }
  | { readonly kind: "wheel"; readonly direction: "up" | "down" };

const [pasteStart, pasteEnd] = ["\x1b[200~", "\x1b[201~"];
/** A paste is cut to this many characters. */
export const longestPaste = 65_536;
const longestSequence = 4096;

/** The Escape key is told from the start of a sequence only by the silence after it. */
const escapeWaitMs = 30;
/** A sequence or a paste that has begun gets this long to go on, as the link may be slow. */
const restWaitMs = 1000;

/**
 * Matches a complete escape sequence: a mouse report in the X10 form, a function key of Linux's console, CSI, SS3, or a
 * string such as OSC and DCS.
 */
const wholeSequence =
  /\x1b(?:\[M[^\x00-\x1f]{3}|\[\[[A-E]|\[(?![M[])[0-?]*(?:(?<=\[\d+)\$|[ -/]*[@-~])|O\d*[@-~]|[\]PX^_][^\x00-\x1f]*(?:\x07|\x1b\\))/y;
/** Matches the start of an escape sequence that has not ended. */
const partialSequence = /\x1b(?:\[M[^\x00-\x1f]{0,2}|\[\[|\[[0-?]*[ -/]*|O\d*|[\]PX^_][^\x00-\x1f]*(?:\x1b$)?)?/y;

const namedSequences: ReadonlyMap<string, string> = new Map(
  Object.entries({
    up: "A",
    down: "B",
    right: "C",
    left: "D",
    home: "H 1~ 7~",
    end: "F 4~ 8~",
    pgup: "5~",
    pgdn: "6~",
    backspace: "3~",
  }).flatMap(([name, endings]) => endings.split(" ").map((ending) => [ending, name] as const)),
);

const namedControls: Readonly<Record<string, string>> = {
  "\r": "enter",
  "\n": "enter",
  "\t": "tab",
  "\b": "backspace",
  "\x7f": "backspace",
};

/**
 * Turns what a terminal sends into inputs, wherever its chunks end. Ink's `useInput` knows neither pastes nor the
 * mouse, and hands on the letters of a sequence that it does not know as if they had been typed.
 */
export class InputDecoder {
  #held = "";
  /** The text so far of a paste that is under way, or `null` outside a paste. */
  #pasted: string | null = null;

  /** How long a silence may last before `flush` must be called, or `null` while nothing is held back. */
  get waitMs(): number | null {
    if (this.#pasted === null && this.#held === "") return null;
    return this.#pasted === null && this.#held === "\x1b" ? escapeWaitMs : restWaitMs;
  }

  push(chunk: string): Input[] {
    const text = this.#held + chunk;
    const inputs: Input[] = [];
    this.#held = "";
    for (let at = 0; at < text.length; ) {
      if (this.#pasted !== null) at = this.#readPaste(text, at, inputs);
      else if (text[at] === "\x1b") at = this.#readSequence(text, at, inputs);
      else {
        const character = String.fromCodePoint(text.codePointAt(at) ?? 0);
        inputs.push({ kind: "key", key: keyOf(character) });
        at += character.length;
      }
    }
    return inputs;
  }

  flush(): Input[] {
    const [held, pasted] = [this.#held, this.#pasted];
    [this.#held, this.#pasted] = ["", null];
    if (pasted !== null) return [{ kind: "paste", text: pasted }];
    return held === "\x1b" ? [{ kind: "key", key: "esc" }] : [];
  }

  #readPaste(text: string, at: number, inputs: Input[]): number {
    const end = text.indexOf(pasteEnd, at);
    const lastEscape = text.lastIndexOf("\x1b");
    const mayEnd = lastEscape >= at && pasteEnd.startsWith(text.slice(lastEscape));
    const stop = end >= 0 ? end : mayEnd ? lastEscape : text.length;
    this.#pasted = (this.#pasted + text.slice(at, stop)).slice(0, longestPaste);
    if (end < 0) {
      this.#held = text.slice(stop);
      return text.length;
    }
    inputs.push(...this.flush());
    return end + pasteEnd.length;
  }

  #readSequence(text: string, at: number, inputs: Input[]): number {
    const whole = matchAt(wholeSequence, text, at);
    if (whole === pasteStart) this.#pasted = "";
    else if (whole) inputs.push(...inputsOf(whole));
    if (whole) return at + whole.length;

    const part = matchAt(partialSequence, text, at);
    if (at + part.length === text.length) {
      // An overlong sequence is cut down to its opening and its possible ending, as nothing else in it matters.
      this.#held = part.length > longestSequence ? part.slice(0, 2) + part.slice(-1) : part;
    } else if (part === "\x1b") inputs.push({ kind: "key", key: "esc" });
    return at + part.length;
  }
}

function matchAt(pattern: RegExp, text: string, at: number): string {
  pattern.lastIndex = at;
  return pattern.exec(text)?.[0] ?? "";
}

function keyOf(character: string): string {
  const code = character.charCodeAt(0);
  return namedControls[character] ?? (code < 0x20 ? `ctrl-${String.fromCharCode(code + 0x60)}` : character);
}

/** Decodes a complete escape sequence. A sequence that has no meaning here gives no input. */
function inputsOf(sequence: string): Input[] {
  const body = sequence.slice(2);
  if (sequence === "\x1bOM") return [{ kind: "key", key: "enter" }];
  if (sequence[1] !== "[" && sequence[1] !== "O") return [];
  const name = namedSequences.get(body);
  if (name) return [{ kind: "key", key: name }];
  if (body.startsWith("M")) return mouseInputs([1, 2, 3].map((index) => body.charCodeAt(index) - 32));
  const [, button, column, row, ending] = /^<(\d+);(\d+);(\d+)([Mm])$/.exec(body) ?? [];
  // A click counts when the button is released. Otherwise, after a click that quits, the report of the release would go
  // to the shell.
  return ending === (button === "0" ? "m" : "M") ? mouseInputs([button, column, row].map(Number)) : [];
}

function mouseInputs([button, column = 1, row = 1]: readonly number[]): Input[] {
  if (button === 64 || button === 65) return [{ kind: "wheel", direction: button === 64 ? "up" : "down" }];
  return button === 0 ? [{ kind: "click", column: column - 1, row: row - 1 }] : [];
}
