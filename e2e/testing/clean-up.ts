import { afterAll, vi } from "vitest";
import { cleanUp } from "./server";

afterAll(cleanUp);
afterAll(() => void vi.unstubAllEnvs().restoreAllMocks().useRealTimers());
