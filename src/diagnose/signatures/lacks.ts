import { wordings } from "../needs/read.ts";
import { nearby, streamed } from "./signature.ts";

const nextStep = "Add what it lacks to BuildRequires.";

/** Signatures that collect further missing dependencies, since each test or prerequisite can lack a different one. */
export const repeatedLacks = streamed({ rank: "lack", kind: "dependency", nextStep }, [
  {
    sample: "E   ModuleNotFoundError: No module named 'frob'",
    needle: "ModuleNotFoundError",
    pattern: /^(?:E +)?ModuleNotFoundError: No module named /,
    item: /named (\S+)/,
  },
  {
    sample: "#     Error:  Can't locate Frob.pm in @INC",
    needle: "Can't locate ",
    pattern: /Can't locate \S+\.pm in @INC/,
    unless: / at -e line/,
    item: /locate (\S+)/,
  },
  {
    sample: "Warning: prerequisite Frob::Knob 2.1 not found.",
    needle: "prerequisite ",
    pattern: /^Warning: prerequisite \S+ \S+ not found/,
    item: /prerequisite (\S+)/,
  },
  {
    sample: "Package 'frob', required by 'virtual:world', not found",
    needle: "required by '",
    pattern: /^Package '\S+', required by '\S+', not found/,
    item: /'(\S+)',/,
  },
]);

/** Signatures made from the wordings in `needs/`, so that a line which names what is missing needs no second row. */
export const namedLacks = nearby(
  { rank: "clue", kind: "dependency", nextStep },
  wordings.flatMap(({ sample, pattern, alone, mentions }) =>
    alone === undefined
      ? []
      : {
          sample,
          pattern,
          mentions,
          unless: /\bwarning\b|^checking |^-- /i,
          ...(alone === "root" ? { isRoot: true } : {}),
        },
  ),
);
