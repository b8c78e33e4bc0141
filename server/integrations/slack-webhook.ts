import { ToolError } from "../runtime/contract";

const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;" };
const ZERO_WIDTH_SPACE = "\u200B";
/** Slack names a fault in one word, such as `channel_is_archived`. Anything else might repeat the URL. */
export const SLACK_FAULT = /^[a-z]+(_[a-z]+)+$/;
const FAULT_BYTES = 100;
/** These come before a byte of the message is sent. */
const NOT_CONNECTED = new Set(["ECONNREFUSED", "ENOTFOUND", "EAI_AGAIN", "UND_ERR_CONNECT_TIMEOUT"]);

function inDoubt(cause: string): ToolError {
  return new ToolError(`${cause}. The message may or may not have been posted.`, { inDoubt: true });
}

/**
 * A message that shows `text` as it is. Slack makes mentions and disguised links from `<…>`. Other services
 * that take its format make them from `@name` and `[words](url)`, which an invisible space breaks.
 */
export function slackMessage(text: string) {
  return {
    text: text
      .replace(/[&<>]/g, (character) => ENTITIES[character] ?? character)
      .replace(/(?<![a-z0-9])@|@(?=everyone|here)|\](?=[(:[])/gi, `$&${ZERO_WIDTH_SPACE}`),
    mrkdwn: false,
    parse: "none",
    unfurl_links: false,
    unfurl_media: false,
  };
}

/** Makes one attempt. The URL is the secret, so no error holds it, or the words of anything that knew it. */
export async function postToWebhook(url: string, text: string, signal: AbortSignal): Promise<void> {
  const response = await fetch(url, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(slackMessage(text)),
    redirect: "manual",
    signal,
  }).catch((error: unknown) => {
    const { code } = Object(error instanceof Error && error.cause);
    if (!NOT_CONNECTED.has(code)) throw inDoubt("The connection to the webhook failed");
    throw new ToolError(`The webhook could not be reached (${code}), so nothing was posted.`);
  });
  const opening = await openingOf(response);
  if (response.ok) return;
  const answer = `The webhook answered ${response.status}${SLACK_FAULT.test(opening) ? ` ${opening}` : ""}`;
  if (response.status >= 500) throw inDoubt(answer);
  const redirect = response.status < 400 ? ", a redirect, which is never followed" : "";
  throw new ToolError(`${answer}${redirect}. Nothing was posted.`);
}

async function openingOf({ body }: Response): Promise<string> {
  try {
    for await (const part of body ?? []) return Buffer.from(part.subarray(0, FAULT_BYTES)).toString().trim();
  } catch {
    // The status has said what became of the message.
  }
  return "";
}
