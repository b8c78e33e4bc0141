/** A fixed sequence in [0, 1), so that one file always gives one result. */
export function seededRandom(): () => number {
  let state = 20_240_229;
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}
