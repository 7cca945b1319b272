import { ownerCommand } from "./owner.js";

/** fish offers files by itself, wherever no rule says otherwise. */
export function fishCompletion({ options }) {
  return `# fish completion for copr-watch, generated from the definition of its options.

complete -c copr-watch -a ${quote(`(${ownerCommand})`)} -d 'all your projects'
${options.map(ruleOf).join("\n")}
`;
}

function ruleOf({ short, long, description, value }) {
  const names = `${short ? `-s ${short.slice(1)} ` : ""}-l ${long.slice(2)}`;
  return ["complete -c copr-watch", names, ...(value ? completeValue(value) : []), "-d", quote(description)].join(" ");
}

function completeValue({ name, isOptional, choices }) {
  if (name === "file" || name === "target") return ["-r"];
  const withoutFiles = isOptional ? "-f" : "-x";
  if (choices) return [withoutFiles, "-a", quote(choices.join(" "))];
  return name === "command" ? [withoutFiles, "-a", quote("(__fish_complete_command)")] : [withoutFiles];
}

const quote = (text) => `'${text.replace(/['\\]/g, "\\$&")}'`;
