// Small marks for what people, and the project's earlier reports, say of a theme or an item.
import { Badge, type Tone } from "@/components/ui/badge";
import type { Analysis, Item, Theme } from "../documents";
import type { Status } from "../vocabulary";

const STATUSES: Record<Exclude<Status, "open">, { label: string; tone: Tone }> = {
  accepted: { label: "Accepted", tone: "success" },
  rejected: { label: "Rejected", tone: "neutral" },
  shipped: { label: "Shipped", tone: "info" },
};

export const ORIGINS = { project: "known theme", new: "new theme" };

export function Origin({ origin }: Pick<Theme, "origin">) {
  if (!origin) return null;
  return (
    <span
      className={`whitespace-nowrap text-xs ${origin === "new" ? "font-medium text-accent" : "font-normal text-ink-faint"}`}
    >
      {ORIGINS[origin]}
    </span>
  );
}

export function ItemMarks({ item, analysis }: { item: Item; analysis: Analysis }) {
  const origins = analysis.themes.filter(({ id }) => item.themeIds.includes(id)).map(({ origin }) => origin);
  const status = item.status !== "open" && STATUSES[item.status];
  return (
    <span className="mr-1 inline-flex flex-wrap items-center gap-x-2 empty:hidden">
      {status && <Badge tone={status.tone}>{status.label}</Badge>}
      {item.regrown && <Badge tone="warning">Grown again</Badge>}
      <Origin origin={origins.includes("project") ? "project" : origins[0]} />
      {item.reworded.length > 0 && (
        <span className="font-normal text-ink-faint text-xs">reworded by a person</span>
      )}
    </span>
  );
}
