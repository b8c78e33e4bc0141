// Slack, a Feishu bot and a Standard Webhooks receiver on loopback, each refusing what its documents say that it does.
import { createHmac } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";

const KEY = "0123456789abcdef0123456789abcdef";
export const SECRETS = { webhook: `whsec_${btoa(KEY)}`, feishu: "feishuS3cret" };
export const SECRET_PATH = "s3cretW3bhookPath";

const hmac = (key, message) => createHmac("sha256", key).update(message).digest("base64");
const age = (seconds) => Math.abs(Date.now() / 1000 - Number(seconds));

const RULES = {
  slack({ body }, within) {
    if (!body.text) return [400, "invalid_payload"];
    return within(1000) >= 1 ? [429, "rate_limited", { "retry-after": "1" }] : undefined;
  },
  feishu({ body, raw }, within) {
    const fault = (code) => [200, JSON.stringify({ code, msg: "Refused" })];
    if (body.msg_type !== "text" || !body.content?.text || Buffer.byteLength(raw) > 20_000)
      return fault(9499);
    const isSigned = body.sign === hmac(`${body.timestamp}\n${SECRETS.feishu}`, "");
    if (typeof body.timestamp !== "string" || age(body.timestamp) > 3600 || !isSigned) return fault(19021);
    if (!body.content.text.includes("RunLens")) return fault(19024);
    return within(1000) >= 5 || within(60_000) >= 100 ? fault(11232) : undefined;
  },
  webhook({ raw, headers }) {
    const { "webhook-id": id, "webhook-timestamp": time, "webhook-signature": signature } = headers;
    return age(time) <= 300 && signature === `v1,${hmac(KEY, `${id}.${time}.${raw}`)}`
      ? undefined
      : [401, ""];
  },
};
const SUCCESS = { slack: [200, "ok"], feishu: [200, '{"code":0,"msg":"success"}'], webhook: [204, ""] };

/** A test puts answers in `script`, as `[status, body, headers]`. */
export async function startService(kind: keyof typeof RULES) {
  const [received, accepted, script]: any[][] = [[], [], []];
  const server = createServer(async (request, response) => {
    const raw = await text(request);
    const each = { raw, body: JSON.parse(raw || "{}"), headers: request.headers, at: Date.now() };
    const within = (ms) => accepted.filter(({ at }) => each.at - at < ms).length;
    const refusal = script.shift() ?? RULES[kind](each, within);
    received.push(each);
    if (!refusal) accepted.push(each);
    const [status, body, headers] = refusal ?? SUCCESS[kind];
    response.writeHead(status, headers).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as any).port}/${SECRET_PATH}`,
    received,
    accepted,
    script,
    stop: () => server.close().closeAllConnections(),
  };
}
