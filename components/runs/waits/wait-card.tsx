import type { LucideIcon } from "lucide-react";
import type { MouseEvent, ReactNode } from "react";
import { useMay } from "@/components/projects/current-project";
import type { RunDetail } from "@/server/workbench/api";
import { LEAST_ROLE } from "@/server/workbench/shapes/access";
import type { Control } from "../use-control";

type Wait = NonNullable<RunDetail["wait"]>;

export interface WaitProps<For extends Wait["for"]> {
  wait: Extract<Wait, { for: For }>;
  control: Control;
}

interface WaitCardProps {
  icon: LucideIcon;
  title: string;
  /** What it takes to answer. Others see what is asked, and who can. */
  needs?: "contribute" | "decide";
  control: Control;
  children: ReactNode;
}

export function WaitCard({ icon: Icon, title, needs = "contribute", control, children }: WaitCardProps) {
  const mayAnswer = useMay(needs);
  return (
    <fieldset disabled={control.isPending} className="card min-w-0 overflow-hidden border-warning/50">
      <legend className="float-left flex w-full items-center gap-2 bg-warning-tint px-4 py-2 font-semibold">
        <Icon aria-hidden className="size-4 shrink-0 text-warning" />
        <span className="min-w-0">{title}</span>
      </legend>
      <div className="clear-left max-w-3xl space-y-3 p-4">
        {children}
        {!mayAnswer && <p className="text-ink-soft">This waits for a {LEAST_ROLE[needs]} of the project.</p>}
      </div>
    </fieldset>
  );
}

/** The next wait may be under the pointer by the second click of a double click, which must not answer it unseen. */
export function firstClick(answer: () => void) {
  return ({ detail }: MouseEvent) => {
    if (detail <= 1) answer();
  };
}
