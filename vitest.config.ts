import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";
import { SlowFirst } from "./e2e/testing/slow-first.ts";

export default defineConfig({
  resolve: { alias: { "@": import.meta.dirname } },
  test: {
    include: ["**/*.test.ts"],
    exclude: ["**/node_modules/**", ".next*/**", "dist/**"],
    globalSetup: "e2e/testing/global-setup.ts",
    setupFiles: ["e2e/testing/seed.ts", "e2e/testing/clean-up.ts"],
    reporters: ["default", "./e2e/testing/count-reporter.ts"],
    // A test file may hold a database, a server and a browser, and waits for them in turn.
    maxWorkers: Math.min(availableParallelism() + 1, 4),
    sequence: { sequencer: SlowFirst },
    // Optimising the embedded database's code costs each short-lived process more than it ever gains.
    execArgv: ["--wasm-tiering-budget=1000000000"],
    testTimeout: 120_000,
    hookTimeout: 120_000,
    env: { NEXT_TELEMETRY_DISABLED: "1", CHECKPOINT_DISABLE: "1" },
  },
});
