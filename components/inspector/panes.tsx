import { type ReactNode, useSyncExternalStore } from "react";
import { Group, Panel, Separator, useDefaultLayout } from "react-resizable-panels";
import { Tabs } from "@/components/ui/tabs";

const NARROW = "(width < 48rem)";

function watchWidth(onChange: () => void) {
  const query = matchMedia(NARROW);
  query.addEventListener("change", onChange);
  return () => query.removeEventListener("change", onChange);
}

interface PanesProps {
  lines: ReactNode;
  details: ReactNode;
  /** Which of the two a narrow screen shows. */
  shown: string;
  onShow(pane: string): void;
}

/** Side by side with a handle between them, or as tabs on a phone. */
export function Panes({ lines, details, shown, onShow }: PanesProps) {
  const isNarrow = useSyncExternalStore(watchWidth, () => matchMedia(NARROW).matches);
  const { defaultLayout, onLayoutChanged } = useDefaultLayout({
    id: "inspector",
    onlySaveAfterUserInteractions: true,
  });
  if (isNarrow) {
    const tabs = [
      { id: "lines", title: "Steps", content: <div className="-mt-4 h-[65dvh]">{lines}</div> },
      { id: "details", title: "Details", content: <div className="-mt-4">{details}</div> },
    ];
    return <Tabs label="Parts of the timeline" tabs={tabs} selected={shown} onSelect={onShow} />;
  }
  return (
    <div className="h-[max(28rem,100dvh-21rem)]">
      <Group defaultLayout={defaultLayout} onLayoutChanged={onLayoutChanged}>
        <Panel id="lines" defaultSize="60%" minSize="20rem">
          {lines}
        </Panel>
        <Separator
          aria-label="Width of the details"
          className="w-px bg-line outline-offset-0 data-[separator=active]:bg-accent data-[separator=hover]:bg-accent"
        />
        <Panel id="details" minSize="16rem">
          {details}
        </Panel>
      </Group>
    </div>
  );
}
