/**
 * CI runners obey what a job prints: GitHub's a line that starts with `::`, and `##[` anywhere, as Azure's does
 * `##vso[` and TeamCity's `##teamcity[`. A space in the marker leaves it as text.
 */
export function defuseCiCommands(text: string): string {
  return text.replace(/^([^\S\n]*:):/gm, "$1 :").replace(/#(?=#\w*\[)/g, "# ");
}
