export function isOlder(version: string, than: string): boolean {
  const plain = (text: string): string => text.replace(/^v|(?:\.0+)+$/g, "");
  return plain(version).localeCompare(plain(than), "en", { numeric: true }) < 0;
}

/** Whether a package's `VERSION-RELEASE` is within every bound of a requirement. Epochs and releases are left out. */
export function satisfies(packageVersion: string, requirement: string): boolean {
  const upstream = (text: string): string => text.replace(/^\d+:|~+$|-[^-]*$/g, "");
  const version = upstream(packageVersion);
  return [...requirement.matchAll(/ ([<>]=?|=) ([^\s)]+)/g)].every(([, operator = "", bound = ""]) => {
    const [isBelow, isAbove] = [isOlder(version, upstream(bound)), isOlder(upstream(bound), version)];
    return operator.includes(isBelow ? "<" : isAbove ? ">" : "=");
  });
}
