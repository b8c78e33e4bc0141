import { createContext, type ReactNode, useContext } from "react";
import { eventHref } from "@/components/runs/run-href";

/** The run that the pane is about, and how to select another of its events. */
export const Pane = createContext({ runId: "", onSelect: (_seq: number) => {} });

export function useRunId(): string {
  return useContext(Pane).runId;
}

export function EventLink({ seq, children }: { seq: number; children?: ReactNode }) {
  const { runId, onSelect } = useContext(Pane);
  return (
    <a
      href={eventHref(runId, seq)}
      className="link"
      onClick={(click) => {
        if (click.metaKey || click.ctrlKey || click.shiftKey) return;
        click.preventDefault();
        onSelect(seq);
      }}
    >
      {children ?? `event ${seq}`}
    </a>
  );
}
