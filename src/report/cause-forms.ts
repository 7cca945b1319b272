import type { Failure } from "../model/failure.ts";

type Summarised = Pick<Failure, "summary" | "missing">;

/** Returns ever shorter forms of a summary. What went wrong says more than where, so the place is dropped first. */
export function keepingTheMessage(failure: Summarised): string[] {
  const { summary } = failure;
  const withoutDirectories = summary.replace(/^[\w./+-]*\/(?=[^\s/]+:\d)/, "");
  const message = summary.replace(/^(?:\S+:\d+: |CMake Error at [^)]+\): )?(?:(?:fatal )?error: )?/, "");
  return [summary, withoutDirectories, ...(failure.missing.length > 0 ? missingForms(failure) : [message])];
}

/** Words what is missing in a long and a short form: `missing pkgconfig(fmt) >= 10` and `missing fmt >= 10`. */
export function missingForms({ missing }: Summarised): string[] {
  const names = missing.join(", ");
  const start = missing.length > 1 ? `${missing.length} missing:` : "missing";
  return [`${start} ${names}`, `${start} ${names.replace(/\w+\(([^()]+)\)/g, "$1")}`];
}

/** The shortest wording of a cause: what is missing, or else the message without its file and line. */
export function shortestCause(failure: Summarised): string {
  return failure.missing.length > 0 ? (missingForms(failure)[0] ?? "") : (keepingTheMessage(failure).at(-1) ?? "");
}
