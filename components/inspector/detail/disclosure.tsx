import clsx from "clsx";
import { ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";

/** A row that opens. What it holds is neither rendered nor fetched until then. */
export function Disclosure(props: { summary: ReactNode; startsOpen?: boolean; children: ReactNode }) {
  const [open, setOpen] = useState(props.startsOpen ?? false);
  return (
    <div>
      <button
        type="button"
        aria-expanded={open}
        onClick={() => setOpen(!open)}
        className="focus-inset flex min-h-7 w-full items-center gap-1.5 rounded-sm pr-1 text-left hover:bg-subtle"
      >
        <ChevronRight aria-hidden className={clsx("size-3.5 shrink-0 text-ink-faint", open && "rotate-90")} />
        {props.summary}
      </button>
      {open && <div className="pt-0.5 pb-2">{props.children}</div>}
    </div>
  );
}
