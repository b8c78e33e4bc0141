import type { RunEvent } from "../../../runtime/events";
import type { Cause } from "../../shapes/inspection";
import { causeOf } from ".";

interface Journal {
  lastSeq: number;
  /** All of them, since they are few and may lie far apart. */
  checks: RunEvent[];
  between(afterSeq: number, lastSeq: number): Promise<RunEvent[]>;
}

/** `causeOf` a long journal, read back from its end only until the cause lies well within what has been read. */
export async function causeFromEnd(
  { lastSeq, checks, between }: Journal,
  firstLength = 1000,
): Promise<Cause | null> {
  let tail: RunEvent[] = [];
  for (let length = firstLength; ; length *= 4) {
    const after = Math.max(0, lastSeq - length);
    tail = (await between(after, lastSeq - tail.length)).concat(tail);
    const cause = causeOf([...checks.filter(({ seq }) => seq <= after), ...tail]);
    if (!cause || after === 0) return cause;
    const isSettled = cause.statement
      ? cause.seq > lastSeq - length / 2 || checks.some(({ seq }) => seq === cause.seq)
      : endsAtLimit(tail);
    if (isSettled) return cause;
  }
}

/** A limit may need no other cause. Any other error comes from an event, however long other work went on after it. */
function endsAtLimit(events: RunEvent[]): boolean {
  const data = events.at(-1)?.data;
  return data !== undefined && "error" in data && ["limit_exceeded", "timeout"].includes(data.error.code);
}
