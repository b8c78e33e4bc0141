import { expect, it, onTestFinished } from "vitest";
import { readConfig } from "../config";
import { folderWith } from "../runtime/skills/testing/folder";
import { messageTools } from "./post-message";
import { startWebhook, WEBHOOK_SECRET } from "./testing/webhook";

const toolsFor = (variable: string, env = {}) => {
  const config = `destinations:\n  team:\n    webhookUrlEnv: ${variable}\n    description: "#product"`;
  return messageTools(
    readConfig({ RUNLENS_HOME: folderWith({ "config.yaml": config }), ...env }).destinations,
  );
};
const post = (tool, text = "Hello") =>
  tool.run({ destination: "team", text }, { signal: AbortSignal.timeout(30_000) });

async function setUp() {
  const webhook = await startWebhook();
  onTestFinished(() => webhook.stop());
  return { webhook, tool: toolsFor("HOOK", { HOOK: webhook.url })[0] };
}

it("does not exist without a destination", () => {
  expect(messageTools(readConfig({ RUNLENS_HOME: folderWith({}) }).destinations)).toEqual([]);
});

it("says what it would post where, and posts that with no mention or disguised link", async () => {
  const { webhook, tool } = await setUp();
  const text = "<!channel> @here R&D <https://a.example|docs> [docs](https://a.example) ann@b.example";
  expect(tool.describe({ destination: "team", text })).toBe(
    `Post this message to team (#product), as plain text:\n\n${text}`,
  );
  expect(await post(tool, text)).toBe("Posted to team.");
  expect(webhook.received).toEqual([
    {
      path: `/services/${WEBHOOK_SECRET}`,
      text: "&lt;!channel&gt; @\u200Bhere R&amp;D &lt;https://a.example|docs&gt; [docs]\u200B(https://a.example) ann@b.example",
      mrkdwn: false,
      parse: "none",
      unfurl_links: false,
      unfurl_media: false,
    },
  ]);
});

it.each([
  ["Two\nlines 👩‍💻", true],
  ["Pay \u202E001$", false],
  ["Hi\u{E0041}", false],
  ["x".repeat(3001), false],
])("takes only text that a person can see whole, case %#", (text, taken) => {
  expect(toolsFor("HOOK")[0].arguments.safeParse({ destination: "team", text }).success).toBe(taken);
});

it.each([
  [
    (to) => to.writeHead(410).end("channel_is_archived"),
    "The webhook answered 410 channel_is_archived. Nothing was posted.",
  ],
  [
    (to) => to.writeHead(404).end(`Cannot POST /services/${WEBHOOK_SECRET}`),
    "The webhook answered 404. Nothing was posted.",
  ],
  [
    (to) => to.writeHead(307, { location: "/elsewhere" }).end(),
    "The webhook answered 307, a redirect, which is never followed. Nothing was posted.",
  ],
  [(to) => to.writeHead(504).end(), "The webhook answered 504. The message may or may not have been posted."],
  [
    (to) => to.destroy(),
    "The connection to the webhook failed. The message may or may not have been posted.",
  ],
])("tries once, and says what became of the message, case %#", async (answer, message) => {
  const { webhook, tool } = await setUp();
  webhook.script.push(answer);
  await expect(post(tool)).rejects.toMatchObject({ message, inDoubt: message.includes("may or may not") });
  expect(webhook.received).toHaveLength(1);
});

it("names the variable that is missing or wrong, and never its value", async () => {
  await expect(post(toolsFor("HOOK")[0])).rejects.toThrow("started without HOOK");
  expect(() => toolsFor("HOOK", { HOOK: WEBHOOK_SECRET })).toThrow(/^HOOK: must be an http or https URL\.$/);
  expect(() => toolsFor(`https://chat.example/${WEBHOOK_SECRET}`)).toThrow(/in capitals, not its value\.$/);
});
