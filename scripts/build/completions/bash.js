import { ownerCommand } from "./owner.js";

/** Needs nothing from the bash-completion package, so that the file can also be sourced. */
export function bashCompletion({ options }) {
  const valueCases = options
    .filter(({ value }) => value)
    .map(({ names, value }) => `    ${names.join(" | ")}) ${completeValue(value)} ;;`);
  return `# bash completion for copr-watch, generated from the definition of its options.

_copr_watch() {
  local word=$2 option=$3
  COMPREPLY=()

  # bash splits --format=json into three words.
  if [[ \${COMP_WORDS[COMP_CWORD]} == = ]]; then
    word=
  elif [[ $option == = ]]; then
    option=\${COMP_WORDS[COMP_CWORD - 2]}
  fi

  if [[ $word == -* ]]; then
    ${offer(`-W '${options.map(({ long }) => long).join(" ")}'`)}
    return
  fi

  case $option in
${valueCases.join("\n")}
    *)
      ${offer(`-W "$(${ownerCommand})"`)}
      mapfile -t -O "\${#COMPREPLY[@]}" COMPREPLY < <(compgen -f -- "$word")
      compopt -o filenames -o default
      ;;
  esac
}

complete -F _copr_watch copr-watch
`;
}

function completeValue({ name, choices }) {
  if (choices) return offer(`-W '${choices.join(" ")}'`);
  if (name === "file" || name === "target") return "compopt -o default";
  return name === "command" ? offer("-c") : "return";
}

const offer = (candidates) => `mapfile -t COMPREPLY < <(compgen ${candidates} -- "$word")`;
