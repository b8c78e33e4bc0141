import { useState } from "react";
import { formatCount, formatNumber } from "@/components/ui/format";
import { kindSchema, type Theme } from "../documents";
import { KINDS } from "./labels";

const SHOWN_AT_FIRST = 6;
const ROLES = [
  { role: "problem", title: "Problems and wishes" },
  { role: "strength", title: "Strengths" },
];

export function ThemeChart({ themes, onOpen }: { themes: Theme[]; onOpen(id: string): void }) {
  const [all, setAll] = useState(false);
  const largest = Math.max(...themes.map(({ count }) => count));
  const groups = ROLES.map(({ role, title }) => ({
    title,
    themes: themes.filter((theme) => theme.role === role),
  })).filter((group) => group.themes.length > 0);
  const kinds = kindSchema.options.filter((kind) => themes.some((theme) => theme.kinds[kind] > 0));
  return (
    <section aria-label="Themes" className="card px-4 py-3.5">
      <div className="flex flex-wrap items-baseline gap-x-3 gap-y-1">
        <h2 className="font-semibold text-base">Themes</h2>
        {groups.some((group) => group.themes.length > SHOWN_AT_FIRST) && (
          <button type="button" className="link" onClick={() => setAll(!all)}>
            {all ? "Show the largest" : `Show all ${themes.length}`}
          </button>
        )}
        <ul aria-label="Colours" className="@xl:ml-auto flex flex-wrap gap-x-3 text-ink-faint text-xs">
          {kinds.map((kind) => (
            <li key={kind} className="flex items-center gap-1.5">
              <span className={`size-2 rounded-xs ${KINDS[kind].colour}`} />
              {KINDS[kind].label}
            </li>
          ))}
        </ul>
      </div>
      <div className="mt-2 grid @3xl:auto-cols-fr @3xl:grid-flow-col @3xl:grid-cols-none grid-cols-1 gap-x-8 gap-y-3">
        {groups.map((group) => (
          <div key={group.title}>
            <h3 className="mb-0.5 flex justify-between text-ink-faint text-xs">
              {group.title} <span aria-hidden>Rows</span>
            </h3>
            <ul className="-mx-2">
              {group.themes.slice(0, all ? undefined : SHOWN_AT_FIRST).map((theme) => (
                <li key={theme.id}>
                  <Bar theme={theme} largest={largest} onOpen={onOpen} />
                </li>
              ))}
            </ul>
          </div>
        ))}
      </div>
    </section>
  );
}

function Bar({ theme, largest, onOpen }: { theme: Theme; largest: number; onOpen(id: string): void }) {
  const kinds = kindSchema.options.filter((kind) => theme.kinds[kind] > 0);
  return (
    <button
      type="button"
      aria-label={`${theme.name}: ${formatCount(theme.count, "row")}`}
      title={[
        theme.name,
        ...kinds.map((kind) => `${KINDS[kind].label}: ${formatNumber(theme.kinds[kind])}`),
      ].join("\n")}
      onClick={() => onOpen(theme.id)}
      className="focus-inset grid h-7 w-full grid-cols-[minmax(0,5fr)_minmax(0,2fr)_2.75rem] items-center gap-x-3 rounded-md px-2 text-left hover:bg-subtle"
    >
      <span className="truncate">{theme.name}</span>
      <span
        className="flex h-2.5 min-w-0.5 overflow-hidden rounded-xs"
        style={{ width: `${(100 * theme.count) / largest}%` }}
      >
        {kinds.map((kind) => (
          <span key={kind} className={KINDS[kind].colour} style={{ flex: theme.kinds[kind] }} />
        ))}
      </span>
      <span className="text-right text-ink-soft tabular-nums">{formatNumber(theme.count)}</span>
    </button>
  );
}
