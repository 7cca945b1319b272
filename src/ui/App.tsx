import { useInput } from "ink";
import { type ReactNode, useSyncExternalStore } from "react";
import { ColourContext } from "./components/Line.tsx";
import { CausesPage } from "./pages/CausesPage.tsx";
import { ChrootPage } from "./pages/ChrootPage.tsx";
import { ChrootsPage } from "./pages/ChrootsPage.tsx";
import { GridPage } from "./pages/GridPage.tsx";
import { HelpPage } from "./pages/HelpPage.tsx";
import { LogPage } from "./pages/LogPage.tsx";
import { contentOf } from "./state/content.ts";
import type { Navigation, View } from "./state/navigation.ts";
import { keysOf } from "./terminal/input.ts";

interface AppProps {
  readonly navigation: Navigation;
  readonly colour: boolean;
  readonly takesKeys: boolean;
}

export function App({ navigation, colour, takesKeys }: AppProps): ReactNode {
  const view = useSyncExternalStore(navigation.subscribe, navigation.view);
  useInput(
    (input, key) => {
      for (const pressed of keysOf(input, key)) navigation.press(pressed);
    },
    { isActive: takesKeys },
  );
  return <ColourContext value={colour}>{pageOf(view)}</ColourContext>;
}

function pageOf(view: View): ReactNode {
  const { content, viewer, stack } = view;
  switch (content.kind) {
    case "chroots":
      return <ChrootsPage view={view} content={content} />;
    case "grid":
      return <GridPage view={view} content={content} />;
    case "causes":
      return <CausesPage view={view} content={content} />;
    case "chroot":
      return <ChrootPage view={view} entry={content.entry} />;
    case "log":
      return viewer && <LogPage view={view} entry={content.entry} viewer={viewer} />;
    case "help":
      return (
        <HelpPage
          size={view.size}
          about={contentOf(stack.below.at(-1) ?? content, view.snapshot, view.listRows).kind}
        />
      );
  }
}
