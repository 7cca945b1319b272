import type { Cause } from "../../model/cause.ts";

/** Advises on a timeout. Only a binary build takes `--timeout`, and the Copr instance sets a source build's limit. */
export function timeoutAdvice(isSourceTask: boolean): Pick<Cause, "kind" | "blame" | "nextStep"> {
  const otherwise = isSourceTask
    ? "Otherwise do less there, or upload the source package: this limit cannot be raised."
    : "Otherwise submit with a larger --timeout.";
  return { kind: "timeout", blame: "package", nextStep: `If the builder log ends in a hang, fix that. ${otherwise}` };
}
