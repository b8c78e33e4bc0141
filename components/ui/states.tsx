import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "./button";
import { Notice } from "./notice";

interface EmptyStateProps {
  icon: LucideIcon;
  title: string;
  /** `h1` when the state is the whole page. */
  heading?: "h1" | "p";
  action?: ReactNode;
  children: ReactNode;
}

export function EmptyState({ icon: Icon, title, heading: Heading = "p", action, children }: EmptyStateProps) {
  return (
    <div className="mx-auto flex max-w-md flex-col items-center px-6 py-14 text-center">
      <span className="mb-3 grid size-10 place-items-center rounded-lg border bg-subtle">
        <Icon aria-hidden className="size-5 text-ink-faint" />
      </span>
      <Heading className="font-semibold text-base">{title}</Heading>
      <p className="mt-1 text-balance text-ink-soft">{children}</p>
      {action && <div className="mt-4">{action}</div>}
    </div>
  );
}

const LINE_WIDTHS = ["35%", "90%", "75%", "82%", "55%"];

export function Loading({ what }: { what: string }) {
  return (
    <div role="status" className="relative space-y-3 p-4 motion-safe:animate-pulse">
      <span className="sr-only">Loading {what}…</span>
      {LINE_WIDTHS.map((width) => (
        <div key={width} className="h-3.5 rounded-sm bg-line" style={{ width }} />
      ))}
    </div>
  );
}

interface Loadable<Data> {
  data: Data | undefined;
  error: Error | null;
  refetch(): unknown;
}

export function LoadError({ what, query }: { what: string; query: Loadable<unknown> }) {
  return (
    <Notice
      tone="danger"
      title={`Could not load ${what}`}
      action={<Button onClick={() => query.refetch()}>Try again</Button>}
    >
      {query.error?.message}
    </Notice>
  );
}

/** Shows a query's data, and until there is any, that it is loading or why it failed. */
export function Loaded<Data>(props: {
  what: string;
  query: Loadable<Data>;
  children(data: Data): ReactNode;
}) {
  const { what, query, children } = props;
  if (query.data !== undefined) return children(query.data);
  return query.error ? <LoadError what={what} query={query} /> : <Loading what={what} />;
}
