// What the accuracy check and the queues share: one row at a time, answered by a key.
import { type KeyboardEvent, type ReactNode, useCallback } from "react";
import { Button } from "@/components/ui/button";
import { ProgressBar } from "@/components/ui/progress-bar";
import type { ShownRow } from "../../queries/shapes";
import { rowFacts } from "../labels";
import { Translation } from "../quotes";

export interface Key {
  /** As `KeyboardEvent.key` has it, with letters in upper case. */
  key: string;
  label: string;
  look?: "primary" | "quiet";
  /** The answer that this row already has. */
  pressed?: boolean;
  /** Left out while there is nothing for it to do. */
  run?: () => void;
}

const SCROLL_STEP = 96;
const SIGNS: Record<string, string> = { ArrowLeft: "←", ArrowRight: "→", Enter: "↵" };

interface DeckProps {
  progress: string;
  done: number;
  keys: Key[];
  children: ReactNode;
}

/** Its keys work only while the focus is in it. Each is also a button, and the buttons are the legend. */
export function Deck({ progress, done, keys, children }: DeckProps) {
  const takeFocus = useCallback((deck: HTMLElement | null) => deck?.focus(), []);
  function press(event: KeyboardEvent) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key === "Enter" && event.target instanceof HTMLButtonElement) return;
    const scroll = { ArrowDown: SCROLL_STEP, ArrowUp: -SCROLL_STEP }[event.key];
    if (scroll) {
      event.preventDefault();
      event.currentTarget.querySelector("blockquote")?.scrollBy(0, scroll);
    }
    const found = keys.find(({ key }) => key.toLowerCase() === event.key.toLowerCase());
    if (!found) return;
    event.preventDefault();
    // A key that is held down would answer rows that nobody has read.
    if (!event.repeat) found.run?.();
  }
  return (
    <fieldset
      ref={takeFocus}
      tabIndex={-1}
      aria-label="One row at a time"
      onKeyDown={press}
      className="min-w-0 space-y-3 outline-none"
    >
      <div className="flex items-center gap-4">
        <p className="font-medium tabular-nums">{progress}</p>
        <ProgressBar label="Answered" done={done} className="flex-1" />
      </div>
      <div aria-live="polite" aria-atomic className="flex h-72 flex-col gap-3">
        {children}
      </div>
      <div className="flex flex-wrap gap-1.5 max-sm:*:px-2.5">
        {keys.map(({ key, label, look, pressed, run }) => (
          <Button
            key={key}
            variant={look}
            aria-keyshortcuts={key}
            aria-pressed={pressed}
            aria-disabled={!run}
            className="aria-pressed:border-accent aria-pressed:bg-accent-tint aria-pressed:text-accent"
            onClick={({ currentTarget }) => {
              // The button may be gone with the next card, and Enter must not press it again.
              currentTarget.closest("fieldset")?.focus();
              run?.();
            }}
          >
            {label}
            <kbd
              aria-hidden
              className="min-w-5 max-sm:hidden rounded-sm border border-current/30 px-1 font-sans text-xs"
            >
              {SIGNS[key] ?? key}
            </kbd>
          </Button>
        ))}
      </div>
    </fieldset>
  );
}

interface CardProps {
  row: ShownRow;
  scale: number | undefined;
  question: string;
  theme: string;
}

export function Card({ row, scale, question, theme }: CardProps) {
  // biome-ignore lint/correctness/useExhaustiveDependencies: each row is read from its top
  const toTop = useCallback((text: HTMLElement | null) => text?.scrollTo(0, 0), [row.row]);
  return (
    <>
      <p>
        <span className="block text-ink-faint text-xs">{question}</span>{" "}
        <bdi className="font-semibold text-lg">{theme}</bdi>
      </p>
      <blockquote
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a long row is scrolled by keyboard
        tabIndex={0}
        ref={toTop}
        className="min-h-0 flex-1 overflow-y-auto rounded-lg border bg-canvas px-3.5 py-3 text-base leading-relaxed"
      >
        {row.translation && (
          <p className="mb-2">
            <Translation>{row.translation}</Translation>
          </p>
        )}
        <p dir="auto" className="whitespace-pre-line">
          {row.text.replace(/(\r?\n){2,}/g, "\n")}
        </p>
        <p className="mt-1 text-ink-faint text-xs">{rowFacts(row, scale).join(" · ")}</p>
      </blockquote>
    </>
  );
}

export function LastCard({ title, children }: { title: string; children: ReactNode }) {
  return (
    <div className="grid flex-1 place-content-center gap-1 rounded-lg border bg-canvas px-6 text-center">
      <p className="font-semibold text-lg">{title}</p>
      <p className="text-balance text-ink-soft">{children}</p>
    </div>
  );
}
