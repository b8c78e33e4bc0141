import fc from "fast-check";

// Property tests try the same cases on every run. Set TEST_SEED to explore others.
const seed = Number(process.env.TEST_SEED || 1);
if (!Number.isInteger(seed)) throw new Error(`TEST_SEED must be an integer, not "${process.env.TEST_SEED}".`);
fc.configureGlobal({ seed });

const scale = Number(process.env.TEST_SCALE || 1);
if (!(scale >= 1)) throw new Error(`TEST_SCALE must be 1 or more, not "${process.env.TEST_SCALE}".`);

/** For the `numRuns` of a costly property. Set TEST_SCALE to try that many times more. */
export const cases = (usual: number) => Math.round(usual * scale);
