// Small marks for what people, and the project's earlier reports, say of a theme or an item.
import { Badge, type Tone } from "@/components/ui/badge";
import { type Analysis, type Item, isNewItem } from "../documents";
import type { Status } from "../vocabulary";

const STATUSES: Record<Exclude<Status, "open">, { label: string; tone: Tone }> = {
  accepted: { label: "Accepted", tone: "success" },
  rejected: { label: "Rejected", tone: "neutral" },
  shipped: { label: "Shipped", tone: "info" },
};

export const NEW_THEME = "new theme";

export function NewTheme() {
  return <span className="whitespace-nowrap font-medium text-accent text-xs">{NEW_THEME}</span>;
}

export function ItemMarks({ item, analysis }: { item: Item; analysis: Analysis }) {
  const status = item.status !== "open" && STATUSES[item.status];
  return (
    <span className="mr-1 inline-flex flex-wrap items-center gap-x-2 empty:hidden">
      {status && <Badge tone={status.tone}>{status.label}</Badge>}
      {item.regrown && <Badge tone="warning">Grown again</Badge>}
      {isNewItem(item, analysis) && <NewTheme />}
      {item.reworded.length > 0 && (
        <span className="font-normal text-ink-faint text-xs">reworded by a person</span>
      )}
    </span>
  );
}
