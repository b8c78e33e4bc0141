import { ScrollRegion } from "@/components/ui/scroll-region";
import { taskContextSchema } from "@/server/runtime/contract/coding";
import type { RunDetail } from "@/server/workbench/api";

/** What people asked of a task beyond its requirement, such as the reviewer who sent the last draft back. */
export function TaskRequests({ input }: Pick<RunDetail, "input">) {
  const requests = new Set(taskContextSchema.shape.requests.safeParse(input.requests).data);
  if (requests.size === 0) return null;
  return (
    <details open className="max-w-4xl text-ink-soft">
      <summary className="w-fit cursor-pointer rounded-xs">What it was asked for</summary>
      <ScrollRegion label="Requests" className="mt-1 max-h-40 space-y-1">
        {[...requests].map((request) => (
          <blockquote
            key={request}
            dir="auto"
            className="whitespace-pre-wrap border-line-strong border-l-2 pl-2.5"
          >
            {request}
          </blockquote>
        ))}
      </ScrollRegion>
    </details>
  );
}
