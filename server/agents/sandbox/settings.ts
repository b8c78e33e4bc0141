import path from "node:path";
import { z } from "zod";
import { orEmpty } from "../../config/parse";

/** The `sandbox` section of the configuration file. */
export const sandboxSchema = orEmpty(
  z.strictObject({
    readable: z.array(z.string().refine(path.isAbsolute, "must be an absolute path")).default([]),
    maxProcesses: z.int().min(16).max(10_000).default(256),
    maxOutputMb: z.number().min(1).max(4096).default(256),
    maxTemporaryMb: z.int().min(1).max(65_536).default(1024),
  }),
);

export type SandboxSettings = z.infer<typeof sandboxSchema> & {
  /** Out of sight wherever they lie: the data folder and the configuration file. */
  hidden: string[];
};
