import type { Cause } from "../../model/cause.ts";

/** Only a build of binary packages takes `--timeout`. The limit of a source build is the instance's. */
export function timeoutAdvice(isSourceTask: boolean): Pick<Cause, "kind" | "blame" | "nextStep"> {
  const otherwise = isSourceTask
    ? "Otherwise do less there, or upload the source package: this limit cannot be raised."
    : "Otherwise submit with a larger --timeout.";
  return { kind: "timeout", blame: "package", nextStep: `If the builder log ends in a hang, fix that. ${otherwise}` };
}
