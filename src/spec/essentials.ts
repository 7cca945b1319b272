/** A package that has lost its last file of one of these sorts would build, and be of no use or not be lawful. */
const essentials: readonly (readonly [sort: string, pattern: RegExp])[] = [
  ["licence", /^\/usr\/share\/licenses\/|\/(?:LICEN[CS]E|COPYING)[^/]*$/i],
  ["program", /^(?:\/usr)?\/(?:s?bin|libexec|games)\//],
  ["library", /\.(?:so|a|jar)(?![a-z])[^/]*$/],
  ["module", /\/(?:site-packages|vendor_perl)\/(?!.*(?:-info|__pycache__))/],
];

/** Which of those sorts a path is of, if any. */
export function essentialIn(path: string): string | undefined {
  return essentials.find(([, pattern]) => pattern.test(path))?.[0];
}
