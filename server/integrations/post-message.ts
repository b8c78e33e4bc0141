import { z } from "zod";
import { withoutHidden } from "../hidden-characters";
import { defineTool, type Tool, ToolError } from "../runtime/contract";
import type { Destination } from "./destinations";
import { postToWebhook } from "./slack-webhook";

const MOST_CHARACTERS = 3000;

/** The tool `post_message`, or nothing if there is nowhere to post. */
export function messageTools(configured: Destination[]): Tool[] {
  const destinations = configured.filter(({ kind }) => kind === "slack");
  if (destinations.length === 0) return [];
  const labelOf = ({ name, description }: Destination) => (description ? `${name} (${description})` : name);
  const named = (name: string) => {
    const destination = destinations.find((each) => each.name === name);
    if (!destination) throw new ToolError(`There is no destination "${name}".`);
    return destination;
  };
  return [
    defineTool({
      name: "post_message",
      description: `Posts a plain-text message to the team's chat, once a person has allowed it. Destinations: ${destinations.map(labelOf).join(", ")}.`,
      arguments: z.strictObject({
        destination: z.enum(destinations.map(({ name }) => name)),
        text: z
          .string()
          .trim()
          .min(1)
          .max(MOST_CHARACTERS)
          .refine((text) => withoutHidden(text) === text, "must not hold control or hidden characters")
          .describe("Shown as written: no Markdown, mentions or named links."),
      }),
      effect: "external",
      timeoutMs: 30_000,
      describe: ({ destination, text }) =>
        `Post this message to ${labelOf(named(destination))}, as plain text:\n\n${text}`,
      async run({ destination, text }, { signal }) {
        const { url, variable } = named(destination);
        if (!url) throw new ToolError(`Nothing was posted: RunLens was started without ${variable}.`);
        await postToWebhook(url, text, signal);
        return `Posted to ${destination}.`;
      },
    }),
  ];
}
