/** A glob with more wildcards than this could take very long to match, and no real entry has so many. */
const maxWildcards = 6;

const token = /%\{[^}]*\}|%\w+|\{[^{}]*,[^{}]*\}|\[[^\]]+\]|./gs;

/**
 * Compiles an entry of `%files` into a pattern for the paths that it claims, and with `below` for all under them too.
 * An unexpanded macro matches anything. Each wildcard also matches itself, since rpmbuild quotes a glob that it cannot
 * find.
 */
export function globPattern(glob: string, reach: "itself" | "below" = "itself"): RegExp {
  const source = sourceOf(glob.replace(/(?<=.)\/+$/, "").replace(/\/{2,}/g, "/"));
  const hasFewWildcards = source.split("*").length <= 2 * maxWildcards;
  return hasFewWildcards ? new RegExp(`^${source}${reach === "below" ? "(?:/|$)" : "/?$"}`) : /(?!)/;
}

function sourceOf(glob: string): string {
  return glob.replace(token, (part, offset: number) => {
    if (part.length > 1 && part.startsWith("%")) return offset === 0 ? ".*" : "[^/]*";
    if (part === "*") return "[^/]*";
    if (part === "?") return "[^/]";
    if (part.length === 1) return escaped(part);
    const choices = part.startsWith("{") ? part.slice(1, -1).split(",").map(sourceOf) : ["[^/]"];
    return `(?:${[escaped(part), ...choices].join("|")})`;
  });
}

function escaped(text: string): string {
  return text.replace(/[^\w/]/g, (character) => (character.charCodeAt(0) < 128 ? `\\${character}` : character));
}
