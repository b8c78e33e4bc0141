import clsx from "clsx";
import { CircleX, Info, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { TONES } from "./badge";

const ICONS = { neutral: Info, warning: TriangleAlert, danger: CircleX };

interface NoticeProps {
  tone?: keyof typeof ICONS;
  title?: string;
  action?: ReactNode;
  children: ReactNode;
}

export function Notice({ tone = "neutral", title, action, children }: NoticeProps) {
  const Icon = ICONS[tone];
  return (
    <div
      role={tone === "danger" ? "alert" : undefined}
      className={clsx("flex flex-wrap items-center gap-x-4 gap-y-2 rounded-lg px-3 py-2.5", TONES[tone].tint)}
    >
      <div className="flex min-w-0 flex-1 basis-56 gap-2.5">
        <Icon aria-hidden className={clsx("mt-0.5 size-4 shrink-0", TONES[tone].text)} />
        <div className="min-w-0">
          {title && <p className="font-semibold">{title}</p>}
          <div className={tone === "neutral" ? "text-ink-soft" : "text-ink"}>{children}</div>
        </div>
      </div>
      {action}
    </div>
  );
}
