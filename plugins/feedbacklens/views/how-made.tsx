import { createContext, use } from "react";
import type { HowMadeProps, PluginViewProps } from "@/components/ui/plugin-view";

export const HowMadeContext = createContext<PluginViewProps["HowMade"]>(() => null);

export function HowMade(props: HowMadeProps) {
  const Given = use(HowMadeContext);
  return <Given {...props} />;
}

/** The story in place, under a heading. */
export function Why({ title, subject }: { title: string; subject: string }) {
  return (
    <div className="pb-4 not-first:border-t not-first:pt-3">
      <h3 className="mb-2 font-semibold">{title}</h3>
      <HowMade look="inline" subject={subject} label={title} />
    </div>
  );
}
