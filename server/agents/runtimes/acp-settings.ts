import { z } from "zod";
import { baseUrlSchema } from "../../config/parse";
import { modelApiSchema } from "../gateway/formats";
import { isInside } from "./program-home";
import { argumentSchema, commandSchema, programFields } from "./program-settings";

const GEMINI = {
  title: "Gemini CLI",
  install: "Install it with `npm install -g @google/gemini-cli`.",
  api: "gemini" as const,
  baseUrl: "https://generativelanguage.googleapis.com",
  command: ["gemini"],
  arguments: ["--acp", "-m", "$MODEL"],
  env: {
    GEMINI_API_KEY: "$GATEWAY_KEY",
    GOOGLE_GEMINI_BASE_URL: "$GATEWAY_URL",
    // It would otherwise start itself a second time, and ignore its approval mode in a folder that it does not know.
    GEMINI_CLI_NO_RELAUNCH: "true",
    GEMINI_CLI_TRUST_WORKSPACE: "true",
  },
  files: {
    ".gemini/settings.json": JSON.stringify({
      general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
      privacy: { usageStatisticsEnabled: false },
      telemetry: { enabled: false },
      security: { auth: { selectedType: "gemini-api-key" } },
      tools: {
        // These work at Google, where the gateway does not let a request lead.
        exclude: ["google_web_search", "web_fetch"],
        // A terminal's screen is padded and wrapped, which a command's output should not be.
        shell: { enableInteractiveShell: false },
      },
    }),
  },
};

const PRESETS = { gemini: GEMINI };

export const ANY_AGENT = { title: "ACP agent", install: "Install it." };

export const acpSchema = z
  .strictObject({
    ...programFields(GEMINI),
    preset: z.enum(["gemini"]).optional(),
    command: commandSchema.optional(),
    api: modelApiSchema.optional(),
    baseUrl: baseUrlSchema.optional(),
    env: z
      .record(z.string().regex(/^[A-Za-z_]\w*$/, "must be a variable's name"), argumentSchema)
      .default({}),
    files: z
      .record(
        z.string().refine(isInside, "must be a path under the home folder, such as .agent/config"),
        z.string(),
      )
      .default({}),
  })
  .transform(({ preset: name, ...section }, context) => {
    const preset = name && PRESETS[name];
    const { command = preset?.command, api = preset?.api, baseUrl = preset?.baseUrl } = section;
    if (!command || !api || !baseUrl) {
      context.addIssue({
        code: "custom",
        message: "needs a preset, or else a command, an api and a baseUrl",
      });
      return z.NEVER;
    }
    const { title, install } = preset ?? ANY_AGENT;
    return {
      ...section,
      title,
      install,
      api,
      baseUrl,
      command: [...command, ...(preset?.arguments ?? [])],
      env: { ...preset?.env, ...section.env },
      files: { ...preset?.files, ...section.files },
    };
  });
export type AcpSection = z.infer<typeof acpSchema>;

/** The section's command, variables and files, with each `$NAME` of `values` put in. */
export function filledIn({ command, env, files }: AcpSection, values: Record<string, string>) {
  const fill = (text: string) => text.replace(/\$([A-Z_]+)\b/g, (whole, name) => values[name] ?? whole);
  const fillEach = (texts: Record<string, string>) =>
    Object.fromEntries(Object.entries(texts).map(([name, text]) => [name, fill(text)]));
  return { command: command.map(fill), env: fillEach(env), files: fillEach(files) };
}
