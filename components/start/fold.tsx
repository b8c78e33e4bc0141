import { ChevronRight } from "lucide-react";
import { type ReactNode, type Ref, useState } from "react";

interface FoldProps {
  title: string;
  /** Shown while it is closed. */
  summary: string;
  aside?: ReactNode;
  startsOpen?: boolean;
  ref?: Ref<HTMLDetailsElement>;
  children: ReactNode;
}

/** A part of the form that can be folded away. */
export function Fold({ title, summary, aside, startsOpen = false, ref, children }: FoldProps) {
  const [open, setOpen] = useState(startsOpen);
  return (
    <details
      ref={ref}
      open={open}
      className="group border-t"
      onToggle={({ currentTarget }) => setOpen(currentTarget.open)}
      // The browser can point at a refused value only once it is in view.
      onInvalid={({ currentTarget }) => {
        currentTarget.open = true;
      }}
    >
      <summary className="flex cursor-pointer list-none items-center gap-2 px-4 py-2.5 -outline-offset-2 hover:bg-subtle [&::-webkit-details-marker]:hidden">
        <ChevronRight aria-hidden className="size-4 shrink-0 text-ink-faint group-open:rotate-90" />
        <span className="shrink-0 font-medium">{title}</span>
        <span aria-hidden className="truncate text-ink-faint text-xs group-open:hidden">
          {summary}
        </span>
        {aside && <span className="ml-auto shrink-0 text-xs">{aside}</span>}
      </summary>
      <div className="space-y-4 px-4 pt-1.5 pb-4">{children}</div>
    </details>
  );
}
