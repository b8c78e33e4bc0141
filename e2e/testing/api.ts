import { EventSourceParserStream } from "eventsource-parser/stream";
import { expect } from "vitest";

export const NOTES = "# Plan\n\nShip the thing on Friday.\n\n## Risks\n\nThe thing is late.\n";

/** The scripted replies with which a model finishes a `file_summary` run. */
export const SUMMARISE = [
  { calls: [["analyze_structure"]] },
  { calls: [["write_summary", { markdown: "# Summary\n\nIt is late." }]] },
  { text: "Done." },
];

/** The HTTP API as a script would use it. */
export function apiOf({ url, token }) {
  const raw = (path: string, init: any = {}) =>
    fetch(`${url}${path}`, { ...init, headers: { authorization: `Bearer ${token}`, ...init.headers } });
  const send = async (path: string, init?: any) => {
    const response = await raw(path, init);
    return { status: response.status, body: (await response.json()) as any };
  };
  const api = {
    raw,
    send,
    get: async (path: string) => (await send(path)).body,
    post: (path: string, body = {}, headers = {}) =>
      send(path, { method: "POST", body: JSON.stringify(body), headers }),
    upload: (body: any = NOTES, name = "notes.md") =>
      send(`/api/files?name=${encodeURIComponent(name)}`, { method: "POST", body, duplex: "half" }),

    async start(request = {}, content: any = NOTES, name = "notes.md"): Promise<string> {
      const file = (await api.upload(content, name)).body.id;
      const { status, body } = await api.post("/api/runs", {
        plugin: "file_summary",
        input: { file },
        ...request,
      });
      expect({ status, body }).toEqual({ status: 202, body: { id: expect.any(String), status: "queued" } });
      return body.id;
    },

    async *stream(id: string, headers = {}) {
      const { body } = await raw(`/api/runs/${id}/events`, {
        headers: { accept: "text/event-stream", ...headers },
      });
      for await (const message of body
        .pipeThrough(new TextDecoderStream())
        .pipeThrough(new EventSourceParserStream())) {
        yield { id: message.id, ...JSON.parse(message.data) };
      }
    },

    /** Follows the run until `stop` holds for an event, or to its end. */
    async follow(id: string, stop = (_event) => false, headers = {}) {
      const events = [];
      for await (const event of api.stream(id, headers)) if (events.push(event) && stop(event)) break;
      return events;
    },

    async ended(id: string) {
      await api.follow(id);
      return api.get(`/api/runs/${id}`);
    },
  };
  return api;
}

/** The scripted reply with which a model starts a child run for each title. */
export const explore = (...titles: string[]) => ({
  calls: [["explore", { tasks: titles.map((title) => ({ title, task: `Look into ${title}.` })) }]],
});
