import { ownerCommand } from "./owner.js";

export function zshCompletion({ options }) {
  const specs = [...options.flatMap(specsOf), `*:target:{compadd -- $(${ownerCommand}); _files}`];
  return `#compdef copr-watch
# zsh completion for copr-watch, generated from the definition of its options.

_arguments -s -S \\
  ${specs.map(quote).join(" \\\n  ")}
`;
}

function specsOf({ names, description, value, isRepeatable }) {
  const repetition = isRepeatable ? "*" : `(${names.join(" ")})`;
  const explanation = `[${description.replace(/[\\[\]]/g, "\\$&")}]`;
  if (!value) return names.map((name) => `${repetition}${name}${explanation}`);
  const argument = `${value.isOptional ? "::" : ":"}${value.name}:${completeValue(value)}`;
  return names.map((name) => `${repetition}${name}${separatorAfter(name, value)}${explanation}${argument}`);
}

/** `=` and `+` allow the value in this word or the next; `=-` only in this one. */
function separatorAfter(name, { isOptional }) {
  if (!name.startsWith("--")) return "+";
  return isOptional ? "=-" : "=";
}

function completeValue({ name, choices }) {
  if (choices) return `(${choices.join(" ")})`;
  if (name === "file" || name === "target") return "_files";
  return name === "command" ? "_cmdstring" : " ";
}

const quote = (text) => `'${text.replaceAll("'", "'\\''")}'`;
