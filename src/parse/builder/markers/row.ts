export interface MarkerRow<Kind> {
  readonly kind: Kind;
  readonly sample: string;
  /** A literal part of every matching line. Only lines that hold one are tried against the pattern. */
  readonly needle: string | readonly string[];
  readonly pattern: RegExp;
  /** Other programs print this too, so it does not prove that a file is a builder log. */
  readonly isCommon?: true;
}

/** The named groups of a marker's pattern. */
export type Fields = Readonly<Partial<Record<string, string>>>;
