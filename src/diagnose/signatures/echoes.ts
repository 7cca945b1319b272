import { nearby, type Signature } from "./signature.ts";

/** What a build tool says about a step that failed. It is never the cause, but it shows where to look. */
export interface Echo {
  readonly sample: string;
  readonly needle: string | readonly string[];
  readonly pattern: RegExp;
  /** Whether the step's own output is above or below the echo. `ignored` means that its failure does not count. */
  readonly output: "above" | "below" | "ignored";
}

export const echoes: readonly Echo[] = [
  {
    sample: "make: [Makefile:4: clean] Error 1 (ignored)",
    needle: "(ignored)",
    pattern: /^g?make(?:\[\d+\])?: \[.*\] Error \d+ \(ignored\)$/,
    output: "ignored",
  },
  {
    sample: "make[1]: *** [Makefile:9: hello.o] Error 1",
    needle: ": *** [",
    pattern: /\b(?:g?make(?:\[\d+\])?|scons): \*\*\* \[/,
    output: "above",
  },
  {
    sample: "FAIL\texample.org/hello [build failed]",
    needle: "[build failed]",
    pattern: /^FAIL\t\S+ \[build failed\]$/,
    output: "above",
  },
  {
    sample: "Errors while running CTest",
    needle: ["running CTest", "Summary of Failures"],
    pattern: /^(?:Errors while running CTest|Summary of Failures:)$/,
    output: "above",
  },
  { sample: "FAILED: hello.o", needle: "FAILED: ", pattern: /^FAILED: (?:\[code=\d+\] )?\S*[./]/, output: "below" },
];

/** Matches a line that shows that ninja has moved on from the step that failed. */
export const endOfStep = /^\[\d+\/\d+\] |^ninja: |^FAILED: /;

/** Signatures for a step that died of a signal, to which a shell gives the status 128 plus the signal's number. */
export const crashedSteps: readonly Signature[] = nearby(
  {
    rank: "clue",
    kind: "compile",
    nextStep: "The command that makes $<target> crashed. Reproduce it in mock, and get a backtrace there.",
  },
  [{ sample: "make: *** [Makefile:9: check] Error 139", pattern: /\[(?:.*: )?(?<target>\S+)\] Error 13[24569]$/ }],
);
