import type { Download } from "@/server/workbench/documents";

const KEEP_ALIVE_MS = 15_000;

/** Documents hold users' text, so a browser is told to save them, and to run nothing if it does not. */
function attachment(path: string): Record<string, string> {
  const name = path.slice(path.lastIndexOf("/") + 1);
  const plain = name.replace(/[^\w. -]/gu, "_");
  // RFC 6266: a header holds only ASCII, so any other name is given a second time, encoded.
  const encoded = encodeURIComponent(name).replace(
    /['()*]/g,
    (mark) => `%${mark.charCodeAt(0).toString(16)}`,
  );
  return {
    "content-disposition": `attachment; filename="${plain}"${plain === name ? "" : `; filename*=UTF-8''${encoded}`}`,
    "content-security-policy": "sandbox; default-src 'none'",
  };
}

export function download({ name, mediaType, size, bytes }: Download): Response {
  const headers = {
    ...attachment(name),
    "content-type": mediaType === "application/zip" ? mediaType : `${mediaType}; charset=utf-8`,
    ...(size !== undefined && { "content-length": String(size) }),
  };
  return new Response(streamOf(bytes), { headers });
}

/** Access is decided again before each thing that is sent, so the stream ends when its viewer loses it. */
export async function eventStream<Batch>(
  { request, stillAllowed }: { request: Request; stillAllowed(): Promise<boolean> },
  follow: (signal: AbortSignal) => Promise<AsyncIterable<Batch>>,
  messagesOf: (batch: Batch) => { id?: number; data: unknown }[],
): Promise<Response> {
  const refused = new AbortController();
  const batches = await follow(AbortSignal.any([request.signal, refused.signal]));
  const frames = (batch: Batch) =>
    messagesOf(batch)
      .map(({ id, data }) => `${id ? `id: ${id}\n` : ""}data: ${JSON.stringify(data)}\n\n`)
      .join("");
  async function* whileAllowed() {
    for await (const text of keptAlive(batches, frames)) {
      if (!(await stillAllowed())) return refused.abort();
      yield text;
    }
  }
  return new Response(streamOf(whileAllowed()).pipeThrough(new TextEncoderStream()), {
    headers: {
      "content-type": "text/event-stream; charset=utf-8",
      // Without these, Next's compression and a proxy's buffer would hold events back.
      "cache-control": "no-cache, no-transform",
      "x-accel-buffering": "no",
    },
  });
}

/** Adds a comment at once, which sends the headers, and in each long silence, which a proxy would cut. */
async function* keptAlive<Item>(
  items: AsyncIterable<Item>,
  format: (item: Item) => string,
): AsyncGenerator<string> {
  const iterator = items[Symbol.asyncIterator]();
  yield ":\n\n";
  for (let next = iterator.next(); ; ) {
    let timer: NodeJS.Timeout | undefined;
    const silence = new Promise<undefined>((resolve) => {
      timer = setTimeout(() => resolve(undefined), KEEP_ALIVE_MS);
    });
    const result = await Promise.race([next, silence]).finally(() => clearTimeout(timer));
    if (result?.done) return;
    yield result ? format(result.value) : ":\n\n";
    if (result) next = iterator.next();
  }
}

/** Reads only as fast as the client does. */
function streamOf<Item>(items: AsyncIterable<Item>): ReadableStream<Item> {
  const iterator = items[Symbol.asyncIterator]();
  return new ReadableStream({
    async pull(controller) {
      const next = await iterator.next();
      if (next.done) controller.close();
      else controller.enqueue(next.value);
    },
    cancel: () => void iterator.return?.().catch(() => {}),
  });
}
