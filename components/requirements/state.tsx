import clsx from "clsx";
import { Check } from "lucide-react";
import { Badge } from "@/components/ui/badge";
import { REQUIREMENT_STATES, type RequirementSummary } from "@/server/workbench/shapes/delivery";
import { STATE_TITLES } from "./words";

type Standing = Pick<RequirementSummary, "state" | "isDropped">;

export function StateBadge({ state, isDropped }: Standing) {
  if (isDropped) return <Badge>Dropped</Badge>;
  return <Badge tone={state === "done" ? "success" : "accent"}>{STATE_TITLES[state]}</Badge>;
}

export function Stepper({ state, isDropped }: Standing) {
  return (
    <ol aria-label="Progress" className="card grid grid-cols-3 gap-y-3 px-1 py-3 sm:grid-cols-6">
      {REQUIREMENT_STATES.map((each, index) => {
        const isCurrent = each === state;
        const isReached = index <= REQUIREMENT_STATES.indexOf(state);
        return (
          <li
            key={each}
            aria-current={isCurrent ? "step" : undefined}
            className="group relative flex flex-col items-center gap-1.5 text-center text-ink-faint text-xs aria-[current]:font-semibold aria-[current]:text-ink sm:text-sm"
          >
            <span
              className={clsx(
                "absolute top-3 right-[calc(50%+1.125rem)] h-px w-[calc(100%-2.25rem)] group-first:hidden max-sm:group-nth-4:hidden",
                isReached ? "bg-accent" : "bg-line-strong",
              )}
            />
            <span
              aria-hidden
              className={clsx(
                "grid size-6 place-items-center rounded-full text-xs tabular-nums",
                !isReached && "border border-line-strong",
                isReached &&
                  (isCurrent && !isDropped ? "bg-accent-solid text-on-accent" : "bg-accent-tint text-accent"),
              )}
            >
              {isReached ? <Check className="size-3.5" strokeWidth={3} /> : index + 1}
            </span>
            {STATE_TITLES[each]}
            {!isReached && <span className="sr-only">: not reached</span>}
          </li>
        );
      })}
    </ol>
  );
}
