// Messages that a project's authors wrote, and the probes before them. These are read if no tool has named a need.
import { file, library, pkgconfig } from "./native.ts";
import { asSaid, something, type Wording } from "./need.ts";
import { command } from "./tools.ts";

/** In a sentence about a missing thing, `adjectives` can stand before its name and `nouns` after it. */
const adjectives =
  "the|an?|any|some|either|required|requested|working|usable|suitable|valid|proper|compatible|linkable|more|recent|newer|static|shared|complete|set|of|system|following|gnu|library|package|program";
const nouns =
  "development|dev|devel|headers?|includes?|librar(?:y|ies)|libs?|files?|packages?|program|executable|binary|module|interpreter|tool|utility|command|crypto|support|backend|linkage|and|and/or|or";
const otherWords =
  "at|all|your?|this|that|these|those|it|its|is|was|are|were|be|but|to|in|on|for|with|from|not|no|one|version|m(?:in|aj)or|compiler|linux|kernel|error|found|missing|install(?:ed)?|dependenc(?:y|ies)|source|director(?:y|ies)|path|target|option|argument|value|type|build|call|containing|function|please|sorry";

/** Matches a word that can be a name, which is any word outside the three lists above. */
const name = String.raw`['"\x60‘<]?(?!(?:${adjectives}|${nouns}|${otherWords})(?![\w+-]))(?<name>[a-z][\w+/-]*(?:\.[a-z\d]+)*)(?![\w+/-]| (?:argument|key|option|variable)\b)['"’>]?`;
const sort = `(?: (?:${nouns}))*`;
const version = String.raw`(?:version |v\.?)?(?<wanted>\d+(?:\.\d+)*)`;
const instead = String.raw`(?:.{0,80}?\b(?:found|have|got|running|using|detected)(?: version| is)?:? v?(?<found>\d+(?:\.\d+)+))?`;

const sentence = (source: string): RegExp => new RegExp(source, "i");

const newer = asSaid(
  "$<names> is needed. Add it to BuildRequires; if this chroot's is older, build a newer one in this project first.",
);

/** Sentences about a version that does not fit, whichever program prints them. */
export const versions: readonly Wording[] = [
  {
    sample: "error: #error Frob 2.1 or newer is required, found 1.9",
    gives: ["Frob >= 2.1"],
    pattern: sentence(
      String.raw`(?<!\S)${name}${sort} (?:version )?(?:\(?>= ?${version.replace("wanted", "least")}\)?|${version}(?:\+| or (?:newer|later|higher|greater|above))) (?:is )?(?:required|needed|not found)${instead}`,
    ),
    naming: newer,
    alone: "clue",
  },
  {
    sample: "hello requires at least Frob 2.1, but you have version 1.9",
    gives: ["Frob >= 2.1"],
    pattern: sentence(
      String.raw`\b(?:requires?|needs?) (?:at least |(?=[\w.+-]{1,60} ?(?:version )?(?:>=|v?[\d.]+(?:\+| or (?:newer|later|higher|greater|above)))))${name}(?: (?:version )?|(?=>=))(?:>= ?)?${version}${instead}`,
    ),
    naming: newer,
    alone: "clue",
  },
  {
    sample: "Your Frob version is too old",
    gives: ["Frob"],
    pattern: sentence(
      String.raw`(?<!\S)${name}${sort}(?:(?: m(?:in|aj)or)? version)?(?: \(?(?<found>\d[\d.]*)\)?)? (?:is )?too old`,
    ),
    naming: asSaid("This chroot's $<said> is too old. Build a newer one in this project first."),
    alone: "clue",
  },
];

/** Failed checks of a configure script. One counts only if it was the last check, and the error speaks of a lack. */
export const probes: readonly Wording[] = [
  {
    sample: "checking for frob/frob.h... no",
    gives: ["frob/frob.h"],
    pattern: /[Cc]hecking for (?:header )?(?<name>\S+\.(?:h|hh|hpp))(?:\.\.\.| +:) (?:no|not found)/,
    naming: file,
  },
  {
    sample: "checking for frob_init in -lfrob... no",
    gives: ["libfrob"],
    pattern: /[Cc]hecking for (?:\S+ in -l|library )(?<name>[\w.+-]+?)(?:\.\.\.| +:) (?:no|not found)/,
    naming: library,
  },
  {
    sample: "Checking for 'frob' >= 2.1 : not found",
    gives: ["pkgconfig(frob) >= 2.1"],
    pattern:
      /(?:Checking for '|checking for (?=\S+ >= ))(?<name>[\w.+-]+)'?(?: (?<wanted>[<>=]+ [\d.]*\d))?'?(?:\.\.\.| +:) (?:no|not found)/,
    naming: pkgconfig,
  },
  {
    sample: "Run-time dependency frob found: NO (tried pkgconfig and cmake)",
    gives: ["pkgconfig(frob)"],
    pattern: /Run-time dependency (?<name>\S+) found: NO \(tried pkg-?config/,
    naming: pkgconfig,
  },
  {
    sample: "Checking for program 'frobgen' : not found",
    gives: ["/usr/bin/frobgen"],
    pattern: /Checking for program '?(?<name>[\w.+-]+)'? +: not found/,
    naming: command,
  },
];

const lack =
  /(?:not|n't) (?:be )?found|required|requires|missing|need|install|(?:not|n't|to) (?:find|locate|detect)|neither|not available|no usable|no suitable|configuration failed|wrap-based subproject|extconf\.rb failed/i;
const ownFile =
  /\b(?:sources|(?:source|auxiliary|input|requested|load) files?|install-sh|submodules?|subdirectory)\b|does not contain/i;

/** Whether a message says that something is missing which another package could bring. */
export function speaksOfLack(message: string): boolean {
  return lack.test(message) && !ownFile.test(message);
}

/** The sentences in which configure scripts say what they lack. */
export const complaints: readonly Wording[] = [
  {
    sample: "configure: error: valgrind requested but <valgrind/memcheck.h> not found.",
    gives: ["valgrind/memcheck.h"],
    pattern: /(?<![\w./+-])(?<name>\w[\w./+-]*\.(?:h|hh|hpp))\b/,
    naming: file,
  },
  {
    sample: "configure: error: Failed to find the Frob library",
    gives: ["Frob"],
    pattern: sentence(
      `(?:(?:not|n't|to) (?:find|locate)|please install|(?:you need|must have|: need)(?: to install)?|neither|requires|missing|asked for|no usable|no suitable)(?: (?:${adjectives}))*:? ${name}`,
    ),
    naming: something,
  },
  {
    sample: "configure: error: libfrob headers are required",
    gives: ["libfrob"],
    pattern: sentence(
      String.raw`(?<=[:*.-] (?:the )?|\b(?:but (?:the |no )?|library |program |package ))${name}(?: [a-z]+(?= header))?${sort}(?: \([^)]*\))? (?:found but library is missing|(?:is |are |was |were )?(?:required|needed|missing|not (?:found|installed|available)|requested,? but (?:was not|not|cannot be) found)|could not be found)`,
    ),
    naming: something,
  },
];

/** Sentences that can only be about a dependency, whichever program prints them. */
export const plainLacks: readonly Wording[] = [
  {
    sample: "Failed to find the frobgen binary",
    gives: ["frobgen"],
    pattern: sentence(
      String.raw`(?:not|n't|unable to|failed to) (?:find|locate) (?:the )?(?=lib[\w+-]+(?![\w./+-])|\S+ (?:executable|binary|headers|development)\b)${name}`,
    ),
    naming: something,
    alone: "clue",
  },
  {
    sample: "Error: frob_config executable not found.",
    gives: ["frob_config"],
    pattern: sentence(
      `(?:^|: )${name} (?:(?:executable|binary|program) (?:was )?not found|is (?:required|needed) to (?:build|compile))`,
    ),
    naming: something,
    alone: "clue",
  },
];
