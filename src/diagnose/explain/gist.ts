import type { FailureKind } from "../../model/vocabulary.ts";
import type { Advice } from "../remedy/advice.ts";
import type { Sighting } from "../sighting.ts";
import { exception } from "../signatures/interpreters.ts";
import { abridge, tidyMessage } from "./summary.ts";

/** Failures of these kinds need a separate fix in each package, however alike their messages read. */
const perPackageKinds: ReadonlySet<FailureKind> = new Set(["source", "patch", "timeout", "disk-full"]);

/** The parts of a message that say where it was printed, or that vary with the code around it. */
const varyingParts = [
  /^(?:\S*\/)?(?:ld(?:\.\w+)?: )(?:\S+: )?(?:in function \S+ )?/,
  /^(?:vet: )?[^\s:]+(?::\[?\d+(?:[:,.-]\d+)*\]?:?|\(\d+(?:,\d+)?\):) /,
  /^\S+: (?=undefined reference|multiple definition)/,
  /^CMake Error (?:at|in) \S+?(?: \(\w+\))?: /,
  /^(?:fatal )?error: (?:(?:\S+: )?line \d+: )?|^ERROR: /,
  /^file \S+ from install of |(?<=conflicts with )file from package |^\S+: (?=E: )| \(Badness: .*/g,
  /'\w*(?:Test|Case)\w*' (?=object has no attribute)|\. Did you mean: .*|(?<=^Killed \S+(?: [a-z]+)?) -.*/g,
  /(?<=^%patchN is obsolete).*|(?<=^Version required).*?(?=: \w+:)/,
  / --> \S+$| \(first use in this function\)|; did you mean .*| \{aka [^}]*\}| \[-[Wf][^\]]*\]$| \(\/[^\s)]+\)$| at \S+ line \d+\.$| at position \d+$/g,
];

/** Messages so common that unrelated faults share them. */
const commonplace = [
  /^(?:\w+\.)*Assertion\w*|^assert |^Exception$|^\w+(?:Error|Exception):?$|'NoneType' object|index out of range|NullPointerException:?$/,
  /^(?:error\[E\d+\]: )?(?:expected |mismatched types|syntax error|parse error|too (?:few|many) arguments$|cannot find symbol$|reached end of file|template argument \d)/,
  /Segmentation fault|Aborted|Illegal instruction|Bus error|\*\*\* \[|^fault$|SIG[A-Z]{3,4}\b/,
  /no makefile found|No rule to make target [`'](?:install|check|test|all)'|^#error$|^A required package was not found$|^Problem encountered:?$/,
  /^(?:\w+: )*(?:the )?(?:build|tests?|compilation|configuration|command|make)s? (?:has |have )?failed\W*$/i,
];

/** Matches a specific name in a message: a quoted word, a path or an identifier. */
const specificName = /['‘`"]\w|\w[_/.]\w{2}|\w::\w|[a-z][A-Z]/;

/** Reduces a message to the words that another package's log would have too, if one fix would mend both. */
export function gistOf(sighting: Sighting, { kind, blame }: Advice): string | undefined {
  const { signature } = sighting;
  if (signature === null || perPackageKinds.has(kind) || (kind === "network" && blame === "package")) return undefined;
  const gist = varyingParts.reduce((rest, part) => rest.replace(part, ""), tidyMessage(sighting));
  if (commonplace.some((pattern) => pattern.test(gist))) return undefined;
  if (signature.kind === "test" && (signature.rank !== "test-detail" || !exception.test(gist))) return undefined;
  return signature.rank === "vague" && !specificName.test(gist) ? undefined : abridge(gist);
}
