// How each test runner is told to leave tests out.
import type { Remedy } from "../../model/remedy.ts";
import { shellWord } from "../../text/words.ts";
import { byHand, type FailureFacts } from "./advice.ts";

/** When more tests than this fail, they have a cause in common, and skipping them would hide it. */
const maxSkippedTests = 10;

interface Skipping {
  /** The words that complete the sentence "To skip it, …". */
  readonly how: string;
  /** Builds the lines that skip these tests, or returns `null` where the runner does not take names of that form. */
  readonly option: (names: readonly string[], command: string) => string[] | null;
}

const anyOf = (names: readonly string[]): string =>
  `^(${names.map((name) => name.replace(/[^\w/ :#-]/g, "\\$&")).join("|")})$`;
const ifAll = (names: readonly string[], form: RegExp, lines: string[]): string[] | null =>
  names.every((name) => form.test(name)) ? lines : null;

const skippings: Partial<Record<string, Skipping>> = {
  pytest: {
    how: "give pytest",
    option: (names) =>
      ifAll(
        names,
        /::|\.py$/,
        names.map((name) => `${name.includes("::") ? "--deselect" : "--ignore"} ${shellWord(name)}`),
      ) ??
      ifAll(names, /^[\w.]+$/, [
        `-k ${shellWord(names.map((name) => `not ${name.replace(/.*\./, "")}`).join(" and "))}`,
      ]),
  },
  ctest: { how: "give ctest", option: (names) => [`--exclude-regex ${shellWord(anyOf(names))}`] },
  go: { how: "give go test", option: (names) => [`-skip ${shellWord(anyOf(names))}`] },
  gtest: { how: "give the test program", option: (names) => [shellWord(`--gtest_filter=-${names.join(":")}`)] },
  cargo: {
    how: "give the test program, after cargo test --,",
    option: (names, command) =>
      command.includes("cargo")
        ? ifAll(
            names,
            /^[\w:]+$/,
            names.map((name) => `--skip ${name}`),
          )
        : null,
  },
  prove: {
    how: "add before the tests run",
    option: (names) => ifAll(names, /^t\/.*\.t$/, [`rm ${names.map(shellWord).join(" ")}`]),
  },
  surefire: {
    how: "give Maven",
    option: (names) => {
      const methods = names.map((name) =>
        name.replace(/^(\w+)(?:\[.*\])?\(([\w.]+)\)$/, "$2.$1").replace(/^(?:.*\.)?(\w+)\.(\w+)$/, "!$1#$2"),
      );
      return ifAll(methods, /^!\w+#\w+$/, [shellWord(`-Dtest=${[...new Set(methods)].join(",")}`)]);
    },
  },
  ruby: {
    how: "give minitest",
    option: (names) => ifAll(names, /^[\w:]+#test\w+$/, [`--exclude ${shellWord(`/${anyOf(names)}/`)}`]),
  },
};

/** Advises fixing or skipping the failed tests. `listed` names them in a few words. */
export function remedyForTests({ names, count, items, command }: FailureFacts, listed: string | undefined): Remedy {
  if (listed === undefined) return { kind: "unknown", place: null };
  if (count > maxSkippedTests)
    return byHand(`${count} tests fail, so look for a cause that they share. Start with ${names[0]}.`);
  const signature = items[0]?.sighting.signature;
  const skipping = skippings[signature && "runner" in signature ? (signature.runner ?? "") : ""];
  const option = names.length === count ? skipping?.option(names, command ?? "") : null;
  if (!skipping || !option) return { kind: "skip-tests", lead: `Fix or skip ${listed}.`, option: [] };
  const lead =
    count > 1 ? `Fix the ${count} tests. To skip them, ${skipping.how}` : `Fix the test. To skip it, ${skipping.how}`;
  // The option goes into a spec, where `%` starts a macro.
  return { kind: "skip-tests", lead, option: option.map((line) => line.replaceAll("%", "%%")) };
}
