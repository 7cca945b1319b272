import type { ChrootInBuild, Snapshot } from "../../model/snapshot.ts";
import { webUrlOf } from "../../text/styled.ts";

export interface WebPage {
  readonly url: string;
  /** A host that only a log names is never contacted, not by the browser either, and a demo's does not exist. */
  readonly mayOpen: boolean;
}

/** What `o` opens: the build's page, else the results, and with nothing selected the project's page. */
export function webPageOf(focus: ChrootInBuild | undefined, { projects, label }: Snapshot): WebPage | null {
  const named = focus ? (webUrlOf(focus.build.url) ?? webUrlOf(focus.chroot.location)) : webUrlOf(projects[0]?.url);
  const url = named ?? (focus && resultsUrlOf(focus));
  return url ? { url, mayOpen: named !== null && label !== "demo" } : null;
}

/** Logs of one build that were named one by one share an identity, which tells of only one of them. */
export function resultsUrlOf({ build: { identity }, chroot }: ChrootInBuild): string | null {
  return webUrlOf(chroot.resultsUrl ?? (identity.chroot === chroot.name ? identity.resultsUrl : null));
}
