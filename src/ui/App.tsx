import { type ReactNode, useCallback, useState, useSyncExternalStore } from "react";
import { PressContext } from "./components/KeyLine.tsx";
import { ColourContext } from "./components/Line.tsx";
import { ClickContext, ClickZones } from "./hooks/use-click.ts";
import { useTerminalInput } from "./hooks/use-terminal-input.ts";
import { BlockersPage } from "./pages/BlockersPage.tsx";
import { CausesPage } from "./pages/CausesPage.tsx";
import { ChangesPage } from "./pages/ChangesPage.tsx";
import { ChrootPage } from "./pages/ChrootPage.tsx";
import { ChrootsPage } from "./pages/ChrootsPage.tsx";
import { GridPage } from "./pages/GridPage.tsx";
import { HelpPage } from "./pages/HelpPage.tsx";
import { LogPage } from "./pages/LogPage.tsx";
import type { Navigation, View } from "./state/navigation.ts";
import type { Input } from "./terminal/input.ts";

interface AppProps {
  readonly navigation: Navigation;
  readonly colour: boolean;
  readonly takesKeys: boolean;
}

export function App({ navigation, colour, takesKeys }: AppProps): ReactNode {
  const view = useSyncExternalStore(navigation.subscribe, navigation.view);
  const [zones] = useState(() => new ClickZones());
  const onInputs = useCallback(
    (inputs: readonly Input[]) => {
      navigation.take(inputs);
      for (const input of inputs) if (input.kind === "click") zones.click(input);
    },
    [navigation, zones],
  );
  useTerminalInput(onInputs, takesKeys);
  return (
    <ColourContext value={colour}>
      <ClickContext value={zones}>
        <PressContext value={navigation.pressHint}>{pageOf(view)}</PressContext>
      </ClickContext>
    </ColourContext>
  );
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
    case "blockers":
      return <BlockersPage view={view} content={content} />;
    case "changes":
      return <ChangesPage view={view} content={content} />;
    case "chroot":
      return <ChrootPage view={view} entry={content.entry} />;
    case "log":
      return viewer && <LogPage view={view} entry={content.entry} viewer={viewer} />;
    case "help":
      return <HelpPage size={view.size} top={content.top} isAboutLog={stack.below.at(-1)?.kind === "log"} />;
  }
}
