import clsx from "clsx";
import type { ReactNode } from "react";

/** A pane that scrolls by itself, also from the keyboard. */
export function ScrollRegion(props: { label: string; className?: string; children: ReactNode }) {
  return (
    <section
      // biome-ignore lint/a11y/noNoninteractiveTabindex: a pane must take focus for the arrow keys to scroll it
      tabIndex={0}
      aria-label={props.label}
      className={clsx(
        "focus-inset relative overflow-auto print:max-h-none print:overflow-visible",
        props.className,
      )}
    >
      {props.children}
    </section>
  );
}
