/** What the two parsers have in common. Any split of the same bytes gives the same state. */
export interface LogParser<State> {
  /** UTF-8, ending anywhere. The caller may reuse the buffer afterwards. */
  push(bytes: Buffer): void;
  /** The reader has caught up. Acts on a last line without its newline only if it is a verdict, as in a saved log. */
  pause(): void;
  /** No more will come: acts on a last line without its newline. */
  end(): void;
  /** The same object for as long as nothing changes. */
  readonly state: State;
  /** The first line that only this kind of log would hold; `null` until there is one. */
  readonly recognizedAt: number | null;
  /** Up to `count` of the latest lines worth showing, oldest first, safe to print. */
  tail(count: number): string[];
}
