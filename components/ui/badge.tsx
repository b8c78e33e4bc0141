import clsx from "clsx";
import type { ReactNode } from "react";

export const TONES = {
  neutral: { text: "text-ink-faint", tint: "bg-subtle" },
  accent: { text: "text-accent", tint: "bg-accent-tint" },
  info: { text: "text-info", tint: "bg-info-tint" },
  success: { text: "text-success", tint: "bg-success-tint" },
  warning: { text: "text-warning", tint: "bg-warning-tint" },
  danger: { text: "text-danger", tint: "bg-danger-tint" },
};
export type Tone = keyof typeof TONES;

export function Badge({ tone = "neutral", children }: { tone?: Tone; children: ReactNode }) {
  return (
    <span
      className={clsx(
        "inline-flex h-5.5 shrink-0 items-center gap-1 whitespace-nowrap rounded-md px-1.5 font-medium text-xs",
        TONES[tone].text,
        TONES[tone].tint,
      )}
    >
      {children}
    </span>
  );
}
