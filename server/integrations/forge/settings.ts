import { z } from "zod";
import { baseUrlSchema } from "../../config/parse";
import { isLoopback } from "../../loopback";

const keepsTokenPrivate = (url: string) =>
  !URL.canParse(url) || new URL(url).protocol === "https:" || isLoopback(new URL(url).hostname);

/** A repository's `forge` in the configuration file: where its pull requests are opened. */
export const forgeSchema = z.strictObject({
  kind: z.literal("github"),
  repository: z.string().regex(/^[\w-]+\/(?!\.\.?$)[\w.-]+$/, "must be like acme/shop"),
  apiUrl: baseUrlSchema
    .refine(keepsTokenPrivate, "must use https, since the token is sent there")
    .default("https://api.github.com"),
});
export type ForgeSettings = z.infer<typeof forgeSchema>;
