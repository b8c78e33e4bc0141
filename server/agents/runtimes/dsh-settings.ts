import { z } from "zod";
import { programFields } from "./program-settings";

export const dshSchema = z.strictObject(
  programFields({ command: ["dsh", "--profile", "sdk"], baseUrl: "https://api.deepseek.com" }),
);
export type DshSection = z.infer<typeof dshSchema>;

/** The layer that dsh lays over every profile. It skips a row that its version does not have. */
export const DSH_FILES = {
  ".dsh/cordis.patch.yml": `
# It searches at DeepSeek, by another way than the gateway.
- { id: tool-web, disabled: true }
# It works on in the background, after the turn has ended and the process with it.
- { id: tool-subagent, disabled: true }
`,
};
