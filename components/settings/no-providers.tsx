import { CodeBlock } from "@/components/ui/code-block";
import type { SettingsInfo } from "@/server/workbench/shapes/settings";

const EXAMPLE = `providers:
  openai:
    apiKeyEnv: OPENAI_API_KEY   # the variable's name, never the key
    models:
      MODEL_NAME:
        prices: { input: 2, output: 8 }   # yours, for a million tokens
  ollama:
    models:
      qwen3:8b:
defaultModel: openai/MODEL_NAME`;

export function NoProviders({ file }: Pick<SettingsInfo, "file">) {
  return (
    <section aria-labelledby="no-providers" className="card space-y-3 p-4">
      <h2 id="no-providers" className="font-semibold text-base">
        No model is configured
      </h2>
      <p className="text-ink-soft">
        Every task on a file runs without one, and your files stay on this server. With a model, a run can
        also follow a goal. To add one, {file.exists ? "edit" : "create"}{" "}
        <code className="break-all text-ink">{file.path}</code> like this, and restart RunLens:
      </p>
      <CodeBlock label="Example configuration">{EXAMPLE}</CodeBlock>
      <p className="text-ink-soft">
        Or start RunLens with <code>RUNLENS_MODEL</code>, <code>OPENAI_BASE_URL</code> and{" "}
        <code>OPENAI_API_KEY</code> set.
      </p>
    </section>
  );
}
