import pLimit from "p-limit";
import { z } from "zod";
import { sha256 } from "@/server/runtime/hash";
import { type Client, eventSchema, ifRefused } from "./client";
import type { Records, StoredRun } from "./records";

const identified = z.object({ id: z.string() });
const listedRun = identified.extend({ status: z.string(), parentId: z.string().nullable() });
const nextCursor = z.string().nullable();

/** Every upload and run that the API holds. */
export async function readStored(client: Client): Promise<Pick<Records, "fileIds" | "runs">> {
  const files = await everyPage(client, "/api/files?limit=200", "files", identified);
  const runs = await everyPage(client, "/api/runs?limit=200&role=any", "runs", listedRun);
  return {
    fileIds: files.map(({ id }) => id),
    runs: await pLimit(4).map(runs, (run) => readRun(client, run)),
  };
}

async function everyPage<Item>(client: Client, path: string, field: string, item: z.ZodType<Item>) {
  const items: Item[] = [];
  for (let cursor: string | null = ""; cursor !== null; ) {
    const page: { nextCursor: string | null; [field: string]: unknown } = await client.get(
      cursor ? `${path}&cursor=${cursor}` : path,
      z.looseObject({ nextCursor }),
    );
    items.push(...z.array(item).parse(page[field]));
    cursor = page.nextCursor;
  }
  return items;
}

async function readRun(client: Client, listed: z.infer<typeof listedRun>): Promise<StoredRun> {
  const get = <Shape extends z.ZodRawShape>(path: string, shape: Shape) =>
    client.get(`/api/runs/${listed.id}/${path}`, z.object(shape));
  const hashOf = (path: string) =>
    client.bytes(`/api/runs/${listed.id}/${path}`).then(sha256, ifRefused(404));

  const { events } = await get("events?limit=10000", { events: z.array(eventSchema) });
  const run: StoredRun = { ...listed, events, revisions: [], reviewIds: [] };
  if (run.parentId) return run;
  const [first] = events;
  if (first?.type === "run.created") run.sourceSha256 = await hashOf(`blobs/${first.data.source?.sha256}`);
  if (run.status !== "succeeded") return run;

  const { documents } = await get("documents?revision=1", {
    documents: z.array(z.object({ path: z.string() })),
  });
  run.documents = {};
  for (const { path } of documents)
    run.documents[path] = (await hashOf(`documents/${path}?revision=1`)) ?? "lost";
  const { revisions } = await get("revisions", {
    revisions: z.array(z.object({ number: z.int(), digest: z.string() })),
  });
  const { reviews } = await get("reviews", { reviews: z.array(identified) });
  return { ...run, revisions, reviewIds: reviews.map(({ id }) => id) };
}
