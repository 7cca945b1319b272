import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { createProgram } from "../../src/cli/program.ts";

export const projectPath = (name: string): string => fileURLToPath(new URL(`../../${name}`, import.meta.url));

export const distPath = (name: string): string => projectPath(`dist/${name}`);

export const readDist = (name: string): string => readFileSync(distPath(name), "utf8");

/** Taken from the text of `--help`, and so by another way than the generated files take them. */
export const longOptions = [
  ...createProgram()
    .helpInformation()
    .matchAll(/^ {2}(?:-\w, )?(--[\w-]+)/gm),
].map(([, option]) => option as string);
