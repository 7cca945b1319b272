/**
 * Breaks up the commands that CI runners obey in a job's output, by putting a space in each marker. GitHub obeys a line
 * that starts with `::`, and `##[` anywhere. Azure obeys `##vso[`, and TeamCity `##teamcity[`.
 */
export function defuseCiCommands(text: string): string {
  return text.replace(/^([^\S\n]*:):/gm, "$1 :").replace(/#(?=#\w*\[)/g, "# ");
}
