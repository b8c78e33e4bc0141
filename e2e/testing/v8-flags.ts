export const LAZY_WASM = "--wasm-tiering-budget=1000000000";

/** For the tests' processes, which end too soon to win back what V8 spends on optimising and on a small heap. */
export const V8_FLAGS = [
  LAZY_WASM,
  "--min-semi-space-size=16",
  "--initial-old-space-size=512",
  "--single-threaded-gc",
  process.versions.node.startsWith("20.")
    ? "--interrupt-budget=1000000"
    : "--invocation-count-for-turbofan=20000",
];

/** For a child process. Outside the tests there are none, so benchmarks and the long fault run keep the defaults. */
export const INHERITED_V8_FLAGS = V8_FLAGS.filter((flag) => process.execArgv.includes(flag));
