import { z } from "zod";
import { withDeadline } from "../../runtime/deadline";
import { failureSchema } from "../../runtime/events";
import {
  type Answer,
  type Asking,
  answerSchema,
  type Offer,
  offerSchema,
  type Post,
  SILENCE_MS,
} from "./protocol";

/** The server has said no, and would again. Any other failure may pass. */
export class Refused extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

/** The runners' routes, as a runner calls them. Each call is one attempt. */
export class ServerClient {
  constructor(
    readonly url: string,
    private readonly token: string,
  ) {}

  async ask(asking: Asking, signal: AbortSignal): Promise<Offer | null> {
    return (await this.exchange("", asking, z.object({ turn: offerSchema.nullable() }), signal)).turn;
  }

  post(turnId: string, post: Post, signal: AbortSignal): Promise<Answer> {
    return this.exchange(`/${turnId}`, post, answerSchema, signal);
  }

  async workspace(turnId: string, signal: AbortSignal): Promise<Uint8Array> {
    return new Uint8Array(await (await this.request(`/${turnId}/workspace`, { signal })).arrayBuffer());
  }

  private exchange<Output>(path: string, body: object, schema: z.ZodType<Output>, parent: AbortSignal) {
    const reason = () => new Error(`no answer in ${SILENCE_MS / 1000} s`);
    return withDeadline({ parent, ms: SILENCE_MS, reason }, async (signal) => {
      const response = await this.request(path, { method: "POST", body: JSON.stringify(body), signal });
      return schema.parse(await response.json());
    });
  }

  private async request(path: string, init: RequestInit): Promise<Response> {
    const response = await fetch(`${this.url}/api/runner/turns${path}`, {
      ...init,
      headers: { authorization: `Bearer ${this.token}`, "content-type": "application/json" },
      // Following one would take the code elsewhere.
      redirect: "manual",
    });
    const { ok, status } = response;
    if (ok) return response;
    const { data } = z.object({ error: failureSchema }).safeParse(await response.json().catch(() => null));
    // Only RunLens's own refusals are final: a proxy may answer anything while the server restarts.
    if (data && status < 500) throw new Refused(status, data.error.message);
    throw new Error(data?.error.message ?? `it answered with status ${status}`);
  }
}

/** `fetch` keeps the reason in `cause`. */
export function reasonOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  return error.cause ? reasonOf(error.cause) : error.message || String(Reflect.get(error, "code"));
}
