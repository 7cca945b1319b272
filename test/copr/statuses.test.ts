import { expect, test } from "vitest";
import { buildSchema, chrootListSchema, sourceSchema } from "../../src/copr/schemas.ts";
import { isSourceWorthAsking, learnSource, unaskedSource } from "../../src/copr/source-stage.ts";
import { statusesOf } from "../../src/copr/statuses.ts";
import { stateOf } from "../../src/model/verdict.ts";
import { observeFinished } from "../../src/watch/history/finished-logs.ts";
import { recordedReply } from "../support/copr/recorded.ts";

const url = "https://dl.example.org/results/a/b/epel-9-s390x/00000007-x/";
const buildIn = (state: string) => buildSchema.parse({ id: 7, state, ownername: "a", projectname: "b" });

/** The states of the source stage and of one chroot, without the source route's help. */
function statesOf(buildState: string, chrootState?: string, result_url: string | null = null) {
  const chroots = chrootState
    ? [{ name: "epel-9-s390x", state: chrootState, started_on: 1, ended_on: null, result_url }]
    : [];
  return statusesOf(buildIn(buildState), chroots, unaskedSource).map(({ state }) => state);
}

test.each([
  ["a queued source build", statesOf("pending", "waiting"), ["pending", "pending"]],
  ["a queued chroot", statesOf("pending", "pending"), ["succeeded", "pending"]],
  ["a failed source build", statesOf("failed", "failed"), ["failed", "failed"]],
  ["a failed source build whose chroot still waits", statesOf("failed", "waiting"), ["failed", "failed"]],
  ["a failed chroot", statesOf("failed", "failed", url), ["succeeded", "failed"]],
  ["a cancel in the queue", statesOf("canceled", "waiting"), ["canceled", "canceled"]],
  ["a cancel that has not reached its chroot", statesOf("canceled", "running", url), ["succeeded", "running"]],
  ["a chroot that failed before the cancel", statesOf("canceled", "failed", url), ["succeeded", "failed"]],
  ["a skipped chroot while the source still builds", statesOf("running", "skipped"), ["running", "skipped"]],
  ["a fork", statesOf("forked", "forked", url), ["forked", "forked"]],
  ["the state unknown", statesOf("unknown", "unknown", url), ["succeeded", "failed"]],
  ["a state that Copr may add", statesOf("running", "testing", url), ["succeeded", "running"]],
  ["no chroots yet", statesOf("waiting"), ["pending"]],
])("%s", (_, states, expected) => {
  expect(states).toEqual(expected);
});

test("a finished source stage does not finish a build whose chroots are not listed yet", () => {
  const source = learnSource(unaskedSource, { state: "succeeded", result_url: url });
  expect(statusesOf(buildIn("importing"), [], source)).toMatchObject([{ state: "running" }]);
});

test("a result_url that is no web address is not followed", () => {
  const source = learnSource(unaskedSource, { state: "running", result_url: "file:///etc" });
  expect(statusesOf(buildIn("running"), [], source)[0]?.resultsUrl).toBeNull();
});

// The source stage comes first. "500" stands for an exception that asking has raised in Copr.
test.each([
  ["source-pending-no-chroots", "pending"],
  ["source-pending-chroots-named", "pending pending pending"],
  ["batch-blocked", "pending pending"],
  ["source-starting", "running"],
  ["importing", "running pending pending pending"],
  ["importing-all-skipped", "running skipped skipped skipped"],
  ["chroots-pending", "succeeded pending pending pending"],
  ["resubmitted-no-source-stage", "succeeded pending"],
  ["rescheduled", "succeeded pending"],
  ["running-one-failed", "succeeded running pending failed"],
  ["failed-one-chroot", "succeeded succeeded succeeded failed"],
  ["source-failed-no-chroots", "failed"],
  ["source-failed-chroots-named", "failed failed"],
  ["import-failed", "failed failed"],
  ["import-partly-failed", "failed failed pending"],
  ["canceled-in-queue", "canceled"],
  ["canceled-source-running-not-yet-acked", "canceled canceled canceled"],
  ["canceled-during-source", "canceled canceled canceled"],
  ["canceled-but-chroot-failed", "succeeded canceled"],
  ["canceled-chroot-running-not-yet-acked", "succeeded canceled running succeeded"],
  ["canceled-during-chroot", "succeeded canceled canceled succeeded"],
  ["skipped", "succeeded skipped skipped skipped"],
  ["succeeded-some-skipped", "succeeded skipped skipped succeeded"],
  ["forked", "forked forked"],
  ["unknown-eol-chroot", "succeeded canceled"],
])("Copr's own replies at %s read as: %s", (moment, expected) => {
  const reply = (route: string) => recordedReply(`${route}.${moment}`, "http://copr.example.org").reply;
  const body = (route: string) => JSON.parse(reply(route).body.toString());
  const build = buildSchema.parse(body("build"));
  const { items } = chrootListSchema.parse(body("build-chroot-list"));
  const answer = reply("source-chroot").status === 200 ? sourceSchema.parse(body("source-chroot")) : null;
  const source = isSourceWorthAsking(build, items, unaskedSource) ? learnSource(unaskedSource, answer) : unaskedSource;

  const [first, ...others] = statusesOf(build, items, source).map((api) => stateOf(observeFinished([], api)));
  const [expectedFirst, ...expectedOthers] = expected.split(" ");
  expect([first, ...[...others, ...(source.hasRaised ? ["500"] : [])].sort()]).toEqual([
    expectedFirst,
    ...expectedOthers.sort(),
  ]);
});
