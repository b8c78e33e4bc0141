import { useWorkbench } from "@/components/api/workbench";
import { formatMoney } from "@/components/ui/format";
import type { Spent } from "@/server/workbench/api";

const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

export function formatTokens({ tokens }: Pick<Spent, "tokens">): string {
  return tokens === 0 ? "–" : compact.format(tokens);
}

/** Calls without prices are never shown as free: the cost is then unknown, or the least that it can be. */
export function formatCost({ tokens, cost, unpricedTokens }: Spent, currency: string | undefined): string {
  if (tokens === 0) return "–";
  if (unpricedTokens > 0 && cost === 0) return "unknown";
  if (!currency) return "…";
  return `${unpricedTokens > 0 ? "≥ " : ""}${formatMoney(cost, currency)}`;
}

/** Mounting asks the server nothing more once the currency is known, as it changes only with a restart. */
export function useCurrency(): string | undefined {
  return useWorkbench({ staleTime: Number.POSITIVE_INFINITY }).data?.currency;
}
