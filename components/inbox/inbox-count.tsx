import { Badge } from "@/components/ui/badge";
import { useInbox } from "./use-inbox";

const MOST_SHOWN = 99;

/** For the top bar. Nothing while nothing waits. */
export function InboxCount() {
  const total = useInbox(0).data?.total;
  if (!total) return null;
  return (
    <Badge tone="warning">
      {total > MOST_SHOWN ? `${MOST_SHOWN}+` : total}
      <span className="sr-only"> waiting</span>
    </Badge>
  );
}
