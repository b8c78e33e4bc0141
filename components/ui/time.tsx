const DAY_AND_TIME: Intl.DateTimeFormatOptions = {
  month: "short",
  day: "numeric",
  hour: "numeric",
  minute: "2-digit",
};

// Making a formatter takes far longer than using one, and a list shows a hundred moments.
const formats = new Map<string, Intl.DateTimeFormat>();

function formatWith(more: Intl.DateTimeFormatOptions): Intl.DateTimeFormat {
  const key = JSON.stringify(more);
  const format = formats.get(key) ?? new Intl.DateTimeFormat("en", { ...DAY_AND_TIME, ...more });
  formats.set(key, format);
  return format;
}

/** A moment in the reader's time zone, with its year only if that is not this one. */
export function Time({ at, seconds }: { at: string; seconds?: boolean }) {
  const date = new Date(at);
  const year = date.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
  return (
    <time dateTime={at} title={date.toString()} className="whitespace-nowrap">
      {formatWith({ year, second: seconds ? "2-digit" : undefined }).format(date)}
    </time>
  );
}
