// The first place where two runs' work differs.
import type { RunEvent } from "../../runtime/events";
import { sha256 } from "../../runtime/hash";
import type { Pair } from "../shapes/run-comparisons";
import { workOf } from "./work";

export interface Journal {
  pages: AsyncIterable<RunEvent[]>;
  /** Until it has, it may yet do whatever the other run has done. */
  hasEnded: boolean;
}

interface Unmatched {
  place: string;
  seq: number;
  /** How much work its run did before it. */
  position: number;
  digest: string;
}

/** One journal as far as it has been read. It keeps only the work that the other has not done the same. */
class Reader {
  /** By place, in the journal's order. */
  readonly unmatched = new Map<string, Unmatched>();
  isRead = false;
  private position = 0;
  private readonly timesAt = new Map<string, number>();
  private readonly pages: AsyncIterator<RunEvent[]>;

  constructor(private readonly journal: Journal) {
    this.pages = journal.pages[Symbol.asyncIterator]();
  }

  async readPage(other: Reader): Promise<void> {
    const page = await this.pages.next();
    this.isRead = page.done === true;
    for (const event of page.done ? [] : page.value) {
      const work = workOf(event);
      if (!work) continue;
      const times = this.timesAt.get(work.place) ?? 0;
      if (work.once && times > 0) continue;
      this.timesAt.set(work.place, times + 1);
      const place = `${work.place} ${times}`;
      const digest = sha256(JSON.stringify([work.title, work.parts]));
      const position = this.position++;
      if (other.unmatched.get(place)?.digest === digest) other.unmatched.delete(place);
      else this.unmatched.set(place, { place, seq: event.seq, position, digest });
    }
  }

  /** Whether the rest of the journals could no longer change which is its first difference. */
  isSettled(other: Reader): boolean {
    const [first] = this.unmatched.values();
    return first ? other.isRead || other.unmatched.has(first.place) : this.isRead;
  }

  firstDifference(other: Reader): Unmatched | undefined {
    for (const work of this.unmatched.values())
      if (other.journal.hasEnded || other.unmatched.has(work.place)) return work;
    return undefined;
  }
}

/** The `seq` of each run's event there, or null if they have done the same. It reads no further than it must. */
export async function findParting(
  journals: Pair<Journal>,
  signal: AbortSignal,
): Promise<Pair<number | undefined> | null> {
  const [a, b] = [new Reader(journals.a), new Reader(journals.b)];
  const isKnown = () =>
    (a.isRead && b.isRead) ||
    (a.isSettled(b) && b.isSettled(a) && Boolean(a.firstDifference(b) ?? b.firstDifference(a)));
  while (!isKnown()) {
    signal.throwIfAborted();
    await a.readPage(b);
    await b.readPage(a);
  }

  const [inA, inB] = [a.firstDifference(b), b.firstDifference(a)];
  const isInBoth = ({ place }: Unmatched) => a.unmatched.has(place) && b.unmatched.has(place);
  // At the same position, work that only one run did comes first: it is what led to the other difference.
  const [first] = [inA, inB]
    .filter((work) => work !== undefined)
    .sort(
      (x, y) =>
        x.position - y.position || Number(isInBoth(x)) - Number(isInBoth(y)) || (x.place < y.place ? -1 : 1),
    );
  if (!first) return null;
  return isInBoth(first)
    ? { a: a.unmatched.get(first.place)?.seq, b: b.unmatched.get(first.place)?.seq }
    : { a: inA?.seq, b: inB?.seq };
}
