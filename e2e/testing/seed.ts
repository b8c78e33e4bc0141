import fc from "fast-check";

// Property tests try the same cases on every run. Set TEST_SEED to explore others.
const seed = Number(process.env.TEST_SEED || 1);
if (!Number.isInteger(seed)) throw new Error(`TEST_SEED must be an integer, not "${process.env.TEST_SEED}".`);
fc.configureGlobal({ seed });
