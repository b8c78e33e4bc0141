import { z } from "zod";
import { programFields } from "./program-settings";

export const codexSchema = z.strictObject({
  ...programFields({ command: ["codex"], baseUrl: "https://api.openai.com/v1" }),
  reasoningEffort: z.enum(["none", "minimal", "low", "medium", "high", "xhigh"]).optional(),
});
export type CodexSection = z.infer<typeof codexSchema>;

export const KEY_VARIABLE = "RUNLENS_GATEWAY_KEY";

/** Codex's config.toml. A JSON string is a TOML string too. */
export function codexConfig({ model, reasoningEffort }: CodexSection, gatewayUrl: string): string {
  return `model = ${JSON.stringify(model)}
${reasoningEffort ? `model_reasoning_effort = "${reasoningEffort}"` : ""}
model_provider = "runlens"
approval_policy = "never"
check_for_update_on_startup = false
web_search = "disabled"
analytics.enabled = false
feedback.enabled = false
otel.metrics_exporter = "none"

# Commands need the sandbox's proxy variables, which inherit = "core" would drop along with the key.
[shell_environment_policy]
inherit = "all"
exclude = ["${KEY_VARIABLE}"]

[features]
plugins = false
apps = false
daemon_auto_start = false
daemon_updates = false
unbounded_connection_retries = false

[model_providers.runlens]
name = "runlens"
base_url = "${gatewayUrl}/v1"
env_key = "${KEY_VARIABLE}"
wire_api = "responses"
request_max_retries = 2
stream_max_retries = 2
`;
}
