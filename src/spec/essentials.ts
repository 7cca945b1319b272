/** A package that loses its last file of one of these sorts would still build, but be useless or unlawful. */
const essentials: readonly (readonly [sort: string, pattern: RegExp])[] = [
  ["licence", /^\/usr\/share\/licenses\/|\/(?:LICEN[CS]E|COPYING)[^/]*$/i],
  ["program", /^(?:\/usr)?\/(?:s?bin|libexec|games)\//],
  ["library", /\.(?:so|a|jar)(?![a-z])[^/]*$/],
  ["module", /\/(?:site-packages|vendor_perl)\/(?!.*(?:-info|__pycache__))/],
];

/** Names the essential sort of file that a path is, such as "licence" or "program", if it is one. */
export function essentialIn(path: string): string | undefined {
  return essentials.find(([, pattern]) => pattern.test(path))?.[0];
}
