import type { ChrootInBuild } from "../../model/snapshot.ts";
import { nameOf } from "../../report/rows.ts";
import { symbolOf } from "../../report/wording.ts";
import { type StyledLine, span } from "../../text/styled.ts";
import { isWide } from "../layout.ts";
import type { View } from "../state/navigation.ts";
import { chrootSections } from "./chroot.ts";
import type { Section } from "./section.ts";

/** The details of the selected item, shown beside its list or below it. */
export interface Preview {
  readonly title: StyledLine;
  readonly sections: (columns: number, rows: number) => readonly Section[];
}

export function previewOf(entry: ChrootInBuild, { snapshot, tail, size }: View): Preview {
  const { build, chroot } = entry;
  const name = snapshot.builds.length > 1 || snapshot.projects.length > 0 ? build.identity.package : undefined;
  return {
    title: [symbolOf(chroot.state), span(name ? ` ${name} ·` : ""), span(` ${nameOf(chroot)}`, "strong")],
    sections: (columns, rows) =>
      chrootSections(entry, { snapshot, tail, columns, rows, place: "preview", isBoxed: isWide(size) }),
  };
}
