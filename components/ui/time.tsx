const DAY_AND_TIME: Intl.DateTimeFormatOptions = {
  month: "short",
  day: "numeric",
  hour: "numeric",
  minute: "2-digit",
};

/** A moment in the reader's time zone, with its year only if that is not this one. */
export function Time({ at, seconds }: { at: string; seconds?: boolean }) {
  const date = new Date(at);
  const year = date.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
  return (
    <time dateTime={at} title={date.toString()} className="whitespace-nowrap">
      {date.toLocaleString("en", { ...DAY_AND_TIME, year, second: seconds ? "2-digit" : undefined })}
    </time>
  );
}
