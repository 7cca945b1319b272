import { importSource } from "./import-source.js";

/** What `--help` is made from, as plain data for the man page and the completions. */
export async function loadDefinition() {
  const { createProgram, helpSections, version } = await importSource("src/cli/program.ts");
  const program = createProgram();
  return {
    summary: program.description(),
    usage: program.usage(),
    version,
    options: program.createHelp().visibleOptions(program).map(describeOption),
    sections: helpSections,
  };
}

function describeOption({ short, long, flags, description, optional, argChoices, parseArg }) {
  const valueName = flags.match(/[<[](.+)[>\]]/)?.[1];
  return {
    short,
    long,
    names: short ? [short, long] : [long],
    description,
    value: valueName && { name: valueName, isOptional: optional, choices: argChoices },
    // Choices aside, the only parser in the definition is the one that collects repeated values.
    isRepeatable: Boolean(parseArg) && !argChoices,
  };
}
