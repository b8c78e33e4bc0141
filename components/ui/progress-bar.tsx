import clsx from "clsx";

/** `done` runs from 0 to 1. */
export function ProgressBar({ label, done, className }: { label: string; done: number; className?: string }) {
  const percent = Math.floor(100 * Math.min(1, Math.max(0, done)));
  return (
    <span
      role="progressbar"
      aria-label={label}
      aria-valuenow={percent}
      className={clsx("flex items-center gap-2 font-normal text-ink-faint text-xs tabular-nums", className)}
    >
      <span className="h-1.5 flex-1 overflow-hidden rounded-full bg-line">
        <span
          className="block h-full bg-info motion-safe:transition-[width]"
          style={{ width: `${percent}%` }}
        />
      </span>
      {percent}%
    </span>
  );
}

/** What is being done and, where that is known, how far it has come. */
export function Progress({ doing, done }: { doing: string; done: number | null }) {
  return (
    <>
      <p className="font-normal text-ink-soft text-xs">{doing}</p>
      {done !== null && <ProgressBar label={doing} done={done} />}
    </>
  );
}
