/** Matches `me:password@`, also after a mistyped scheme or none, and a token that stands alone after `//`. */
const login = /(?<=^|[\s"'=]|:\/|\/\/)[^\s/"'@:=]+:(?!\/|\d+(?:[\s/"']|$))(?:[^\s/]*@|\S*?@)|(?<=:\/\/)[^\s/]+@/g;
/** Matches a query, in a word that is an address or has a parameter. */
const query = /(?<=:\/\S*)\?[^\s"]+|\?[^\s"=]*=[^\s"]*/g;

export const hiddenQuery = "?…";

/** Makes what the user typed safe to show or store: a URL's login and query can hold a password or a token. */
export function withoutSecrets(text: string): string {
  return text.replace(login, "").replace(query, hiddenQuery);
}
