import type { LucideIcon } from "lucide-react";
import type { MouseEvent, ReactNode } from "react";
import type { RunDetail } from "@/server/workbench/api";
import type { Control } from "../use-control";

type Wait = NonNullable<RunDetail["wait"]>;

export interface WaitProps<For extends Wait["for"]> {
  wait: Extract<Wait, { for: For }>;
  control: Control;
}

interface WaitCardProps {
  icon: LucideIcon;
  title: string;
  control: Control;
  children: ReactNode;
}

export function WaitCard({ icon: Icon, title, control, children }: WaitCardProps) {
  return (
    <fieldset disabled={control.isPending} className="card min-w-0 overflow-hidden border-warning/50">
      <legend className="float-left flex w-full items-center gap-2 bg-warning-tint px-4 py-2 font-semibold">
        <Icon aria-hidden className="size-4 shrink-0 text-warning" />
        <span className="min-w-0">{title}</span>
      </legend>
      <div className="clear-left max-w-3xl space-y-3 p-4">{children}</div>
    </fieldset>
  );
}

/** The next wait may be under the pointer by the second click of a double click, which must not answer it unseen. */
export function firstClick(answer: () => void) {
  return ({ detail }: MouseEvent) => {
    if (detail <= 1) answer();
  };
}
