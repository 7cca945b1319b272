import { expect, test } from "vitest";
import { reportsOf } from "../../src/copr/reports.ts";
import { buildSchema } from "../../src/copr/schemas.ts";

const url = "https://dl.example.org/results/a/b/epel-9-s390x/00000007-x/";

/** The states of the source stage and of one chroot, while the source route answers 500. */
function statesOf(buildState: string, chrootState?: string, result_url: string | null = null) {
  const chroots = chrootState
    ? [{ name: "epel-9-s390x", state: chrootState, started_on: 1, ended_on: null, result_url }]
    : [];
  const build = buildSchema.parse({ id: 7, state: buildState, ownername: "a", projectname: "b" });
  return [...reportsOf(build, null, chroots).values()].map(({ state }) => state);
}

test.each([
  ["a queued source build", statesOf("pending", "waiting"), ["pending", "pending"]],
  ["a queued chroot", statesOf("pending", "pending"), ["succeeded", "pending"]],
  ["a failed source build", statesOf("failed", "failed"), ["failed", "failed"]],
  ["a failed source build whose chroot still waits", statesOf("failed", "waiting"), ["failed", "failed"]],
  ["a failed chroot", statesOf("failed", "failed", url), ["succeeded", "failed"]],
  ["a cancel in the queue", statesOf("canceled", "waiting"), ["canceled", "canceled"]],
  ["a cancel that has not reached its chroot", statesOf("canceled", "running", url), ["succeeded", "running"]],
  ["a fork", statesOf("forked", "forked", url), ["forked", "forked"]],
  ["the state unknown", statesOf("unknown", "unknown", url), ["succeeded", "failed"]],
  ["a state that Copr may add", statesOf("running", "testing", url), ["succeeded", "running"]],
  ["no chroots yet", statesOf("waiting"), ["pending"]],
])("%s", (_, states, expected) => {
  expect(states).toEqual(expected);
});

test("a finished source stage does not finish a build whose chroots are not listed yet", () => {
  const build = buildSchema.parse({ id: 7, state: "importing", ownername: "a", projectname: "b" });
  expect([...reportsOf(build, { state: "succeeded", result_url: url }, []).values()]).toMatchObject([
    { state: "running" },
  ]);
});

test("a result_url that is no web address is not followed", () => {
  const build = buildSchema.parse({ id: 7, state: "running", ownername: "a", projectname: "b" });
  expect(
    reportsOf(build, { state: "running", result_url: "file:///etc" }, []).get("srpm-builds")?.resultsUrl,
  ).toBeNull();
});
