// Reads from the commands of `%install` where they put their files.
import { basename, isAbsolute, join } from "node:path/posix";
import { withoutBuildroot } from "../explain/summary.ts";

/**
 * The line that CMake, Meson, Perl or Python prints for each installed file, with its path or its source and directory.
 */
const announcement =
  /^(?:-- (?:Installing|Up-to-date):|Installing symlink pointing to \S+ to|Installing(?! \S+ to )) (\/.*)$|^(?:Installing|copying) (\S+) (?:to|->) (\/.*)$/;
const command = /^(?:\S*\/)?(install(?:-sh)?|cp|ln|mv|rm|mkdir|cd|pushd)$/;
const usualDirectory = /\/(?:s?bin|lib(?:64|exec)?|include|share|etc|man\d|system|applications|pkgconfig)$/;

/** The paths of the files that the lines leave in the buildroot, as the package would have them. */
export function placedBy(lines: readonly string[]): string[] {
  const tree = { files: new Set<string>(), directories: new Set<string>() };
  for (const line of lines) {
    const [, file, source, directory] = announcement.exec(line) ?? [];
    if (file !== undefined) tree.files.add(file);
    else if (source !== undefined && directory !== undefined) tree.files.add(into(directory, source));
    else carryOut(line, tree);
  }
  return [...tree.files].filter((path) => path.includes("BUILDROOT")).map(withoutBuildroot);
}

function into(directory: string, source: string): string {
  return basename(directory) === basename(source) ? directory : join(directory, basename(source));
}

function carryOut(line: string, { files, directories }: Record<"files" | "directories", Set<string>>): void {
  let here = ".";
  for (const part of line.split(/&&|\|\||;/)) {
    const words = (part.match(/(?:'[^']*'|"[^"]*"|[^\s'"(){}])+/g) ?? []).map((word) => word.replace(/['"]/g, ""));
    const at = words.findIndex((word) => command.test(word));
    // libtool's `--mode=install` line is skipped, because libtool goes on to echo the command that it really runs.
    if (at < 0 || words.includes("--mode=install")) continue;
    const { options, operands, target } = readArguments(words.slice(at + 1));
    const place = (path: string): string => join(isAbsolute(path) ? "/" : here, path).replace(/(?<=.)\/$/, "");
    const name = basename(words[at] ?? "");
    if (name === "cd" || name === "pushd") here = place(operands[0] ?? ".");
    else if (name === "rm") for (const path of operands) files.delete(place(path));
    else if (name === "mkdir" || (name.startsWith("install") && options.includes("d")))
      for (const path of operands) directories.add(place(path));
    else {
      const [sources, last] =
        target === undefined ? [operands.slice(0, -1), operands.at(-1) ?? ""] : [operands, `${target}/`];
      const isDirectory =
        last.endsWith("/") || sources.length > 1 || directories.has(place(last)) || usualDirectory.test(last);
      for (const source of sources.filter((each) => !isDirectory || !/[*?$]/.test(basename(each)))) {
        if (name === "mv") files.delete(place(source));
        files.add(isDirectory ? join(place(last), basename(source)) : place(last));
      }
    }
  }
}

/** Splits a command's arguments. `options` holds the short options, joined into one string. */
function readArguments(words: readonly string[]): { options: string; operands: string[]; target: string | undefined } {
  const takesValue = (word = ""): boolean => /^-[a-zA-Z]*[mogt]$/.test(word);
  return {
    options: words.filter((word) => /^-\w/.test(word)).join(""),
    operands: words.filter((word, index) => !word.startsWith("-") && word !== "\\" && !takesValue(words[index - 1])),
    target: words.find((_, index) => /^-[a-zA-Z]*t$/.test(words[index - 1] ?? "")),
  };
}
