import type { ChrootInBuild, Snapshot } from "../../model/snapshot.ts";
import { webUrlOf } from "../../text/styled.ts";

export interface WebPage {
  readonly url: string;
  /**
   * Whether the browser may open the URL. A host that only a log names is never contacted, and a demo's does not exist.
   */
  readonly mayOpen: boolean;
}

/** What `o` opens: the build's page, else the results, and with nothing selected the project's page. */
export function webPageOf(focus: ChrootInBuild | undefined, { projects, label }: Snapshot): WebPage | null {
  const named = focus ? (webUrlOf(focus.build.url) ?? webUrlOf(focus.chroot.location)) : webUrlOf(projects[0]?.url);
  const url = named ?? (focus && resultsUrlOf(focus));
  return url ? { url, mayOpen: named !== null && label !== "demo" } : null;
}

/**
 * The URL of a chroot's results. Logs of one build that were named one by one share an identity, whose URL is right for
 * only one of their chroots.
 */
export function resultsUrlOf({ build: { identity }, chroot }: ChrootInBuild): string | null {
  return webUrlOf(chroot.resultsUrl ?? (identity.chroot === chroot.name ? identity.resultsUrl : null));
}
