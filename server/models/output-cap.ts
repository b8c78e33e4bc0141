import type { Fault } from "./fault";

/** With less room than this, it is the request that is too long. */
const LOWEST_CAP = 1024;

const NAMES_CAP = /max_?(completion_|output_?|new_)?tokens/i;
const TAKES_NO_CAP = /unsupported|not supported|unrecognized|unknown/i;
// A limit by the minute counts the cap, and can be smaller than it.
const OVER_RATE = /request too large.*tokens per min/i;
/** The cap was too much beside this input, or for today's balance, and may do for the next request. */
const PASSING = /context|input|prompt|messages|credits/i;

/**
 * Half of a cap that the endpoint refused, or undefined if the refusal is about something else. Endpoints
 * word their maximum in too many ways to read it, and a refusal costs nothing.
 */
export function lowerCap(
  { status, words }: Fault,
  cap: number,
): { cap: number; lasting: boolean } | undefined {
  const blamesCap = NAMES_CAP.test(words) || new RegExp(`\\b${cap} (in the|output)`).test(words);
  const isTooHigh =
    OVER_RATE.test(words) || (status >= 400 && status < 429 && blamesCap && !TAKES_NO_CAP.test(words));
  if (!isTooHigh || cap <= LOWEST_CAP) return undefined;
  return { cap: Math.max(LOWEST_CAP, Math.floor(cap / 2)), lasting: !PASSING.test(words) };
}
