import { Tabs as Radix } from "radix-ui";
import type { ReactNode } from "react";

export interface Tab {
  id: string;
  title: string;
  count?: number;
  content: ReactNode;
}

export function Tabs(props: { label: string; tabs: Tab[]; selected: string; onSelect(id: string): void }) {
  return (
    <Radix.Root value={props.selected} onValueChange={props.onSelect}>
      <Radix.List
        aria-label={props.label}
        className="flex overflow-x-auto shadow-[inset_0_-1px_var(--color-line)] print:hidden"
      >
        {props.tabs.map(({ id, title, count }) => (
          <Radix.Trigger
            key={id}
            value={id}
            className="focus-inset flex h-9 shrink-0 items-center gap-1.5 border-transparent border-b-2 px-3 font-medium text-ink-faint hover:text-ink aria-selected:border-accent aria-selected:text-ink"
          >
            {title}
            {count ? <span className="font-normal text-ink-faint text-xs tabular-nums">{count}</span> : null}
          </Radix.Trigger>
        ))}
      </Radix.List>
      {props.tabs.map(({ id, content }) => (
        <Radix.Content key={id} value={id} className="mt-4 rounded-lg">
          {content}
        </Radix.Content>
      ))}
    </Radix.Root>
  );
}
