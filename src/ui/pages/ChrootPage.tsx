import type { ReactNode } from "react";
import type { ChrootInBuild } from "../../model/snapshot.ts";
import { nameOf } from "../../report/rows.ts";
import { Frame } from "../components/Frame.tsx";
import { Lines } from "../components/Line.tsx";
import { Sections } from "../components/Sections.tsx";
import { bodyRows, innerColumns } from "../layout.ts";
import { freshness, heading } from "../sections/chrome.ts";
import { chrootSections } from "../sections/chroot.ts";
import { footer, hintsFor } from "../sections/footer.ts";
import { projectNotes } from "../sections/notes.ts";
import type { View } from "../state/navigation.ts";

export function ChrootPage({ view, entry }: { readonly view: View; readonly entry: ChrootInBuild }): ReactNode {
  const { size, snapshot, stack, tail, closesInSeconds } = view;
  const { build, chroot } = entry;
  const isFirstPage = stack.below.length === 0;
  const columns = innerColumns(size);
  const notes = isFirstPage ? projectNotes(snapshot, columns).slice(0, Math.ceil(bodyRows(size) / 4)) : [];
  const exitHint = isFirstPage ? snapshot.projects.length > 0 && "project" : "back";
  const status = freshness([entry], { ...snapshot, projects: [] }, closesInSeconds);
  return (
    <Frame
      size={size}
      header={heading(snapshot, build, nameOf(chroot), columns)}
      footer={footer([exitHint, ...hintsFor(entry), "help", "quit"], status, stack.prompt, columns)}
    >
      <Lines lines={notes} columns={columns} margin={1} />
      <Sections
        columns={columns}
        sections={(rows) => chrootSections(entry, { snapshot, tail, columns, rows, place: "page", isBoxed: false })}
        startsWithGap
      />
    </Frame>
  );
}
