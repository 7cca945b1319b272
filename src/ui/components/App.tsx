import { useInput } from "ink";
import { type ReactNode, useSyncExternalStore } from "react";
import { keysOf } from "../keys.ts";
import type { Navigation, View } from "../navigation.ts";
import { ChrootPage } from "./ChrootPage.tsx";
import { DashboardPage } from "./DashboardPage.tsx";
import { HelpPage } from "./HelpPage.tsx";
import { LogPage } from "./LogPage.tsx";
import { ColourContext } from "./Row.tsx";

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
  const entry = view.entries[view.selected];
  if (view.page === "help") return <HelpPage size={view.size} />;
  if (view.viewer) return <LogPage view={view} viewer={view.viewer} />;
  return view.page === "chroot" && entry ? <ChrootPage view={view} entry={entry} /> : <DashboardPage view={view} />;
}
