import { Status, type StatusName } from "@/components/ui/status";
import type { ExternalCall } from "./external-calls";

const OUTCOMES: Record<ExternalCall["outcome"], { status: StatusName; words: string }> = {
  waiting: { status: "waiting", words: "Not made yet" },
  started: { status: "running", words: "Being made" },
  made: { status: "done", words: "Made" },
  denied: { status: "denied", words: "Not made" },
  failed: { status: "failed", words: "Failed" },
  in_doubt: { status: "interrupted", words: "May have taken effect" },
};
/** What a call that the run's end cut short comes to. */
const CUT_SHORT: Partial<typeof OUTCOMES> = {
  waiting: { status: "cancelled", words: "Not made" },
  started: OUTCOMES.in_doubt,
};

export function ExternalCallList({ calls, active }: { calls: ExternalCall[]; active: boolean }) {
  return (
    <ol className="space-y-1.5">
      {calls.map(({ seq, tool, description, decision, outcome }) => {
        const { status, words } = (!active && CUT_SHORT[outcome]) || OUTCOMES[outcome];
        return (
          <li key={seq} className="flex items-start gap-2 text-ink-soft">
            <span className="flex pt-0.5">
              <Status status={status} as="icon" />
            </span>
            <div className="wrap-anywhere min-w-0 flex-1">
              <code>{tool}</code>: {words}
              {decision && `, ${decision}`}.
              <p className="line-clamp-3 text-ink-faint text-xs">Proposed: {description}</p>
            </div>
          </li>
        );
      })}
    </ol>
  );
}
