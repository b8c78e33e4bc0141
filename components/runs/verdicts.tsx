import { useRuntimeTitle } from "@/components/api/runtimes";
import type { Assignment } from "@/server/runtime/events";

/** Why each of these runtimes was or was not chosen for a task. */
export function Verdicts({ summary, routing }: { summary: string } & Pick<Assignment, "routing">) {
  const titleOf = useRuntimeTitle();
  return (
    <details className="text-ink-soft">
      <summary className="w-fit cursor-pointer rounded-xs">{summary}</summary>
      <ul className="mt-1 space-y-1 text-xs">
        {routing.map(({ runtime, verdict }) => (
          <li key={runtime}>
            <span className="font-medium text-ink">{titleOf(runtime)}:</span> {verdict}
          </li>
        ))}
      </ul>
    </details>
  );
}
