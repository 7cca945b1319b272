import { nearby, type Signature } from "./signature.ts";

/** git prints these errors when a build from a tarball asks it for a version, and the build carries on. */
export const routine = /^fatal: (?:[Nn]ot a git repository|No names found)/;

/** Signatures for tools that no other table knows. They point at a line without claiming to know what went wrong. */
export const generic: readonly Signature[] = nearby(
  {
    rank: "vague",
    kind: "unknown",
    blame: "unknown",
    nextStep: null,
  },
  [
    {
      sample: "=ERROR REPORT==== 1-Jan-2026::08:11:45 ===\nLoading of frob.beam failed: badfile",
      pattern: /^[\s*=!#-]*(?:(?:fatal |an )?error(?: occurred)?[\s:!*=#-]*$|ERROR REPORT=)/i,
      cause: [
        /^(?!\W*(?:(?:fatal |an )?error(?: occurred)?\W*$|ERROR REPORT=)|\+ |error: Bad exit|RPM build|g?make\S* \*).*[a-z]/i,
      ],
    },
    {
      sample: "frobgen: error: no input",
      pattern:
        /(?:^|[\s:*[])(?:[Ee]rror|ERROR|[Ff]atal|FATAL|CRITICAL)(?:[:!\]]| -| \*\*)|\b(?:ERROR|FATAL) |^(?:[Ee]rror|E:|npm error) |\. {2}Stop\.$/,
      unless: routine,
    },
    {
      sample: "--- expected.txt\n+++ actual.txt",
      pattern: /^--- \S/,
      beside: /^\+\+\+ \S/,
      stages: ["%check"],
      blame: "package",
      nextStep: "A test's output differs from what it expects. Fix or skip that test.",
    },
    {
      sample: "frobgen: cannot open input.txt",
      pattern:
        /No such file or directory|\b(?:[Cc]annot|[Cc]an't|[Dd]id not|[Dd]on't know|[Cc]ould not|[Cc]ouldn't|[Uu]nable to|[Ff]ailed to) \w|(?:unrecognized|unknown|invalid) (?:option|argument)|\bFAIL(?:ED|URE)?\b|\b[Cc]onfigur\w+ failed\b|\b(?:not found|not supported|[Uu]nsupported|is required|does(?: not|n't) exist)\b/,
      unless: /\bwarning\b|^checking |does not exist -- can't clean|^-- |\bskip|consumer identity|\b0 FAIL|FAIL: +0$/i,
    },
  ],
);
