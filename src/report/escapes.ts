import { oneLine } from "../text/sanitize.ts";
import type { StyledLine, Tone } from "../text/styled.ts";

type Environment = Readonly<Record<string, string | undefined>>;

const sgrCodes: Readonly<Record<Tone, string>> = {
  good: "32",
  bad: "31",
  warn: "35",
  active: "36",
  dim: "2",
  strong: "1",
  marked: "7",
};

export function colourLine(line: StyledLine): string {
  return line.map(({ text, tone }) => (tone && text ? `\x1b[${sgrCodes[tone]}m${text}\x1b[m` : text)).join("");
}

/** Makes text a link, with the OSC 8 sequence. `url` must have passed `webUrlOf`. */
export function hyperlink(text: string, url: string): string {
  return `\x1b]8;;${url}\x1b\\${text}\x1b]8;;\x1b\\`;
}

/** Rings the bell and sends a desktop notification. Terminals know either OSC 9 or OSC 777, and a few show both. */
export function notification(message: string, env: Environment): string {
  const text = oneLine(message).replaceAll(";", ",").slice(0, 200);
  const sequences = [`\x1b]9;copr-watch: ${text}\x07`, `\x1b]777;notify;copr-watch;${text}\x07`];
  const wanted = /kitty|ghostty|wezterm|foot/.test(env.TERM ?? "") ? sequences.slice(0, 1) : sequences;
  return `\x07${wanted.map((sequence) => (isInTmux(env) ? throughTmux(sequence) : sequence)).join("")}`;
}

/**
 * Copies text with OSC 52. In tmux both forms are sent: it takes the bare sequence with `set-clipboard on`, and the
 * wrapped one with `allow-passthrough on`.
 */
export function clipboardCopy(text: string, env: Environment): string {
  const sequence = `\x1b]52;c;${Buffer.from(text).toString("base64")}\x07`;
  return isInTmux(env) ? sequence + throughTmux(sequence) : sequence;
}

/** Over ssh from a tmux pane, `TMUX` is not set, and only `TERM` shows that tmux is there. */
export function isInTmux(env: Environment): boolean {
  return !!env.TMUX || /^tmux/.test(env.TERM ?? "");
}

function throughTmux(sequence: string): string {
  return `\x1bPtmux;${sequence.replaceAll("\x1b", "\x1b\x1b")}\x1b\\`;
}
