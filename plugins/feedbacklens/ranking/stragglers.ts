import { dateOf } from "../days";
import type { Standing } from "../documents";

const MOST_STRAGGLERS = 2;
const LEAST_SILENT_DAYS = 14;
/** Times the mean gap between the rows before. At a steady pace, about one gap in forty is so long. */
const LEAST_SILENCE = 5;
const ROWS_THAT_SET_THE_PACE = { least: 5, most: 10 };

/**
 * The last one or two of these ascending days, if a long silence parts them from the rest. Any theme holds
 * a few rows that do not belong, so they alone should not make a problem look alive. No row is dropped:
 * the reader is given both dates.
 */
export function stragglersOf(days: Float64Array): NonNullable<Standing["stragglers"]> | null {
  for (let count = MOST_STRAGGLERS; count > 0; count -= 1) {
    const earlier = days.subarray(0, -count).subarray(-ROWS_THAT_SET_THE_PACE.most);
    if (earlier.length < ROWS_THAT_SET_THE_PACE.least) continue;
    const [first = 0, last = 0, next = 0] = [earlier[0], earlier.at(-1), days.at(-count)];
    const meanGap = (last - first) / (earlier.length - 1);
    if (next - last >= Math.max(LEAST_SILENT_DAYS, LEAST_SILENCE * meanGap))
      return { after: dateOf(last), count };
  }
  return null;
}
