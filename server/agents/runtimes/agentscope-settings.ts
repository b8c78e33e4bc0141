import { z } from "zod";
import { programFields } from "./program-settings";

/** In a command, it stands for the service that comes with RunLens. */
export const READY_MADE = "$SERVICE";

export const agentscopeSchema = z.strictObject({
  ...programFields({ command: ["python3", READY_MADE], baseUrl: "https://api.openai.com/v1" }),
  startSeconds: z.number().positive().max(3600).default(120),
  keepsSessions: z.boolean().optional(),
});
export type AgentscopeSection = z.infer<typeof agentscopeSchema>;
