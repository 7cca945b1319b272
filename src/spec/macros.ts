/** Maps a macro's name to its body, or to `null` where its value cannot be told without running rpm. */
export type Macros = ReadonlyMap<string, string | null>;

/** Expansion is limited in rounds and in length, because a spec can define macros that double at each level. */
const maxRounds = 10;
const maxLength = 2000;

const reference = /%\{(\??)(\w+)\}|%([A-Za-z_]\w*)/g;

/** Replaces the plain macros that are known, and leaves all else as it is written. Nothing is run. */
export function expand(text: string, macros: Macros): string {
  let expanded = text;
  for (let round = 0; round < maxRounds && expanded.includes("%") && expanded.length <= maxLength; round++) {
    expanded = expanded.replace(reference, (written, optional?: string, braced?: string, bare?: string) => {
      const body = macros.get(braced ?? bare ?? "");
      return body === undefined && optional ? "" : (body?.slice(0, maxLength) ?? written);
    });
  }
  return expanded;
}

/** Expands a text, or returns `null` if a macro is left in it. */
export function resolve(text: string | null | undefined, macros: Macros): string | null {
  const expanded = text == null ? "%" : expand(text, macros);
  return expanded.includes("%") ? null : expanded;
}
