import { type Client, isSpecType } from "@modelcontextprotocol/client";
import { z } from "zod";
import type { Tool } from "../../runtime/contract";
import { Connection, PATIENCE_MS } from "./connection";
import type { McpServerSettings } from "./settings";
import { sharedName, sharedTool } from "./tool";
import { reasonOf, tamed } from "./untrusted";

const MOST_PAGES = 64;
const MOST_TOOLS = 100;

/** Looser than the SDK's, by which one malformed tool would spoil the list. */
const pageSchema = z.object({
  tools: z.array(z.looseObject({ name: z.string() })),
  nextCursor: z.string().nullish(),
});
type Entry = z.infer<typeof pageSchema>["tools"][number];

export interface Discovered {
  server: McpServerSettings;
  tools: Tool[];
  problems: { found: string; advice: string }[];
  close(): Promise<void>;
}

/** Never rejects, and leaves nothing open: the tools connect at their first call. */
export async function discover(server: McpServerSettings): Promise<Discovered> {
  const connection = new Connection(server);
  const result: Discovered = { server, tools: [], problems: [], close: () => connection.close() };
  const report = (found: string, advice: string) => {
    result.problems.push({ found, advice });
    return result;
  };
  const section = `mcpServers.${server.name}`;
  const unset = server.variables.filter((variable) => !server.secrets[variable]).join(", ");
  if (unset) return report(`It lacks ${unset}`, "Set that in the environment of every RunLens process.");

  const listing = new Connection(server);
  let entries: Entry[];
  try {
    entries = await listAll(await listing.ready());
  } catch (error) {
    const advice = `Check the server and ${section}, then restart RunLens.`;
    return report(`Its tools cannot be listed: ${reasonOf(error, server)}`, advice);
  } finally {
    await listing.close();
  }

  const taken = entries.filter(({ name }) => server.tools?.includes(name) ?? true);
  if (taken.length > MOST_TOOLS)
    return report(`It has ${taken.length} tools`, `Name at most ${MOST_TOOLS} in ${section}.tools.`);
  for (const name of new Set([...(server.tools ?? []), ...server.readOnly]))
    if (!entries.some((entry) => entry.name === name))
      report(`It has no tool ${name}`, `Correct ${section}.`);
  const names = taken.map(({ name }) => sharedName(server, name));
  for (const entry of taken) {
    try {
      const name = sharedName(server, entry.name);
      if (names.indexOf(name) !== names.lastIndexOf(name))
        throw new Error("another would have the same name");
      if (!isSpecType.Tool(entry)) throw new Error("its definition is not valid MCP");
      result.tools.push(sharedTool(server, entry, connection));
    } catch (error) {
      const found = `${tamed(entry.name, server, 128)} is left out: ${reasonOf(error, server)}`;
      report(found, `Name the tools to take in ${section}.tools.`);
    }
  }
  return result;
}

async function listAll(client: Client): Promise<Entry[]> {
  const signal = AbortSignal.timeout(PATIENCE_MS);
  const pages: Entry[][] = [];
  let cursor: string | undefined;
  while (pages.length < MOST_PAGES) {
    const page = await client.request({ method: "tools/list", params: { cursor } }, pageSchema, { signal });
    pages.push(page.tools);
    if (!page.nextCursor) return pages.flat();
    cursor = page.nextCursor;
  }
  throw new Error(`the list has over ${MOST_PAGES} pages`);
}
