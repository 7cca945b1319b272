import { knownFailure } from "../../model/failure.ts";
import { againstOf, type ChrootInBuild, type Snapshot } from "../../model/snapshot.ts";
import { installCommands } from "../../report/install.ts";
import { markdownOf } from "../../report/markdown.ts";
import { whyNoPatch } from "../../report/patch.ts";
import { plural } from "../../text/words.ts";
import type { Content } from "./content.ts";
import { focusOf, kindOf } from "./page-kinds.ts";

/**
 * Returns the text that `y` copies, and a notice that says so. Without `text`, the notice says why there is nothing.
 */
export function copyOf(content: Content, snapshot: Snapshot): { readonly text?: string; readonly notice: string } {
  const failed = (kindOf(content).subjects?.(content) ?? [focusOf(content) ?? []].flat()).filter(({ chroot }) =>
    knownFailure(chroot),
  );
  if (failed.length > 0) {
    const scope = failed.length > 1 ? ` on ${plural(failed.length, "chroot")}` : "";
    return { text: markdownOf(failed, againstOf(snapshot)), notice: `Copied a Markdown report${scope}.` };
  }
  const focus = focusOf(content);
  if (focus?.chroot.failure) return { notice: "Its log has not been read yet." };
  const commands = focus?.chroot.state === "succeeded" ? installCommands(focus.build) : [];
  // The text has no final newline, so that the last pasted command waits for the user to press Enter.
  return commands.length > 0
    ? { text: commands.join("\n"), notice: "Copied the install commands." }
    : { notice: "No failure or package to copy." };
}

/** Returns the patch that `p` copies and a notice that says so, or only a notice of why there is no patch. */
export function patchCopyOf(failed: ChrootInBuild | undefined): ReturnType<typeof copyOf> {
  const { failure, awaitsPatch } = failed?.chroot ?? {};
  if (failure?.patch?.diff) return { text: failure.patch.diff, notice: "Copied the patch, for git apply." };
  if (awaitsPatch) return { notice: "The spec is still being fetched." };
  return { notice: failure ? `No patch: ${whyNoPatch(failure)}.` : "Nothing has failed here." };
}
