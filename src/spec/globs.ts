/** With more wildcards than this, matching could take very long, and no real entry has them. */
const maxWildcards = 6;

const token = /%\{[^}]*\}|%\w+|\{[^{}]*,[^{}]*\}|\[[^\]]+\]|./gs;

/**
 * What an entry of `%files` claims: the paths that it matches, and with `below` all that is under them. A macro that
 * is left in it matches anything. Each wildcard also matches itself, since rpmbuild quotes a glob that it cannot find.
 */
export function globPattern(glob: string, reach: "itself" | "below" = "itself"): RegExp {
  const source = sourceOf(glob.replace(/(?<=.)\/+$/, "").replace(/\/{2,}/g, "/"));
  const isTame = source.split("*").length <= 2 * maxWildcards;
  return isTame ? new RegExp(`^${source}${reach === "below" ? "(?:/|$)" : "/?$"}`) : /(?!)/;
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
