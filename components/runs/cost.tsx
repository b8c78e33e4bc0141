import { useWorkbench } from "@/components/api/workbench";
import { formatMoney } from "@/components/ui/format";

/** An amount in the configured currency. Null is that of a model without prices. */
export function Cost({ amount }: { amount: number | null }) {
  const currency = useWorkbench().data?.currency;
  if (amount === null) return "unknown";
  return currency ? formatMoney(amount, currency) : "…";
}
