import type { ReactNode } from "react";

/** Names and their values. A fact whose value is `null` is left out. */
export function Facts({ facts }: { facts: [name: string, value: ReactNode][] }) {
  return (
    <dl className="space-y-1.5">
      {facts.map(
        ([name, value]) =>
          value !== null && (
            <div key={name} className="flex justify-between gap-4">
              <dt className="max-w-3/5 shrink-0 text-ink-faint">{name}</dt>
              <dd className="min-w-0 text-right">{value}</dd>
            </div>
          ),
      )}
    </dl>
  );
}
