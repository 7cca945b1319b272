import { type Signature, streamed } from "./signature.ts";

const patchName = /^(?:\+ .*[ /]|Patch #\d+ \()([^\s/'(]+\.(?:patch|diff))\b/;

export const patches: readonly Signature[] = streamed(
  // rpm runs `patch -f`, which reports a change that is applied already as it does a conflict.
  {
    rank: "error",
    kind: "patch",
    nextStep: "Rebase $<subject|the patch> on this version of the sources, or drop it if they have its change.",
  },
  [
    {
      sample: "Hunk #1 FAILED at 12.",
      needle: [" FAILED at ", "hunk FAILED", "hunks FAILED"],
      pattern: /^Hunk #\d+ FAILED at \d|^\d+ out of \d+ hunks? FAILED/,
      subject: patchName,
      item: /saving rejects to file (.+)\.rej$/,
    },
    {
      sample: "Reversed (or previously applied) patch detected!  Assume -R? [n]",
      needle: ["previously applied", "which already exists"],
      pattern: /^Reversed \(or previously applied\) patch detected|^which already exists!/,
      subject: patchName,
      remedy: "drop-patch",
      nextStep: "The sources already hold this change. Drop that patch.",
    },
    {
      sample: "can't find file to patch at input line 3",
      needle: ["find file to patch", "No file to patch"],
      pattern: /^can't find file to patch|^No file to patch/,
      subject: patchName,
      item: /at (input line \d+)/,
      nextStep: "Correct the level (-p) of $<subject|the patch>, or drop it if its file is gone.",
    },
    {
      sample: "patch: **** malformed patch at line 7: int main(void)",
      needle: ["patch: **** ", "git binary diffs"],
      pattern: /^(?:\S*\/)?patch: \*{4} |git binary diffs are not supported/,
      subject: patchName,
      nextStep: "$<subject|The patch file> is damaged or of a kind that patch cannot read. Generate it again.",
    },
    {
      sample: "error: patch failed: hello.c:1",
      needle: ["patch failed: ", "does not apply", "corrupt patch", " in index", "Patch failed at"],
      pattern:
        /^error: (?:patch failed: |corrupt patch|\S+: (?:patch does not apply|(?:does not exist|already exists) in index))|^Patch failed at \d/,
      subject: patchName,
      item: /^error: (?:patch failed: )?([^\s:]+):/,
    },
  ],
);
